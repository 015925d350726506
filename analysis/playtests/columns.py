"""Which columns of a sheet of results are read, and what each holds."""

import re
from dataclasses import dataclass
from functools import cached_property

from analysis.playtests.headings import AROUND_A_SOURCE, OF_A_PLAYER, SCORES, Column, column_of
from analysis.playtests.plays import is_blank
from sims.files.tables import Row, Table
from sims.files.text import bare_heading, loose
from sims.rules.vocabulary import SCORE_PARTS

MAY_REPEAT = ("player", "play", "game", "date", "group", "ignored", "ignore")


@dataclass
class Columns:
    table: Table
    places: dict[Column, list[int]]
    answered: set[int]  # the places of those that the user has explained
    are_seats: bool  # each player has columns, and those are in the order of play

    @cached_property
    def seats(self) -> list[int]:
        """The players who have columns of their own. There are none if each player has a row."""
        return sorted({seat for field, seat in self.places if seat is not None and field != "ignore"})

    @property
    def is_log(self) -> bool:
        """Whether the sheet is a log of plays of many titles."""
        return Column("title") in self.places

    @cached_property
    def scores(self) -> list[int]:
        return self.of_fields(*SCORES)

    def of_fields(self, *fields: str) -> list[int]:
        return sorted(place for column, places in self.places.items() if column.field in fields for place in places)

    def text(self, row: Row, field: str, seat: int | None = None) -> str:
        """Returns what a row says for a field, which is empty if the sheet has no such column."""
        texts = map(row.text, self.places.get(Column(field, seat), ()))
        return " / ".join(text for text in texts if not is_blank(text))


def read_columns(table: Table, answers: dict[int, Column], titles: set[str]) -> Columns:
    """Takes what each column holds from its heading, unless the user has said otherwise."""
    headed = _by_headings(table, titles)
    overruled = {column for column in answers.values() if column.field not in MAY_REPEAT}
    by_place = {place: Column("ignore") if column in overruled else column for place, column in headed.items()}
    scores = [place for place, column in sorted(answers.items()) if column == Column("score")]
    if len(scores) > 1 and all(place in headed and headed[place].seat is not None for place in scores):
        answers = answers | {place: Column("score", headed[place].seat) for place in scores}
    elif len(scores) > 1:  # a column for each player, in no known order
        by_place = {place: column if column.seat is None else Column("ignore") for place, column in by_place.items()}
        answers = answers | {place: Column("score", seat) for seat, place in enumerate(scores)}
    by_place |= answers

    given = set(by_place.values())
    is_wide = len({seat for field, seat in given if field in ("", *SCORES) and seat is not None}) > 1
    places: dict[Column, list[int]] = {}
    for place, column in sorted(by_place.items()):
        if not column.field:
            column = Column("player" if Column("score", column.seat) in given else "score", column.seat)
        if is_wide and column.seat is None and column.field in OF_A_PLAYER and column.field != "starts":
            column = Column("ignore")  # a total, or a remark
        if is_wide or column.seat is None or column.field == "ignore":
            places.setdefault(column, []).append(place)
    # A log lists players in any order, and gives their seats in other columns or not at all.
    says_seat = any(column.seat is not None for column in answers.values()) or re.search(
        "(?i)seat|asiento|puesto", " ".join(table.headings)
    )
    has_own_order = any(column.field == "seat" for column in places) or (Column("title") in given and not says_seat)
    return Columns(table, places, set(answers), is_wide and len(scores) < 2 and not has_own_order)


def _by_headings(table: Table, titles: set[str]) -> dict[int, Column]:
    headed = {place: column_of(heading) for place, heading in enumerate(table.headings)}
    by_place = {place: column for place, column in headed.items() if column}
    for place in range(table.width):
        is_free = by_place.get(place) in (None, Column("game")) and Column("title") not in by_place.values()
        if is_free and any(loose(row.cells[place]) in titles for row in table.filled(place)):
            by_place[place] = Column("title")
    fields = {column.field for column in by_place.values()}
    for place, heading in enumerate(map(bare_heading, table.headings)):
        if {"title", "play"} <= fields and heading in ("gameid", "length", "quantity"):  # as BoardGameGeek has them
            by_place[place] = Column("minutes" if heading == "length" else "ignore")
        if re.search(AROUND_A_SOURCE, heading) and not set(SCORE_PARTS) <= fields:  # it may hold counts
            by_place.pop(place, None)
    return by_place
