"""Reprints of an objective: a price within the range of its deck, then another goal, and last a price outside it."""

import math
import re

import numpy as np

from analysis.checks.estimates import Estimate, problems_among
from analysis.evaluation.evaluation import Evaluation
from analysis.pricing.reprints import DEAREST, Changes, Ladder, Reprint, scaled, whole_steps
from sims.rules.limits import MAX_POINTS
from sims.rules.schema import Objective

_GAMBLE = 0.25  # where a printed point adds less than this to a card's worth, more points only raise the stakes
_A_GOAL = 1.0  # about what one step of a goal is worth, in points


def objective_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    """Returns the reprints to try for an objective: other points first, and then a harder or an easier goal."""
    name = fault.about
    ruleset = diagnosis.ruleset
    figures = diagnosis.of_cards(["objective"])
    card = ruleset.objectives[name]
    key = f"objectives.{name}"

    at_fault = {problem.about for problem in problems_among(figures)}
    fair = [objective for other, objective in ruleset.objectives.items() if other not in at_fault]
    fair_points = [objective.points for objective in fair] or [card.points]
    lowest = min(fair_points)
    highest = max(fair_points)

    # The slope is what one printed point adds to the card's worth.
    (met,) = [figure.estimate for figure in figures if figure.id == f"objective_met/{fault.players}p/{name}"]
    slope = met - ruleset.rules.objective_penalty * (1 - met)

    def priced(points: int) -> Changes:
        return {f"{key}.points": points} if points != card.points else {}

    if fault.is_too_high:
        prices = range(min(card.points - 1, highest), lowest - 1, -1)
        slope = max(slope, _GAMBLE)
        inside = min(card.points, lowest)
        outside = range(inside - 1, math.floor(lowest / DEAREST) - 1, -1)
        goals = _harder(key, card)
    elif slope >= _GAMBLE:
        prices = range(card.points + 1, highest + 1)
        inside = highest
        outside = range(highest + 1, min(math.floor(DEAREST * highest), MAX_POINTS) + 1)
        goals = _easier(key, card)
    else:
        goals = [priced(min(card.points, highest)) | goal for goal in _easier(key, card)]
        cheaper = [priced(highest)] if card.points > highest else []  # it may be the penalty that hurts
        return Ladder.of_rungs(cheaper + goals, len(goals) // 4)

    reprints = [Reprint(priced(points), slope * abs(points - card.points)) for points in prices]
    furthest = reprints[-1].step if reprints else 0.0
    rungs = [priced(inside) | goal for goal in goals]
    rungs += [priced(points) | (goals[-1] if goals else {}) for points in outside]
    reprints += [Reprint(rung, furthest + _A_GOAL * number) for number, rung in enumerate(rungs, 1) if rung]
    edges = [abs(figure.estimate) for figure in figures if (figure.name, figure.about) == ("objective_edge", name)]
    guess = float(np.mean(edges)) if edges else 0.0
    return Ladder(reprints, min(guess, furthest), is_in_points=True)  # a goal changes only once no price will do


def _easier(key: str, card: Objective) -> list[Changes]:
    if card.shape:
        return [{f"{key}.shape": shape} for shape in _smaller_shapes(card.shape)]
    if card.needs:
        return _other_needs(key, card, (0.9, 0.8, 0.65, 0.5, 0.35, 0.2))
    return [_with_count(key, card, count) for count in whole_steps(card.count or 1, 1)]


def _harder(key: str, card: Objective) -> list[Changes]:
    factors = (1.15, 1.3, 1.5, 2, 3, 5, 8)
    if card.needs:
        return _other_needs(key, card, factors)
    if not card.count:
        return []
    return [_with_count(key, card, count) for (count,) in scaled((card.count,), factors)]


def _with_count(key: str, card: Objective, count: int) -> Changes:
    """A name that states the old number, such as `9 in the north`, gets the new one."""
    label = re.sub(rf"(?<!\d){card.count}(?!\d)", str(count), card.label or "")
    return {f"{key}.count": count} | ({f"{key}.label": label} if card.label and label != card.label else {})


def _other_needs(key: str, card: Objective, factors: tuple[float, ...]) -> list[Changes]:
    needs = [need.model_dump(exclude_none=True) for need in card.needs or ()]
    printed = tuple(need["at_least"] for need in needs)
    goals = []
    for numbers in scaled(printed, factors):
        new_needs = [need | {"at_least": number} for need, number in zip(needs, numbers)]
        goals.append({f"{key}.needs": new_needs})
    return goals


def _smaller_shapes(shape: tuple[str, ...]) -> list[list[str]]:
    """Returns ever smaller shapes. Each lacks one more tile: whichever has the fewest neighbours."""
    tiles = {(y, x) for y, row in enumerate(shape) for x, cell in enumerate(row) if cell == "#"}
    shapes = []
    while len(tiles) > 2:
        neighbours = {(y, x): len(tiles & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}) for y, x in tiles}
        tiles.remove(min(sorted(tiles, reverse=True), key=neighbours.__getitem__))
        ys, xs = zip(*tiles)
        down = range(min(ys), max(ys) + 1)
        across = range(min(xs), max(xs) + 1)
        shapes.append(["".join("#" if (y, x) in tiles else "." for x in across) for y in down])
    return shapes
