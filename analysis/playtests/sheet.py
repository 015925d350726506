"""A sheet of results, with a column for each seat or a row for each player."""

import math
import re

from analysis.playtests.columns import Columns, read_columns
from analysis.playtests.doubts import refuse_doubtful_columns
from analysis.playtests.grouping import Game, games_in
from analysis.playtests.headings import SCORES, SOURCES, Column, fit
from analysis.playtests.plays import Entrant, Log, Play, Unusable, minutes_in, points, seat_number
from analysis.playtests.questions import NEW_SHEET, Answers, answer, as_players, named, or_leave_out, question
from analysis.playtests.summaries import leave_out_summaries
from sims.errors import InputError, quoted, within
from sims.files.numbers import whole, yes_or_no
from sims.files.tables import Row, Table
from sims.files.text import fold, loose

_ENDINGS = {
    "restaurants": "restaurants enoughrestaurants restaurantes restaurantescolocados",
    "terraces": "terraces terracesusedup rows terrazas terrazasagotadas",
    "board_full": "boardfull fullboard tablerolleno",
    "round_limit": "roundlimit stalled estancada",
    "rounds": "rounds lastround rondas ultimaronda",
}
# How often the scores fall from each seat to the next: by table size if those are seats, and if they are places.
_FALLING_AMONG_SEATS = {2: 0.7, 3: 0.35, 4: 0.15, 5: 0.05}
_FALLING_AMONG_PLACES = 0.95


def read_sheet(table: Table, answers: Answers, log: Log) -> None:
    """Adds a sheet's games to the log. With a column of titles, a play that gives no result is left out."""
    for row in table.rows:
        if any(row.number in span for span in answers.row_spans):
            table.leave_out(row, "by_flag")
    columns = read_columns(table, answers.meanings(table), log.titles)
    unread = columns.of_fields("ignore")
    table.read({place for places in columns.places.values() for place in places} - set(unread), columns.scores, fit)
    if columns.is_log:
        _leave_out_other_titles(columns, log)
    elif answers.title is not None:
        raise InputError("no column names each play's game, so --title cannot pick any. Add --column title=HEADING")
    if not columns.of_fields("last", "add"):
        leave_out_summaries(columns)
    for row in table.rows:
        table.refuse_overflow(row, columns.answered)
    refuse_doubtful_columns(columns)

    games = games_in(columns)
    first_seats = [min(seat_number(columns.text(row, "seat")) or 0 for row in game) for game in games]
    counts_from_0 = not any(first_seats) and all(columns.text(row, "seat") for game in games for row in game)
    for rows in games:
        try:
            log.add(_play(rows, columns, counts_from_0), "row", rows[0].number, is_strict=not columns.is_log)
        except Unusable as error:
            if not columns.is_log and error.why not in ("unscored", "ignored"):
                raise InputError(_asked_about(error, rows, columns)) from None
            for row in rows:
                table.leave_out(row, error.why)
    _refuse_places_for_seats(columns, log)
    table.finish()


def _asked_about(error: Unusable, rows: Game, columns: Columns) -> str:
    if error.why != "seats":
        remedy = "If it is a game, mend it in the file. Whoever did not play has an empty cell."
        return f"{or_leave_out(str(error), rows)}\n{remedy}\n{NEW_SHEET}"
    flags = answer(columns.table, "ignore", *columns.of_fields("seat", "starts"))
    return question(str(error), {"that is not the order of play": flags})


def _leave_out_other_titles(columns: Columns, log: Log) -> None:
    comments = [place for place, heading in enumerate(columns.table.headings) if fold(heading) == "comments"]
    title = ""
    game = ""
    for row in columns.table.rows:
        label = columns.text(row, "play") + columns.text(row, "game")
        goes_on = not columns.seats and label in ("", game)
        game = label or game
        title = columns.text(row, "title") or (title if goes_on else "")
        # BG Stats writes a play's expansions into the comment that it posts to BoardGameGeek.
        listed = re.split("(?i)played with expansions?", " ".join(map(row.shown, comments)))[1:]
        expansions = re.findall(r"\[thing=\d+\](.*?)\[/thing\]", "".join(listed)) or listed
        whole_title = " + ".join([title, *expansions])
        if not log.wants(whole_title):
            columns.table.leave_out(row, "other_title" if title else "no_title", [whole_title] if title else None)
    log.check_title_was_found()


def _play(rows: Game, columns: Columns, counts_from_0: bool) -> Play:
    if any(yes_or_no(row.text(place)) for row in rows for place in columns.of_fields("ignored")):
        raise Unusable("ignored", "")
    seats: list[int | None] = [*columns.seats] or [None]
    positions = [columns.text(row, "seat", seat) for row in rows for seat in seats]
    numbers = sorted(seat_number(text) or 0 for text in positions if text)
    counts_from_0 |= len(numbers) > 2 and numbers == list(range(len(numbers)))  # with two, 0 could mean none
    entrants = [_entrant(row, columns, seat, counts_from_0) for row in rows for seat in seats]
    if not any(entrant.has_points for entrant in entrants):
        raise Unusable("unscored", "")
    shared = {field: _shared_text(rows, columns, field) for field in ("rounds", "ending", "players", "minutes")}
    play = Play(_present(entrants, columns, int(shared["players"][:9]) if shared["players"].isdecimal() else None))
    play.label = " / ".join(filter(None, (columns.text(rows[0], field) for field in ("play", "game", "group"))))
    play.date = columns.text(rows[0], "date")
    play.minutes = minutes_in(shared["minutes"])
    with within(f"row {rows[0].number}: rounds"):
        play.rounds = max(whole(shared["rounds"] or "0"), 0) or None
    play.ending = next((key for key, words in _ENDINGS.items() if loose(shared["ending"]) in words.split()), None)
    if shared["ending"] and not play.ending:
        cause = f"should be one of {', '.join(_ENDINGS)}, not {quoted(shared['ending'])}"
        place = columns.of_fields("ending")[0]
        raise rows[0].fault(
            place, question(cause, {"it is not how games ended": answer(columns.table, "ignore", place)})
        )
    for field, value in (("players", shared["players"].isdecimal()), ("minutes", play.minutes)):
        if shared[field] and not value:
            columns.table.leave_out_cell(rows[0], columns.of_fields(field)[0], "remark")
    if any(yes_or_no(row.text(place)) is not False for row in rows for place in columns.of_fields("unordered")):
        for entrant in play.entrants:
            entrant.seat = None
    _mark_starter(play, rows, columns)
    return play


def _entrant(row: Row, columns: Columns, seat: int | None, counts_from_0: bool) -> Entrant:
    places = {field: columns.places[Column(field, seat)][0] for field in SCORES if (field, seat) in columns.places}
    read = {field: points(row.text(place), row.place(place)) for field, place in places.items()}
    entrant = Entrant(row.place(min(places.values())) if places else f"row {row.number}", score=read.get("score"))
    entrant.name = columns.text(row, "player", seat)
    entrant.heading = columns.table.heading(min(places.values())) if places and seat is not None else ""
    entrant.sources = {field: value for field, value in read.items() if field in SOURCES and value is not None}
    entrant.read_position(columns.text(row, "seat", seat), counts_from_0)
    if seat is not None:
        entrant.starts |= bool(yes_or_no("".join(map(row.text, columns.places.get(Column("starts", seat), ())))))
        entrant.seat = seat + 1 if columns.are_seats else entrant.seat
    return entrant


def _present(entrants: list[Entrant], columns: Columns, said: int | None) -> list[Entrant]:
    """Drops the empty seats. A spreadsheet shows one as 0, and a log does so for a score that was never entered."""
    last = max(index for index, entrant in enumerate(entrants) if entrant.has_points or entrant.name)
    has_names = bool(columns.of_fields("player"))
    present: list[Entrant] = []
    for index, entrant in enumerate(entrants):
        is_zero = not entrant.has_points and (entrant.score == 0 or bool(entrant.sources))
        is_between = index < last and (columns.are_seats or (is_zero and not has_names and not columns.seats))
        is_someone = entrant.name or is_between or (columns.is_log and entrant.seat and not columns.are_seats)
        if is_zero and columns.is_log and (is_someone or not has_names):
            raise Unusable("bad_scores", "")
        if is_zero and not is_someone and not has_names and said is None:
            cause = "0 could be a score or an empty seat. Clear the cell if nobody sat there, or add a column Players"
            raise Unusable("bad_scores", f"{entrant.place}: {cause}")
        if entrant.has_points or is_someone or (is_zero and len(present) < (said or 0)):
            present.append(entrant)
        elif is_zero or (entrant.seat and not columns.are_seats):
            columns.table.left_out.add("empty_seat", "cell", entrant.place.split()[-1])
    if said not in (None, len(present)):
        raise Unusable("bad_scores", f"{present[0].place}: Players says {said}, but the game has {len(present)} scores")
    return present


def _shared_text(rows: Game, columns: Columns, field: str) -> str:
    """Returns what a game's rows say for a field of the whole game, and refuses them if they differ."""
    texts = {fold(columns.text(row, field)): columns.text(row, field) for row in rows if columns.text(row, field)}
    if len(texts) > 1:
        place = columns.of_fields(field)[0]
        options = {"it is not about the whole game": answer(columns.table, "ignore", place)}
        raise rows[-1].fault(place, question("differs between the rows of one game", options))
    return next(iter(texts.values()), "")


def _mark_starter(play: Play, rows: Game, columns: Columns) -> None:
    """Marks who starts, from a mark in their row, their name or their seat."""
    places = columns.places.get(Column("starts"), [])
    texts = ["".join(map(row.text, places)) for row in rows]
    marks = list(map(yes_or_no, texts))
    said = {fold(text) for text in texts if yes_or_no(text) is not False}
    for index, entrant in enumerate(play.entrants if said else ()):
        if set(marks) == {True, False} and len(rows) == len(play.entrants):
            entrant.starts = bool(marks[index])
        else:
            entrant.starts = fold(entrant.name or entrant.heading) in said or (entrant.seat or 0) in map(
                seat_number, said
            )
    if said and not any(entrant.starts for entrant in play.entrants):
        place = places[0]
        if any(entrant.name for entrant in play.entrants) and not columns.is_log:
            raise Unusable("seats", f"{rows[0].place(place)}: should be a player's name or seat, not {max(texts)!r}")
        columns.table.leave_out_cell(rows[0], place, "unused")


def _refuse_places_for_seats(columns: Columns, log: Log) -> None:
    """Under `Puesto` or `Player 1`, people also write who won. The likelihood ratio of the scores' order tells."""
    table = columns.table
    places = columns.of_fields("seat") or columns.of_fields("player", *SCORES)
    headings = " ".join(loose(table.heading(place)) for place in places)
    is_clear = re.search("seat|asiento|turn|start|inicial|dejuego|playorder", headings)
    if is_clear or columns.of_fields("starts") or columns.answered & set(places):
        return
    evidence = 0.0
    for totals in (list(result.totals) for _, result in log.games if result.seats_known):
        if totals == sorted(totals, reverse=True):
            evidence += math.log(_FALLING_AMONG_PLACES / _FALLING_AMONG_SEATS[len(totals)])
        else:
            evidence += math.log((1 - _FALLING_AMONG_PLACES) / (1 - _FALLING_AMONG_SEATS[len(totals)]))
    if evidence > math.log(1 if "puesto" in headings else 100):
        options = {"it is the order of play": answer(table, "seat", *places), "not": answer(table, "ignore", *places)}
        if columns.are_seats:
            options = as_players(table, columns.of_fields("score"))
        cause = f"the scores fall in the order of {named(table, places[0])}, so that could be the finishing place"
        raise table.header.fault(places[0], question(cause, options))
