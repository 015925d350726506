"""Asks about every column of a sheet of results that could change what a row or a column means."""

import re
from contextlib import suppress

from analysis.playtests.columns import MAY_REPEAT, Columns
from analysis.playtests.headings import SOURCES, Column, column_of
from analysis.playtests.plays import Unusable, is_score, points
from analysis.playtests.questions import NEW_SHEET, answer, as_players, named, question
from sims.errors import InputError
from sims.files.tables import Table, is_summary_word
from sims.files.text import bare_heading, loose

_LIKE_A_SCORE = 25  # a column that never reaches this is not offered as the final scores


def refuse_doubtful_columns(columns: Columns) -> None:
    """All the questions are asked at once, so that one more command answers them."""
    table = columns.table
    known = {place for places in columns.places.values() for place in places}
    highest = {place: _highest(table, place) for place in range(table.width) if place not in known}
    numeric = [place for place, number in highest.items() if number is not None]
    large = [place for place in numeric if (highest[place] or 0) >= _LIKE_A_SCORE]
    small = [place for place in numeric if place not in large]
    questions = _on_doubles(columns) + _on_labels(columns) + _on_numbered_players(columns)
    is_one_score_to_a_row = not columns.seats and len(columns.of_fields("score")) < 2
    if not columns.scores:
        questions = [_on_scores(columns, large, small)]
    elif is_one_score_to_a_row and not columns.of_fields("play", "game", "seat", "title"):
        questions.append(_on_games(columns, numeric))
    else:
        questions += [_on_numbers(columns, place, place in large) for place in numeric]
    if questions:
        raise InputError(f"row {table.header.number}: " + "\n".join([*questions, NEW_SHEET]))


def _highest(table: Table, place: int) -> int | None:
    """Returns the highest whole number in a column, or None if it is one of text."""
    cells = [row.cells[place] for row in table.filled(place)]
    numbers = list(filter(is_score, cells))
    highest = 0
    for text in numbers:
        with suppress(Unusable):  # such as an average, which is no score
            highest = max(highest, points(text, "") or 0)
    # One score is enough, since a guest's column may say "away" in every other row.
    is_numeric = highest >= _LIKE_A_SCORE or (numbers and 3 * len(numbers) >= len(cells))
    return highest if is_numeric else None


def _on_scores(columns: Columns, large: list[int], small: list[int]) -> str:
    table = columns.table
    labels = [place for place in range(table.width) if _labels_lines(table, place)][:1]
    numeric = sorted(large + small)
    if labels and not columns.of_fields("player"):  # the lines of a score pad hold small numbers
        large = [place for place in numeric if place > labels[0]]
    elif large:
        large = [place for place in numeric if large[0] <= place <= large[-1]]
    small = [place for place in numeric if place not in large]
    if not large:
        return "no column holds a final score alone. A cell with several scores, or with a name too, is not read."

    options = {}
    if len(large) == 1 or columns.of_fields("player", "seat"):
        for place in large:
            others = answer(table, "ignore", *(other for other in large + small if other != place))
            options[f"{named(table, place)} is the final score"] = f"{answer(table, 'score', place)} {others}"
    if len(large) > 1:
        others = answer(
            table, "ignore", *(place for place in small + columns.of_fields("player") if place not in labels)
        )
        for label in labels:
            for case, flag in _as_lines_of_a_game(table, label).items():
                options[case] = f"{answer(table, 'score', *large)} {others} {flag}"
            others = f"{others} {answer(table, 'ignore', label)}".strip()
        options |= {case: f"{flags} {others}" for case, flags in as_players(table, large).items()}
    asked = question("no heading says which columns hold final scores", options)
    return f"{asked}\nFor a column that holds something else, write game=HEADING, seat=HEADING or HEADING=ignore."


def _on_games(columns: Columns, numeric: list[int]) -> str:
    """A column can name games only if the first two rows, which are of one game, do not differ in it."""
    table = columns.table
    first_rows = table.rows[:2]
    shared = [place for place in numeric if len({row.shown(place) for row in first_rows} - {""}) == 1]
    labels = sorted(columns.of_fields("date", "group") + shared)
    others = answer(table, "ignore", *(place for place in numeric if place not in shared))
    flags = f"{answer(table, 'game', *labels)} {others}" if labels else ""
    asked = question("no column says which game a row is of", {f"that is {named(table, *labels)}": flags})
    return f"{asked}\nIf none does, add a column Game, with a number for each."


def _on_doubles(columns: Columns) -> list[str]:
    table = columns.table
    questions = []
    for column, places in columns.places.items():
        if len(places) > 1 and column.field not in MAY_REPEAT:
            meaning = column.field if column.seat is None else f"Seat {column.seat + 1} {column.field}"
            options = {f"{named(table, place)} is right": answer(table, meaning, place) for place in places}
            if column == Column("score") and len(columns.of_fields("player")) != 1 and not columns.of_fields("seat"):
                options |= as_players(table, places)
            questions.append(question(f"{named(table, *places)} head the same thing", options))
    return questions


def _on_numbered_players(columns: Columns) -> list[str]:
    """Names under `Player 1` and `Player 2` are often in the order in which someone thought of them."""
    table = columns.table
    names = columns.of_fields("player")
    scores = columns.of_fields("score")
    is_said = re.search("seat|asiento|puesto", loose("".join(table.heading(place) for place in names + scores)))
    is_settled_by_the_starter = len(columns.seats) == 2 and columns.of_fields("starts")
    is_answered = columns.answered & set(scores)
    if not (names and scores and columns.are_seats) or is_said or is_answered or is_settled_by_the_starter:
        return []
    cause = f"nothing says whether {named(table, *names)} are in the order of play"
    return [question(cause, as_players(table, scores))]


def _on_numbers(columns: Columns, place: int, is_large: bool) -> str:
    table = columns.table
    options = _as_lines_of_a_game(table, place) if columns.seats and _labels_lines(table, place) else {}
    options["it changes no result"] = answer(table, "ignore", place)
    if re.search(r"(?i)\bmin|duraci", table.heading(place)):
        options["it is the playing time"] = answer(table, "minutes", place)
    elif is_large and columns.seats:
        options["it is the next seat's score"] = answer(table, f"Seat {len(columns.seats) + 1} score", place)
    elif is_large:
        options["it is the final score"] = answer(table, "score", place)
    elif not columns.seats:
        options["it is the order of play"] = answer(table, "seat", place)
        options["it tells games apart"] = answer(table, "game", place)
    return question(f"{named(table, place)} holds numbers, and is not understood", options)


def _on_labels(columns: Columns) -> list[str]:
    """Asks about texts which suggest that a row is no game of this title, or that another player started."""
    table = columns.table
    questions = []
    for place in sorted(set(range(table.width)) - columns.answered):
        texts = {row.cells[place] for row in table.filled(place) if not is_summary_word(row.cells[place])}
        heading = bare_heading(table.heading(place))
        name = named(table, place)
        is_label = place < min(columns.scores, default=0) and place not in columns.of_fields("ending")
        are_words = 2 * sum(not re.search(r"\d|^.$|^[IVX]+$", text) for text in texts) > len(texts)
        are_ids = heading == "gameid" and columns.of_fields("play") and len(texts) > 1
        if is_label and sum(map(_names_a_line, texts)) > 1:
            options = _as_lines_of_a_game(table, place) if columns.seats else {}
            options["it only labels whole games"] = answer(table, "game", place)
            questions.append(question(f"{name} names sources of points, or rounds", options))
        elif place in columns.of_fields("game") and (are_words or are_ids):
            options = {"all are plays of this game": answer(table, "game", place)}
            options["only some are"] = f"{answer(table, 'title', place)} --title NAME"
            questions.append(question(f"{name} could name board games, such as {min(texts)!r}", options))
        elif columns.seats and heading in ("player", "jugador"):
            options = {"each row is a game": answer(table, "ignore", place)}
            questions.append(question(f"with a column headed {name}, each row could be a game or a player", options))
        elif columns.are_seats and re.fullmatch("first|1st|start|primer[oa]?", heading) and texts:
            options = {"they started": answer(table, "starts", place), "they won": answer(table, "ignore", place)}
            questions.append(question(f"{name} could be who started or who won", options))
    return questions


def _labels_lines(table: Table, place: int) -> bool:
    """Whether a column seems to name the lines of one game, as on a score pad."""
    names = sum(_names_a_line(row.cells[place]) for row in table.filled(place))
    return names > 1 or _names_a_line(f"{table.heading(place)}1")


def _names_a_line(text: str) -> bool:
    source = column_of(text) or Column("")
    return source.field in SOURCES or bool(re.fullmatch(r"(round|ronda|turno?|r)\d+", loose(text)))


def _as_lines_of_a_game(table: Table, place: int) -> dict[str, str]:
    return {
        "a game has several rows, and its total or its last is the final score": answer(table, "last", place),
        "a game has several rows, which add up to the final score": answer(table, "add", place),
    }
