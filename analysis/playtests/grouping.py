"""Which rows of a sheet of results are one game."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from analysis.playtests.columns import Columns
from analysis.playtests.headings import SCORES
from analysis.playtests.plays import is_blank, seat_number
from analysis.playtests.questions import answer, question
from sims.files.numbers import is_number
from sims.files.tables import Row
from sims.files.text import fold, loose
from sims.rules.limits import MAX_PLAYERS

_DITTO = ("", '"', "”", "″", "〃", "''", "-")
_TOTAL = "(grand)?total|suma?$|final(score)?$|puntuacionfinal"
_ANYONE = ("", "guest", "anonymous", "anonymousplayer", "bot", "invitado", "anonimo")

Game = list[Row]


def games_in(columns: Columns) -> list[Game]:
    """Returns the games in the order of their first rows. A row with no game or date belongs with the one above."""
    table = columns.table
    places = columns.of_fields("play", "game")
    labels = _carried_down(columns, "play", "game")
    dates = _carried_down(columns, "date")
    groups = _carried_down(columns, "group")
    lines = columns.of_fields("last", "add")
    are_labelled = all(any(map(row.shown, places)) for row in table.rows if any(map(row.shown, columns.scores)))
    for row in table.rows:
        is_a_heading = are_labelled and sum(map(bool, row.cells)) == 1  # such as "Second evening" among the names
        if not any(map(row.shown, columns.of_fields(*SCORES, *(() if is_a_heading else ("player", "seat"))))):
            table.leave_out(row, "remark")

    if lines and columns.seats:
        pads = _until_repeated(table.rows, {row.index: fold(row.shown(lines[0])) for row in table.rows}, labels)
        return [[_final_line(columns, pad, lines[0])] for pad in pads]
    if columns.seats:
        return [[row] for row in table.rows]
    if not places:
        if columns.of_fields("seat") and all(columns.text(row, "seat") for row in table.rows):
            return _games_by_seat(columns)
        labels = dates
        places = columns.of_fields("date", "seat", "title")

    games = []
    for rows in _split(table.rows, labels):
        for before, row in zip([rows[0], *rows], rows):
            follows_a_gap = table.position(row) > table.position(before) + 1
            if not labels[row.index] or (follows_a_gap and not any(map(row.shown, places))):
                raise row.fault(places[0], "is empty. Say which game this row is of")
        for of_date in _split_if_games(rows, dates, columns):
            of_groups = _split_if_games(of_date, groups, columns)
            if len(of_groups) > 1 and _could_be_one_game(of_date, columns):
                place = columns.of_fields("group")[0]
                options = {"it does": answer(table, "game", place), "not": answer(table, "ignore", place)}
                raise of_groups[1][0].fault(place, question("this column may tell games apart", options))
            for of_group in of_groups:
                games += _runs_if_games(of_group, columns, places[0])
    return sorted(games, key=lambda game: game[0].index)


def _games_by_seat(columns: Columns) -> list[Game]:
    """Without a column of games, a game ends where a seat comes again or the date changes."""
    table = columns.table
    seats = {row.index: seat_number(columns.text(row, "seat")) or 0 for row in table.rows}
    labels = _carried_down(columns, "date", "group")
    if any(len(rows) == 1 for rows in _split(table.rows, labels)):  # such as a form's time
        labels = {}
    games = _until_repeated(table.rows, seats, labels)

    place = columns.of_fields("seat")[0]
    remedy = "Add a column Game, with a number for each"
    for game in games:
        if _repeats(game, columns, "player"):
            raise game[-1].fault(place, f"the seats put a player in this game twice. {remedy}")
    if all(game == sorted(game, key=lambda row: seats[row.index]) for game in games):
        return games
    for game, following in pairwise(games):
        last = game[len(following) :]  # as the 3 of 1, 2, 3, 2, 1, which completes either game
        is_apart = labels.get(game[-1].index) != labels.get(following[0].index)
        if last and not is_apart and _could_be_one_game(last + following, columns):
            raise last[0].fault(place, f"this row could be of the game above or of the one below. {remedy}")
    return games


def _carried_down(columns: Columns, *fields: str) -> dict[int, str]:
    """By row, what these columns say there, or last said above it."""
    latest = dict.fromkeys(columns.of_fields(*fields), "")
    by_row = {}
    for row in columns.table.rows:
        for place in latest:
            text = row.text(place)
            if text not in _DITTO:
                latest[place] = re.sub(r"[.,]0$", "", text) if is_number(text) else fold(text)
        by_row[row.index] = "\n".join(latest.values()).strip()
    return by_row


def _split(rows: list[Row], labels: Mapping[int, object]) -> list[Game]:
    by_label: dict[object, Game] = {}
    for row in rows:
        by_label.setdefault(labels[row.index], []).append(row)
    return list(by_label.values())


def _until_repeated(rows: list[Row], keys: Mapping[int, object], labels: dict[int, str]) -> list[Game]:
    """Starts a new game whenever a key comes again, or the label changes."""
    games: list[Game] = []
    for row in rows:
        is_new = not games or labels.get(row.index) != labels.get(games[-1][0].index)
        if is_new or any(keys[row.index] == keys[other.index] for other in games[-1]):
            games.append([])
        games[-1].append(row)
    return games


def _final_line(columns: Columns, pad: Game, label: int) -> Row:
    """Makes one row of a game's lines: its total if it has one, or else the last line or their sum."""
    totals = [row for row in pad if re.match(_TOTAL, loose(row.shown(label)))]
    if totals or columns.of_fields("last"):
        final = (totals or pad)[-1]
        for row in pad:
            if row is not final:
                columns.table.leave_out(row, "not_final")
        return final
    cells = pad[0].cells + [""] * columns.table.width
    for place in columns.scores:
        cells[place] = "+".join(row.text(place) for row in pad if not is_blank(row.text(place)))
    return replace(pad[0], cells=cells)


def _split_if_games(rows: Game, labels: dict[int, str], columns: Columns) -> list[Game]:
    """Splits rows that share a number. A label that differs in every row, such as a form's time, splits nothing."""
    parts = _split(rows, labels)
    return [rows] if len(parts) == len(rows) or _has_every_seat(rows, columns) else parts


def _runs_if_games(rows: Game, columns: Columns, label: int) -> list[Game]:
    """Rows that lie apart are one game in a sheet that is sorted by player, and several if a number comes again."""
    runs = _split(rows, {row.index: columns.table.position(row) - number for number, row in enumerate(rows)})
    if len(runs) == 1 or min(map(len, runs)) == 1 or _has_every_seat(rows, columns):
        runs = [rows]
    elif _could_be_one_game(rows, columns):
        cause = f"this game is also in row {rows[0].number}, and could be the same one or another"
        raise runs[1][0].fault(label, f"{cause}. Give each game its own number, or put its rows together")
    for game in runs:
        if _repeats(game, columns, "player") and not _has_every_seat(game, columns):
            cause = "a player is in this game twice. Give each game its own number, and each player one row in it"
            again = next(row for size, row in enumerate(game, 1) if _repeats(game[:size], columns, "player"))
            raise again.fault(columns.of_fields("player")[0], cause)
    return runs


def _has_every_seat(rows: Game, columns: Columns) -> bool:
    return all(columns.text(row, "seat") for row in rows) and not _repeats(rows, columns, "seat")


def _could_be_one_game(rows: Game, columns: Columns) -> bool:
    return len(rows) <= MAX_PLAYERS and not _repeats(rows, columns, "seat") and not _repeats(rows, columns, "player")


def _repeats(rows: Game, columns: Columns, field: str) -> bool:
    texts = [fold(columns.text(row, field)) for row in rows if loose(columns.text(row, field)) not in _ANYONE]
    return len(set(texts)) < len(texts)
