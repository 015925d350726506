"""Which columns of a sheet of results are read."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from analysis.playtests.headings import (
    OF_A_PLAYER,
    SCORES,
    SOURCES,
    Column,
    column_of,
    fit,
    may_hold_counts,
    scored_seats,
)
from analysis.playtests.plays import is_blank
from sims.errors import InputError, quoted
from sims.files.numbers import is_number, with_minus_signs
from sims.files.tables import Row, Table
from sims.files.text import loose
from sims.rules.vocabulary import SCORE_PARTS

_MAY_REPEAT = ("name", "date", "group", "ignored")
_FEWEST_ROUNDS = 4  # a smaller number under `Round` is a tournament's, and no game's length


@dataclass
class Columns:
    places: dict[Column, list[int]]
    seats: list[int]  # that have columns of their own; none if each player has a row
    doubts: dict[int, str] = field(default_factory=dict)  # why a column with a known heading is not read

    @property
    def is_log(self) -> bool:
        """Whether the sheet is a log of plays of many titles."""
        return self.has("title")

    @cached_property
    def are_seats(self) -> bool:
        """Whether the players' columns are in the order of the seats.

        BoardGameGeek lists players in any order, and gives their seats in other columns or not at all.
        """
        return bool(self.seats) and not self.of_fields("seat") and not (self.is_log and self.has("play"))

    @cached_property
    def of_seats(self) -> dict[int, list[int]]:
        pairs = [(column.seat, place) for column, places in self.places.items() for place in places]
        return {seat: [place for owner, place in pairs if owner == seat] for seat in self.seats}

    def has(self, field: str, seat: int | None = None) -> bool:
        return (field, seat) in self.places

    def at(self, field: str, seat: int | None = None) -> int:
        return self.places[Column(field, seat)][0]

    def of_fields(self, *fields: str) -> list[int]:
        return [place for column, places in self.places.items() if column.field in fields for place in places]

    def text(self, row: Row, field: str, seat: int | None = None) -> str:
        """Returns what a row says for a field, which is empty if the sheet has no such column."""
        places = self.places.get(Column(field, seat))
        return " / ".join([text for text in map(row.text, places) if not is_blank(text)]) if places else ""


def read_columns(table: Table, titles: set[str]) -> Columns:
    """Works out from the headings which column holds what. Refuses a sheet that has no column of scores."""
    headed = {place: column_of(heading) for place, heading in enumerate(table.headings)}
    by_place = {place: column for place, column in headed.items() if column}
    seats = scored_seats(set(by_place.values()))
    columns = Columns({}, seats if len(seats) > 1 else [])
    _find_titles(table, by_place, titles, bool(columns.seats))
    for place in (at for at in by_place if loose(table.heading(at)) == "round"):
        if min(numbers_in(table.rows, place), default=_FEWEST_ROUNDS) < _FEWEST_ROUNDS:
            by_place[place] = Column("date")
    has_every_source = set(SCORE_PARTS) <= {column.field for column in by_place.values()}
    for place, column in by_place.items():
        if column.field in SOURCES and may_hold_counts(table.heading(place)) and not has_every_source:
            columns.doubts[place] = "may_be_counts"
        elif _belongs(column, columns.seats):
            columns.places.setdefault(_meant(column, set(by_place.values())), []).append(place)
    for column, places in columns.places.items():
        if len(places) > 1 and column.field not in _MAY_REPEAT:
            first = quoted(table.heading(places[0]))
            second = quoted(table.heading(places[1]))
            raise table.header.fault(
                places[1], f"{first} and {second} head the same thing. Keep one table, and one of them"
            )
    scored = {column.seat for column in columns.places if column.field in SCORES}
    if not scored or not scored >= set(columns.seats):
        raise InputError(f"row {table.header.number}: no column gives the score. Add one headed Score")
    if columns.seats:
        _check_seats(table, columns)
    read = [place for places in columns.places.values() for place in places]
    table.read(read, columns.of_fields(*SCORES), fit)
    return columns


def numbers_in(rows: list[Row], place: int) -> list[float]:
    texts = (row.shown(place) for row in rows if is_number(row.shown(place)))
    return [float(with_minus_signs(text).strip("'").replace(" ", "").replace(",", ".")) for text in texts]


def _belongs(column: Column, seats: list[int]) -> bool:
    """Whether a column is read. Where each seat has columns, a player's column with no seat is a total or remark."""
    if not seats:
        return column.seat is None
    return column.seat is not None or column.field == "starts" or column.field not in OF_A_PLAYER


def _meant(column: Column, others: set[Column]) -> Column:
    """Gives a seat's own column its field: a name if the seat also has a column for its score, or else the score."""
    if column.field:
        return column
    return Column("name" if Column("total", column.seat) in others else "total", column.seat)


def _check_seats(table: Table, columns: Columns) -> None:
    """Refuses a sheet with a column for each seat if a seat is skipped or lacks scores, or a heading is Player."""
    if columns.seats[0] > 0 or columns.seats[-1] - columns.seats[0] >= len(columns.seats):
        raise InputError(f"row {table.header.number}: the seats' columns must be numbered in order, from Seat 1")
    for seat in {column.seat for column in columns.places} - {None, *columns.seats}:
        place = next(places[0] for column, places in columns.places.items() if column.seat == seat)
        if table.filled(place):
            raise table.header.fault(place, f"{quoted(table.heading(place))} has no column of scores beside it")
    for place, heading in enumerate(table.headings):
        if loose(heading) in ("player", "jugador"):
            cause = (
                "each row could be a game or a player. Give a row for each player and game, headed Game, Player, Score"
            )
            raise table.header.fault(place, cause)


def _find_titles(table: Table, by_place: dict[int, Column], titles: set[str], is_wide: bool) -> None:
    """Marks the column that holds the titles, if there is one.

    A column headed `Game` may number the games or name them, and one with any heading may hold this game's name.
    """
    fields = {column.field: place for place, column in by_place.items()}
    if "title" in fields:
        if "play" in fields and "game" in fields:  # the title's own number
            del by_place[fields["game"]]
        return
    for place in (at for at in range(table.width) if at not in by_place or by_place[at].field == "game"):
        names = Counter(row.cells[place] for row in table.filled(place))
        is_ours = bool(titles & set(map(loose, names))) and (place in by_place or 2 * names.total() > len(table.rows))
        are_drafts = is_wide and len(names) > 1 and all(any(title in loose(name) for title in titles) for name in names)
        are_words = len(names) > 1 and not any(re.search(r"\d|^.$", name) for name in names)
        could_be_titles = place in by_place and are_words and (is_wide or "play" in fields)
        if (is_ours and not are_drafts) or (
            could_be_titles and (len(names) < names.total() or _differ(table, by_place))
        ):
            by_place[place] = Column("title")
            return
    has_ids = "play" in fields and "game" in fields and loose(table.heading(fields["game"])) == "gameid"
    if has_ids and len({row.cells[fields["game"]] for row in table.filled(fields["game"])}) > 1:
        raise table.header.fault(fields["game"], "these seem to be plays of several titles. Add the column 'game name'")


def _differ(table: Table, by_place: dict[int, Column]) -> bool:
    """Whether some rows' scores are too far from others' to be of one game."""
    places = [place for place, column in by_place.items() if column.field in ("", "total")]
    highest = []
    for row in table.rows:
        scores = [score for place in places for score in numbers_in([row], place)]
        if scores:
            highest.append(max(scores))
    return bool(highest) and max(highest) > 3 * min(highest)
