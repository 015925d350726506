"""The rows of a sheet of results that sum up the others: totals, averages, the most and the least."""

import re
from statistics import fmean

from analysis.playtests.columns import Columns
from analysis.playtests.questions import or_leave_out
from sims.errors import InputError
from sims.files.numbers import is_number, real
from sims.files.tables import Row, is_summary_word
from sims.files.text import loose

_WORDS = r"winner|wins|best|worst|record|difference|margin|example|ganador|victorias|mejor|peor|diferencia|ejemplo"


def leave_out_summaries(columns: Columns) -> None:
    """A row is one if a word such as Total heads it. If only its numbers suggest that, it is asked about."""
    table = columns.table
    labels = columns.of_fields("play", "game", "date", "seat")
    names = columns.of_fields("player")
    for row in table.rows:
        first = next(place for place, text in enumerate(row.cells) if text)
        is_bare = not any(map(row.shown, labels + names))
        texts = [word for place in labels if place == first for word in row.cells[place].split()]
        texts += [row.shown(place) for place in labels]
        for place in [first] if is_bare else names:
            if loose(row.shown(place)) not in ("max", "min") or place not in columns.of_fields("player", "ignore"):
                texts.append(row.shown(place))
        if any(is_summary_word(text) or re.fullmatch(_WORDS, loose(text)) for text in texts):
            table.leave_out(row, "summary")

    plain = [row for row in table.rows if any(re.search(r"\d", row.shown(place)) for place in labels)]
    if columns.seats and not labels:
        plain = table.rows[:-1]
    scores = {place: _numbers(plain, place) for place in columns.of_fields("score")}
    numbered = {row.index for row in plain}
    for row in [row for row in table.rows if row.index not in numbered]:
        pairs = [(number, scores[place]) for place in scores for number in _numbers([row], place) if scores[place]]
        name = loose(columns.text(row, "player"))
        is_odd_one = len(plain) > 1 and len(plain) == len(table.rows) - 1
        is_named_so = not columns.seats and name in ("max", "min")
        if columns.seats and len(plain) > 1 and pairs and all(number == sum(column) for number, column in pairs):
            table.leave_out(row, "summary")
        elif pairs and labels and not columns.is_log:
            is_nameless = not columns.seats and not name and any(columns.text(other, "player") for other in plain)
            has_a_figure = any(all(abs(n - of(column)) <= 0.5 for n, column in pairs) for of in (min, max, fmean))
            if is_nameless or (has_a_figure and (is_named_so or (is_odd_one and columns.seats))):
                raise InputError(or_leave_out(f"row {row.number}: it could be a summary. Give it its game", [row]))


def _numbers(rows: list[Row], place: int) -> list[float]:
    return [real(row.cells[place]) for row in rows if is_number(row.shown(place))]
