"""Which rows are one game, in a sheet that has a row for each player."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from analysis.playtests.columns import Columns
from sims.errors import InputError, quoted
from sims.files.numbers import is_number
from sims.files.tables import Row, Table
from sims.files.text import fold, loose
from sims.rules.limits import MAX_PLAYERS

_DITTO = ("", '"', "”", "″", "〃", "''", "-")
_ANYONE = ("", "guest", "anonymous", "anonymousplayer", "bot", "invitado", "anonimo")


def games_in(table: Table, columns: Columns, remarks: Collection[int]) -> list[list[Row]]:
    """Returns the games in the order of their first rows. A row with no game or date belongs with the one above."""
    rows = table.rows
    after_gaps = table.after_gaps
    places = columns.of_fields("play", "game")
    labels = _carried_down(rows, columns, "play", "game")
    dates = _carried_down(rows, columns, "date")
    groups = _carried_down(rows, columns, "group")
    for row in rows:
        if row.index in table.continuations:
            raise InputError(f"row {row.number} has only merged cells, and could be a player or a remark. Unmerge them")
    rows = [row for row in rows if row.index not in remarks]
    if not places:
        return _without_labels(rows, dates, columns)
    blocks: dict[str, list[list[Row]]] = {}  # by label, each run of rows that follow one another
    previous = None
    for row in rows:
        label = labels[row.index]
        if not label or (row.index in after_gaps and not any(map(row.shown, places))):
            raise row.fault(places[0], "is empty. Say which game this row is of")
        if (label, dates[row.index]) != previous or row.index in after_gaps:
            blocks.setdefault(label, []).append([])
        blocks[label][-1].append(row)
        previous = label, dates[row.index]

    games: list[list[Row]] = []
    for of_label in blocks.values():
        for of_date in _by_date(of_label, dates):
            for of_group in _by_group(of_date, groups, columns):
                games += _parted(of_group, columns)
    return sorted(games, key=lambda game: game[0].index)


def seat_in(row: Row, columns: Columns, seat: int | None = None) -> int | None:
    """Reads a seat written as `2`, `2nd` or `Seat 2`. Any other text gives -1, which no seat has."""
    text = columns.text(row, "seat", seat)
    match = re.fullmatch(r"\D*(\d)(?:[.,]0+)?\D*", text)
    if match:
        return int(match[1])
    return -1 if text else None


def _carried_down(rows: list[Row], columns: Columns, *fields: str) -> dict[int, str]:
    """By row, what these columns say there, or last said above it."""
    places = columns.of_fields(*fields)
    by_row = {}
    latest = dict.fromkeys(places, "")
    for row in rows:
        for place in places:
            text = row.text(place)
            if text not in _DITTO:
                latest[place] = _label(text)
        by_row[row.index] = "\n".join(latest.values()).strip()
    return by_row


def _label(text: str) -> str:
    return re.sub(r"[.,]0$", "", text) if is_number(text) else fold(text)


def _without_labels(rows: list[Row], dates: dict[int, str], columns: Columns) -> list[list[Row]]:
    """Starts a new game whenever a seat comes again or, if the sheet has no seats, at each new date."""
    games: list[list[Row]] = []
    seats: set[int | None] = set()
    for row in rows:
        seat = seat_in(row, columns)
        if columns.has("seat") and seat is None:
            raise row.fault(columns.at("seat"), "the seat is empty, and no column Game says which game this row is of")
        if not games or (seat in seats if columns.has("seat") else dates[row.index] != dates[games[-1][0].index]):
            games.append([])
            seats.clear()
        games[-1].append(row)
        seats.add(seat)
    for game in games:
        _refuse_a_player_twice(game, columns)
    return games


def _by_date(blocks: list[list[Row]], dates: dict[int, str]) -> list[list[list[Row]]]:
    """Parts blocks by date, as numbers may restart each evening. A form's time on every row parts nothing."""
    by_date: dict[str, list[list[Row]]] = {}
    for block in blocks:
        by_date.setdefault(dates[block[0].index], []).append(block)
    has_no_pair = all(len(of_date) == 1 and len(of_date[0]) == 1 for of_date in by_date.values())
    return [blocks] if has_no_pair else list(by_date.values())


def _by_group(blocks: list[list[Row]], groups: dict[int, str], columns: Columns) -> list[list[list[Row]]]:
    """Parts blocks by `Table` or `Group`, where that names the games of a round and not a trait of each player."""
    rows = [row for block in blocks for row in block]
    names = Counter(groups[row.index] for row in rows)
    seats = _seats_in(rows, columns)
    if len(names) == 1 or min(names.values()) == 1 or len(set(seats)) == len(rows):
        return [blocks]
    if len(rows) <= MAX_PLAYERS and len(set(seats)) == len(seats) and not _repeated_name(rows, columns):
        cause = "changes within this game, which could make it two. Give each game its own number, or head this Notes"
        raise rows[-1].fault(columns.at("group"), cause)
    parts = ([[row for row in block if groups[row.index] == name] for block in blocks] for name in names)
    return [list(filter(None, part)) for part in parts]


def _parted(blocks: list[list[Row]], columns: Columns) -> Iterator[list[Row]]:
    """Yields the games. Rows that lie apart are one in a sheet sorted by player, and several if a number recurs."""
    rows = [row for block in blocks for row in block]
    seats = _seats_in(rows, columns)
    has_every_seat = len(set(seats)) == len(rows)
    could_each_be_a_game = len(blocks) > 1 and all(len(block) > 1 for block in blocks)
    if could_each_be_a_game and not has_every_seat:
        if len(set(seats)) == len(seats) and not _repeated_name(rows, columns):
            raise blocks[1][0].fault(
                columns.of_fields("play", "game")[0],
                f"this game is also in row {rows[0].number}, and could be the same one or another. "
                "Give each game its own number, or put its rows together",
            )
        games = blocks
    else:
        games = [rows]
    for game in games:
        _refuse_a_player_twice(game, columns)
        yield game


def _seats_in(rows: list[Row], columns: Columns) -> list[int]:
    seats = [seat_in(row, columns) for row in rows]
    return [seat for seat in seats if seat is not None]


def _repeated_name(rows: list[Row], columns: Columns) -> str:
    names = Counter(fold(columns.text(row, "name")) for row in rows)
    return next((name for name, count in names.items() if count > 1 and loose(name) not in _ANYONE), "")


def _refuse_a_player_twice(game: list[Row], columns: Columns) -> None:
    """Refuses a game whose rows repeat a name, unless each row has a seat of its own."""
    if len(set(_seats_in(game, columns))) == len(game):
        return
    name = _repeated_name(game, columns)
    if name:
        row = [row for row in game if fold(columns.text(row, "name")) == name][1]
        raise row.fault(
            columns.at("name"),
            f"{quoted(columns.text(row, 'name'))} is in this game twice. If these are two games, give each its own "
            "number or a Date; if they are two people, give each a name of their own",
        )
