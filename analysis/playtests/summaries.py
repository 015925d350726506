"""The rows of a sheet of results that sum up the others: totals, averages, the most and the least."""

import re
from functools import cached_property
from statistics import fmean

from analysis.playtests.columns import Columns, numbers_in
from analysis.playtests.headings import SCORES
from sims.errors import InputError, quoted
from sims.files.tables import Row, Table, is_summary_word
from sims.files.text import loose

# These mark a summary where a game's number or date should be. Elsewhere they are too common.
_WEAK_WORDS = re.compile(
    r"winner|wins|best|worst|highscore|record|difference|margin|std.*|gamesplayed|example"
    r"|ganador|victorias|partidas(ganadas|jugadas)|mejor|peor|diferencia|ejemplo"
)


class Summaries:
    """Finds the rows that sum up others. Where a word could be a player, as Max could, the row's numbers decide."""

    def __init__(self, table: Table, columns: Columns) -> None:
        self._table = table
        self._columns = columns
        self._scores = columns.of_fields("total") or columns.of_fields(*SCORES)
        self._names = columns.of_fields("name")
        self._labels = columns.of_fields("play", "game", "title", "date", "seat")
        words = {row.index: _places_of_words(row) for row in table.rows}
        self._words = {index: places for index, places in words.items() if places}
        plain = [row for row in table.rows if row.index not in self._words]
        numbered = [row for row in plain if any(re.search(r"\d", row.shown(place)) for place in self._labels)]
        is_numbered = bool(columns.seats) and len(numbered) >= max(len(plain) / 3, 2)
        self._plain = numbered if is_numbered else plain
        self._odd = {row.index for row in plain} - {row.index for row in self._plain}

    def leave_out(self) -> None:
        for row in self._table.rows:
            has_word = any(self._is_summary(row, place) for place in self._words.get(row.index, ()))
            if has_word or (any(map(row.shown, self._scores)) and self._is_summary_by_its_place(row)):
                self._table.leave_out(row, "summary")
        if len(self._plain) > 2 and self._is_bare_total(self._plain[-1]):
            self._table.leave_out(self._plain[-1], "summary")

    def _is_summary(self, row: Row, place: int) -> bool:
        """Returns whether a word such as Total or Max, in column `place`, marks this row as a summary of the others."""
        is_name = place in self._names
        is_first = not any(row.cells[:place])
        if place in self._labels or (is_first and (place in self._scores or not self._table.heading(place))):
            return True
        if loose(row.cells[place]) not in ("min", "max"):
            if self._columns.seats:
                return is_name or (is_first and not self._is_labelled(row)) or self._sums_up(row)
            return is_name or not self._columns.text(row, "name")
        if self._is_labelled(row) or not self._sums_up(row):
            return False
        if self._columns.seats or all(map(self._is_labelled, self._plain)):
            return True
        raise _doubt(row, place, "a player")

    def _is_summary_by_its_place(self, row: Row) -> bool:
        """Whether a row with no telling word is a summary: it lacks the number, date or name that others have."""
        if self._columns.is_log:
            return False
        if not self._columns.seats:
            name = loose(self._columns.text(row, "name"))
            if self._are_named and not self._is_labelled(row) and (not name or _WEAK_WORDS.fullmatch(name)):
                raise _doubt(row, self._names[0] if name else self._scores[0], "a player")
            return False
        first = next(place for place, text in enumerate(row.cells) if text)
        label = "" if first in (*self._scores, *self._names) else row.cells[first]
        if _WEAK_WORDS.fullmatch(loose(label)) or (first in self._labels and any(map(is_summary_word, label.split()))):
            return True
        if row.index in self._odd and (self._sums_up(row) if label else self._is_bare_total(row)):
            return True
        if row.index in self._odd and (self._is_far_off(row) or (len(self._odd) == 1 and self._sums_up(row))):
            raise _doubt(row, first, "a game")
        return False

    def _is_labelled(self, row: Row) -> bool:
        return any(map(row.shown, self._labels))

    @cached_property
    def _are_named(self) -> bool:
        return 2 * sum(any(map(row.shown, self._names)) for row in self._plain) > len(self._plain)

    @cached_property
    def _figures(self) -> dict[int, list[float]]:
        columns = {place: numbers_in(self._plain, place) for place in self._scores}
        return {
            place: [min(scores), max(scores), sum(scores), fmean(scores)] for place, scores in columns.items() if scores
        }

    def _beside_figures(self, row: Row) -> list[tuple[float, list[float]]]:
        return [(score, figures) for place, figures in self._figures.items() for score in numbers_in([row], place)]

    def _sums_up(self, row: Row) -> bool:
        pairs = self._beside_figures(row)
        return bool(pairs) and any(
            all(abs(score - figures[kind]) <= 0.5 for score, figures in pairs) for kind in range(4)
        )

    def _is_far_off(self, row: Row) -> bool:
        pairs = [(score, least, most) for score, (least, most, *_) in self._beside_figures(row) if score]
        return bool(pairs) and all(not least / 2 <= score <= 1.5 * most for score, least, most in pairs)

    def _is_bare_total(self, last: Row) -> bool:
        above = [row for row in self._plain if row.index < last.index]
        pairs = [(score, numbers_in(above, at)) for at in self._scores for score in numbers_in([last], at)]
        is_sum = bool(pairs) and all(score == sum(others) for score, others in pairs) and len(pairs[0][1]) > 1
        return is_sum and not any(map(last.shown, self._names)) and not self._is_labelled(last)


def _places_of_words(row: Row) -> list[int]:
    return [place for place, text in enumerate(row.cells) if text[:1].isalpha() and is_summary_word(text)]


def _doubt(row: Row, place: int, what: str) -> InputError:
    return row.fault(place, f"{quoted(row.shown(place))} could be {what} or a summary. Give it its game, or delete it")
