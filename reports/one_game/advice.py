"""Advice in words, as a table and as a picture."""

import html
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from analysis.advice.adviser import FINALISTS, Chance, Ranking, Review
from analysis.advice.turn_plan import PlannedMove
from reports.charts.chart import Chart
from reports.one_game.consequences import why
from reports.one_game.moves import move_in_words
from reports.one_game.positions import as_chart, as_text, key_to_text
from reports.wording import Words
from sims.engine.position import Position
from sims.engine.scene import Cell, named_move
from sims.engine.state import DISCARDING, DRAWING, KEEPING, PHASES

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SEEN_LATER = (DRAWING, DISCARDING, KEEPING)
_IN_POINTS = ("points", "points_low", "points_high")
_MARKED = 5  # moves that the picture numbers


@dataclass
class Advice:
    """`table` ranks the moves, or for a finished game lists those that lost the most. `plan` is for the turn."""

    table: pd.DataFrame
    plan: pd.DataFrame
    _lines: list[str] = field(repr=False)
    _chart: Chart = field(repr=False)

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        return self._chart(ax)

    def picture(self, kind: str) -> bytes:
        return self._chart.saved(kind)

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


def tell_advice(found: Ranking | Review, words: Words) -> Advice:
    if isinstance(found, Ranking):
        table, lines, title, marks = _ranking(found, words)
        plan = plan_in_words(found.plan, words)
    else:
        table, lines, title, marks = _review(found, words)
        plan = plan_in_words([], words)

    if len(plan):
        heading = words("advice.plan", seat=words.name("seat", found.position.game.seat))
        lines = [heading, *_steps(plan, words), "", *lines]
    lines = [as_text(found.position), key_to_text(found.position, words), "", *lines]
    return Advice(table, plan, lines, as_chart(title, found.position, words, marks))


def _steps(plan: pd.DataFrame, words: Words) -> list[str]:
    lines = []
    for place, step in enumerate(plan.itertuples(), 1):
        line = f"{place}. {step.words} ({step.reasons})" if step.reasons else f"{place}. {step.words}"
        lines.append(line if step.is_firm else f"{line} *")
    if not plan["is_firm"].all():
        lines.append(f"* {words('advice.may_change')}")
    return lines


def plan_in_words(plan: list[PlannedMove], words: Words, mood: str = "move") -> pd.DataFrame:
    """Returns a row for each planned move: its notation, its words, its reasons and whether it is firm.

    `mood` is the group of messages that words the moves, such as `move` or `order`.
    """
    rows = []
    for position, move, is_firm in plan:
        if move is None:
            phase = position.game.phase
            key = f"later_{PHASES[phase]}" if phase in _SEEN_LATER else "later"
            rows.append(("", words(f"{mood}.{key}"), "", True))
        else:
            said = move_in_words(words, position, move, mood)
            rows.append((position.text(move), said, why(words, position, move), is_firm))
    return pd.DataFrame(rows, columns=["move", "words", "reasons", "is_firm"])


def _ranking(ranking: Ranking, words: Words) -> tuple[pd.DataFrame, list[str], str, dict[Cell, str]]:
    """Gives the table of ranked moves, its lines of text, and its picture's title and marks."""
    position = ranking.position
    options = ranking.options
    rows = []
    for option in options:
        row = _said(words, position, option.move, option.wins, option.points)
        row["reasons"] = why(words, position, option.move) if option.is_finalist else ""
        row["clearly_worse"] = option.clearly_worse
        rows.append(row)
    seat = words.name("seat", position.game.seat)
    unit = "_points" if ranking.by_points else ""
    lines = [words(f"advice.heading{unit}", seat=seat, rollouts=options[0].wins.rollouts)]
    for place, row in enumerate(rows[:FINALISTS], 1):
        level = words("advice.level") if place > 1 and not row["clearly_worse"] else ""
        lines.append(words(f"advice.move{unit}", place=place, level=level, **row) + _because(row))
    if len(rows) > FINALISTS:
        lines.append(words("advice.others", count=len(rows) - FINALISTS))

    cells = [named_move(position.setup, option.move).cell for option in options[:_MARKED]]
    # The best move comes last, so that it keeps a cell that several share.
    marks = {cell: str(place) for place, cell in reversed(list(enumerate(cells, 1))) if cell}

    if ranking.by_points:
        title_key = "advice.title_points"
    elif all(option.clearly_worse for option in options[1:FINALISTS]):
        title_key = "advice.title"
    else:
        title_key = "advice.title_level"
    title = words(title_key, seat=seat, **rows[0])
    return pd.DataFrame(rows), lines, title, marks


def _review(review: Review, words: Words) -> tuple[pd.DataFrame, list[str], str, dict[Cell, str]]:
    """Gives the table of mistakes, its lines of text, and its picture's title and marks."""
    rows = []
    for mistake in review.short_list:
        position = mistake.position
        game = position.game
        row = {"index": mistake.number, "round": game.round, "seat": game.seat, "played": position.text(mistake.played)}
        row |= _said(words, position, mistake.better, mistake.loss, mistake.points_lost)
        row["reasons"] = why(words, position, mistake.better, mistake.played)
        row["by_points"] = mistake.by_points
        rows.append(row)
    lines = [words("advice.mistakes" if rows else "advice.no_mistakes")]
    for row in rows:
        key = "advice.mistake_points" if row["by_points"] else "advice.mistake"
        lines.append(words(key, who=words.name("seat", row["seat"]), **row) + _because(row))
    columns = [
        "index",
        "round",
        "seat",
        "played",
        "move",
        "words",
        "reasons",
        *Chance._fields,
        *_IN_POINTS,
        "by_points",
    ]
    table = pd.DataFrame(rows, columns=columns).rename(columns={"move": "better"})
    return table, lines, words("advice.final_position"), {}


def _said(words: Words, position: Position, move: int, chance: Chance, points: Chance) -> dict[str, Any]:
    said = {"move": position.text(move), "words": move_in_words(words, position, move), "reasons": ""}
    return said | chance._asdict() | dict(zip(_IN_POINTS, points))


def _because(row: dict[str, Any]) -> str:
    return f"\n      {row['words']}" + (f" ({row['reasons']})" if row["reasons"] else "")
