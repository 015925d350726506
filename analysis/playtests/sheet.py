"""A sheet of results, with a column for each seat or a row for each player."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

from analysis.playtests.headings import Column, column_of
from analysis.playtests.results import Result
from sims.errors import InputError, quoted, within
from sims.files.sheets import read_sheets
from sims.files.text import loose
from sims.files.workbooks import MAX_LINES, Sheet
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import SCORE_PARTS

_PARTS = (*SCORE_PARTS, "bonus")
_EMPTY = ("", "-", "–", "—", "n/a", "na", "none", "null", "nan")
_SUMMARY = r"(grand|sub)?(totals?|totales|sum|suma|average|avg|mean|median|media|mediana|promedio|min|max)(score|s)?"
_ENDINGS = {
    "restaurants": "restaurants enoughrestaurants restaurantes restaurantescolocados",
    "terraces": "terraces terracesusedup rows terrazas terrazasagotadas",
    "board_full": "boardfull fullboard tablerolleno",
    "round_limit": "roundlimit stalled estancada",
}


@dataclass
class _Row:
    number: int  # as a spreadsheet counts
    cells: dict[Column, str]
    titles: dict[Column, str]

    def text(self, field: str, seat: int | None = None) -> str:
        text = self.cells.get(Column(field, seat), "")
        return "" if text.lower() in _EMPTY else text

    def whole(self, field: str, seat: int | None = None, least: int = -100_000) -> int | None:
        if not (text := self.text(field, seat)):
            return None
        found = re.fullmatch(r"'?([+-]?) ?(\d{1,6})(?:[.,]0{1,2})?", text.replace("−", "-"))
        if not found or int(found[1] + found[2]) < least:
            wanted = f"a whole number from {least}" if least > 0 else "a whole number"
            raise self.fault(field, seat, f"should be {wanted}, not {quoted(text)}")
        return int(found[1] + found[2])

    def fault(self, field: str, seat: int | None, cause: str) -> InputError:
        return InputError(f"row {self.number}, {quoted(self.titles.get(Column(field, seat), field))}: {cause}")


def read_results(path: Path, ruleset: Ruleset) -> list[Result]:
    sheets = [sheet for sheet in read_sheets(path, _fit) if any(map(_fit, sheet.lines))]
    with within(str(path)):
        if not sheets:
            raise InputError(
                "no headings were found. Give a column for each seat (Seat 1, Seat 2…), "
                "or a row for each player with the columns Game, Seat and Score"
            )
        if len(sheets) > 1:
            raise InputError(f"the sheets {sheets[0].title!r} and {sheets[1].title!r} both hold results; keep one")
        rows = _rows(sheets[0], str(path))
        is_wide = bool(rows) and any(column.seat is not None for column in rows[0].titles)
        results = [_result(game, ruleset) for game in (map(_seats_in, rows) if is_wide else _games_in(rows)) if game]
        if not results:
            raise InputError("it has headings, but no game with scores")
        return results


def _fit(line: list[str]) -> int:
    """How many of its cells are headings, if it is the line of headings."""
    columns = set(filter(None, map(column_of, line)))
    scored = [each for each in columns if each.field in ("", "total", *_PARTS)]
    is_long = any(each.seat is None for each in scored) and {Column("game", None), Column("seat", None)} & columns
    return len(columns) if is_long or len({each.seat for each in scored} - {None}) > 1 else 0


def _rows(sheet: Sheet, place: str) -> list[_Row]:
    if sheet.is_too_large:
        raise InputError(f"it has more than {MAX_LINES} rows, or too many columns; save it as CSV")
    top = next(index for index, line in enumerate(sheet.lines) if _fit(line))
    headings, places, rows = sheet.lines[top], dict[Column, int](), []
    for index, column in enumerate(map(column_of, headings)):
        if column and places.setdefault(column, index) != index and column.field != "name":
            raise InputError(f"row {top + 1}: {headings[places[column]]!r} and {headings[index]!r} head the same thing")
    titles, width = {column: headings[index] for column, index in places.items()}, len(headings)
    for index, line in enumerate(sheet.lines[top + 1 :], top + 1):
        if not any(line) or _fit(line) or _is_summary(line, places):
            continue
        if any(line[width:]):
            raise InputError(
                f"row {index + 1} has more cells than there are headings; put quotes round any with a comma"
            )
        if any((index, place) in sheet.uncomputed for place in places.values()):
            raise InputError(f"row {index + 1} has a formula with no stored value; open the file and save it again")
        if index in sheet.marked:
            logging.getLogger(__name__).warning("%s: row %d is %s, but counts.", place, index + 1, sheet.marked[index])
        rows.append(_Row(index + 1, {column: "".join(line[at : at + 1]) for column, at in places.items()}, titles))
    return rows


def _is_summary(line: list[str], places: dict[Column, int]) -> bool:
    """It starts with a word such as Average. Where players are named, Max is one of them."""
    place, label = next((place, loose(cell)) for place, cell in enumerate(line) if cell)
    names = [at for (field, seat), at in places.items() if field == "name" or (not field and ("total", seat) in places)]
    return bool(re.fullmatch(_SUMMARY, label)) and not (place in names and label in ("min", "max"))


Seats = list[tuple[_Row, int | None]]  # for each player: its row, and the seat that its columns are under


def _seats_in(row: _Row) -> Seats:
    """Where a seat also has a column for its score, its own column holds a name."""
    for column in [each for each in row.titles if each.field == "" and Column("total", each.seat) not in row.titles]:
        score = Column("total", column.seat)
        row = _Row(row.number, row.cells | {score: row.cells[column]}, row.titles | {score: row.titles[column]})
    every = sorted({column.seat for column in row.titles if column.seat is not None})
    filled = [seat for seat in every if any(row.text(field, seat) for field in ("total", *_PARTS))]
    for seat in every[: len(filled)]:
        if seat not in filled:
            raise row.fault("total", seat, "is empty, but a later seat has a score")
    if filled and (every[0] > 0 or filled[-1] - filled[0] >= len(filled)):
        raise InputError("the seats' columns must be numbered in order, from Seat 1")
    return [(row, seat) for seat in filled]


def _games_in(rows: list[_Row]) -> list[Seats]:
    """A row without a game belongs to the one above. With no such column, a seat that comes again starts a game."""
    games: dict[object, list[_Row]] = {}
    key: object = None
    for row in (each for each in rows if any(each.text(field) for field in ("total", "seat", *_PARTS))):
        if Column("game", None) in row.titles:
            key = loose(row.text("game")) or key
            if key is None:
                raise row.fault("game", None, "is empty")
        elif key is None or _seat_of(row) in map(_seat_of, games[key]):
            key = row.number
        games.setdefault(key, []).append(row)
    for game in games.values():
        if Column("seat", None) in game[0].titles:
            game.sort(key=_seat_of)
            seats, first = list(map(_seat_of, game)), min(_seat_of(game[0]), 1)
            if seats != list(range(first, first + len(game))):
                raise game[0].fault("seat", None, f"this game's seats are {seats}, and should be 1 to {len(game)}")
    return [[(row, None) for row in game] for game in games.values()]


def _seat_of(row: _Row) -> int:
    found = re.fullmatch(r"\D*(\d)(?:[.,]0+)?\D*", row.text("seat"))
    if not found:
        raise row.fault("seat", None, f"should be a seat's number, not {quoted(row.text('seat'))}")
    return int(found[1])


def _result(seats: Seats, ruleset: Ruleset) -> Result:
    first = seats[0][0]
    with within(f"row {first.number}"):
        if len(seats) == 1:
            raise InputError("this game has only one score")
        check_player_count(ruleset, len(seats))
    if (said := _shared(seats, "players")) and said.text("players").isdecimal() and said.whole("players") != len(seats):
        raise said.fault("players", None, f"says {said.text('players')}, but the game has {len(seats)} scores")
    parts = {part: [row.whole(part, seat) for row, seat in seats] for part in _PARTS}
    known = {part: points for part, points in parts.items() if None not in points}
    totals = []
    for place, (row, seat) in enumerate(seats):
        total = row.whole("total", seat)
        if set(ruleset.score_parts) <= known.keys():
            added = sum(points[place] or 0 for points in known.values())
            seat_bonus = () if "bonus" in known else ruleset.table(len(seats)).bonus_points[place : place + 1]
            if total is not None and total not in (added, added + sum(seat_bonus)):
                raise row.fault("total", seat, f"is {total}, but its points by source add up to {added}")
            total = added + sum(seat_bonus) if total is None else total
        if total is None:
            raise row.fault("total", seat, "is empty")
        totals.append(total)
    rounds, ending = _shared(seats, "rounds"), _shared(seats, "ending")
    return Result(
        totals=tuple(totals),
        parts=known,  # type: ignore[arg-type]
        seats_known=seats[0][1] is not None or Column("seat", None) in first.titles,
        rounds=rounds.whole("rounds", least=1) if rounds else None,
        ending=_ending(ending) if ending else None,
    )


def _shared(seats: Seats, field: str) -> _Row | None:
    """A row that gives what is the same for the whole game."""
    rows = [row for row, _ in seats if row.text(field)]
    for row in rows:
        if loose(row.text(field)) != loose(rows[0].text(field)):
            raise row.fault(field, None, f"differs from row {rows[0].number} of the same game")
    return rows[0] if rows else None


def _ending(row: _Row) -> str:
    for ending, words in _ENDINGS.items():
        if loose(row.text("ending")) in words.split():
            return ending
    raise row.fault("ending", None, f"should be one of {', '.join(_ENDINGS)}, not {quoted(row.text('ending'))}")
