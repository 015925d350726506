"""Refuses a sheet of results in which a column that is not read could change a result."""

import re

from analysis.playtests.columns import Columns, numbers_in
from analysis.playtests.headings import SEAT_WORD, SOURCES
from sims.errors import quoted
from sims.files.numbers import is_number
from sims.files.tables import Table, is_summary_word
from sims.files.text import loose

_LOW_SCORE = 15  # a tally of wins beside the table stays below it
_NUMBER_WORDS = "one|two|three|four|five|uno|dos|tres|cuatro|cinco"


def refuse_unread_results(table: Table, columns: Columns) -> None:
    numeric = [place for place in table.unread if any(is_number(row.cells[place]) for row in table.filled(place))]
    _refuse_a_second_table(table, columns, numeric)
    _refuse_unread_sources(table, columns, numeric)
    _refuse_unread_seats(table, columns, numeric)
    _refuse_unread_starters(table, columns)


def _refuse_unread_seats(table: Table, columns: Columns, numeric: list[int]) -> None:
    """Refuses a column that could be the next seat's, with its heading misspelt, put in words or missing."""
    number = columns.seats[-1] + 2 if columns.seats else 0
    next_seat = rf"\D+{number}|\D*{SEAT_WORD}{number}\D*|{SEAT_WORD}({_NUMBER_WORDS})|last{SEAT_WORD}"
    for place in numeric:
        heading = table.heading(place)
        is_spill = not heading and place - 1 in columns.of_fields("total")
        if is_spill or (columns.seats and re.fullmatch(next_seat, loose(heading))):
            row = next(row for row in table.filled(place) if is_number(row.cells[place]))
            cause = f"{quoted(row.cells[place])} could be a score, but its column is not read"
            raise row.fault(place, f"{cause}. Head it as the other scores are, or give it a heading such as Notes")


def _refuse_a_second_table(table: Table, columns: Columns, numeric: list[int]) -> None:
    """Refuses two or more columns of numbers under headings that an empty column parts from the results."""
    read = [place for places in columns.places.values() for place in places]
    gaps = [place for place in table.unread if not table.heading(place) and not table.filled(place)]
    beside = []
    for place in numeric:
        heading = table.heading(place) or table.filled(place)[0].cells[place]
        is_apart = any(max(read) < gap < place or place < gap < min(read) for gap in gaps)
        if is_apart and not is_number(heading) and not is_summary_word(heading):
            beside.append(place)
    if len(beside) > 1 and max(number for place in beside for number in numbers_in(table.rows, place)) >= _LOW_SCORE:
        cause = "a second table seems to stand here. If it holds games, put them under the first; if not, move it away"
        raise table.header.fault(beside[0], cause)


def _refuse_unread_sources(table: Table, columns: Columns, numeric: list[int]) -> None:
    """Refuses a column that could hold points, where there is no score to show that some are missing."""
    if columns.of_fields("total"):
        return
    sources = columns.of_fields(*SOURCES)
    for place in numeric:
        if min(sources) < place < max(sources) or min(numbers_in(table.rows, place)) < 0:
            raise table.header.fault(
                place, "this column could hold points too. Add a column Score, with the final score"
            )


def _refuse_unread_starters(table: Table, columns: Columns) -> None:
    """Refuses an unread column with a heading such as First that holds a player's name: it may say who started."""
    if not columns.are_seats:
        return
    doubtful = [at for at in table.unread if re.search("first|start|primer|empe|inici", loose(table.heading(at)))]
    for place in doubtful:
        for row in table.filled(place):
            if row.cells[place] in map(row.shown, columns.of_fields("name")):
                cause = (
                    f"{quoted(table.heading(place))} could be who started or who won. Head it Start player, or Winner"
                )
                raise table.header.fault(place, cause)
