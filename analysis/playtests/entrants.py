"""Who played in one game of a sheet, in which seat, and with what score."""

import math
import re
from dataclasses import dataclass

from analysis.playtests.columns import Columns
from analysis.playtests.grouping import seat_in
from analysis.playtests.headings import SCORES, SOURCES
from analysis.playtests.plays import Entrant, Unusable, points
from analysis.playtests.results import Result
from sims.errors import InputError, quoted
from sims.files.tables import Row, Table
from sims.files.text import fold, loose

_YES = ("1", "true", "yes", "y", "x", "✓", "si", "sí", "verdadero")
_NO = ("", "-", "0", "false", "no", "n", "falso")
# How often the scores fall from each seat to the next: by table size if those are seats, and if they are places.
_FALLING_AMONG_SEATS = {2: 0.7, 3: 0.35, 4: 0.15, 5: 0.05}
_FALLING_AMONG_PLACES = 0.95


@dataclass
class EntrantReader:
    columns: Columns
    first_seat: int  # as the sheet numbers it

    @classmethod
    def for_games(cls, games: list[list[Row]], columns: Columns) -> "EntrantReader":
        """Makes a reader for these games, which counts seats from 0 only if all of them do."""
        seats_by_game = [[seat_in(row, columns) for row in game] for game in games]
        seated = [seats for seats in seats_by_game if any(seats)]
        is_from_0 = seated and all(0 in seats and None not in seats for seats in seated)
        return cls(columns, 0 if is_from_0 else 1)

    def of_game(self, rows: list[Row]) -> list[Entrant]:
        """Returns the entrants of one game, some of whom may be empty seats."""
        if self.columns.seats:
            filled = [seat for seat, places in self.columns.of_seats.items() if any(map(rows[0].shown, places))]
            last = max(filled, default=-2)  # an export has columns for many more seats than a game has
            entrants = [self._entrant(rows[0], seat) for seat in self.columns.seats if seat <= last]
        else:
            entrants = [self._entrant(row, None) for row in rows]
        has_seats = any(entrant.seat for entrant in entrants)
        for number, entrant in enumerate(entrants, 1):
            if self.columns.are_seats:
                entrant.seat = number
            elif entrant.seat == 0 and (self.columns.seats or not has_seats):  # a log's way to write none
                entrant.seat = None
            elif entrant.seat is not None:
                entrant.seat += 1 - self.first_seat
        return entrants

    def _entrant(self, row: Row, seat: int | None) -> Entrant:
        columns = self.columns
        places = {field: columns.at(field, seat) for field in SCORES if columns.has(field, seat)}
        read = {field: points(row.text(place), row.place(place)) for field, place in places.items()}
        return Entrant(
            place=row.place(next(iter(places.values()))),
            name=columns.text(row, "name", seat),
            score=read.get("total"),
            sources={field: value for field, value in read.items() if field in SOURCES and value is not None},
            seat=seat_in(row, columns, seat),
            starts=seat is not None and columns.has("starts", seat) and is_yes(row, columns.at("starts", seat)),
        )


def is_yes(row: Row, place: int) -> bool:
    text = row.text(place)
    if fold(text) not in (*_YES, *_NO):
        raise row.fault(place, f"should be yes or no, not {quoted(text)}")
    return fold(text) in _YES


def mark_starter(entrants: list[Entrant], rows: list[Row], columns: Columns) -> bool:
    """Marks who starts, from a mark in their row, a name or a number. Returns False if that fits nobody."""
    texts = [fold(columns.text(row, "starts")) for row in rows]
    are_marks = not columns.seats and set(texts) <= {*_YES, *_NO} and len(set(texts)) > 1
    if are_marks and len(rows) == len(entrants):
        for entrant, text in zip(entrants, texts):
            entrant.starts = text in _YES
        return True
    said = set(texts) - set(_NO)
    if not said:
        return True
    matches = [re.fullmatch(r"\D*(\d)", text) for text in said]
    numbers = {int(match[1]) for match in matches if match}
    for entrant in entrants:
        entrant.starts = fold(entrant.name) in said or entrant.seat in numbers
    return any(entrant.starts for entrant in entrants)


def is_present(entrant: Entrant, is_last: bool, is_needed: bool | None, columns: Columns) -> bool:
    """Whether an entrant played. A spreadsheet shows an empty seat as 0, and a log does so for a missing score.

    `is_last` is whether nobody who clearly played comes after it. `is_needed` is whether the game would be short of the
    players that the sheet says it had, or None if it does not say.
    """
    if entrant.has_points:
        return True
    has_names = bool(columns.of_fields("name"))
    is_someone = bool(entrant.name) or (columns.is_log and not columns.are_seats and entrant.seat is not None)
    if entrant.score is None and not entrant.sources:
        return is_someone or (columns.are_seats and not is_last)  # and then its empty score is refused
    if columns.is_log and (is_someone or not has_names):
        raise Unusable("bad_scores", f"{entrant.place}: 0 may be a score that was never entered")
    if is_someone or (not is_last and (columns.are_seats or not has_names)):
        return True
    if is_needed is None and not has_names:
        raise InputError(
            f"{entrant.place}: 0 could be a score or an empty seat. Clear the cell if nobody sat there, or else add a "
            "column Players with how many did"
        )
    return bool(is_needed)


def refuse_places_for_seats(table: Table, columns: Columns, results: list[Result]) -> None:
    """Refuses seats that seem to be finishing places, by the likelihood ratio of the scores' order.

    Under `Puesto` or `Player 1`, people also write who won.
    """
    places = columns.of_fields("seat") or columns.of_fields("name", *SCORES)
    headings = " ".join(loose(table.heading(place)) for place in places)
    if columns.of_fields("starts") or re.search("seat|asiento|turn|start|inicial|dejuego|playorder", headings):
        return
    evidence = 0.0
    for totals in (list(result.totals) for result in results if result.seats_known):
        if totals == sorted(totals, reverse=True):
            evidence += math.log(_FALLING_AMONG_PLACES / _FALLING_AMONG_SEATS[len(totals)])
        else:
            evidence += math.log((1 - _FALLING_AMONG_PLACES) / (1 - _FALLING_AMONG_SEATS[len(totals)]))
    if evidence > math.log(1 if "puesto" in headings else 100):
        otherwise = "head it Place" if columns.of_fields("seat") else "add an empty column headed Player 1 seat"
        raise table.header.fault(
            places[0],
            f"the scores fall in the order of {quoted(table.heading(places[0]))}, so that could be the finishing "
            f"place. If it is the order of play, write Seat in its heading. If it is not, {otherwise}",
        )
