"""Reprints of a restaurant. The cost curve foresees what each is worth."""

import itertools
import math

from analysis.cards.cost_curve import CostCurve, powers_of
from analysis.checks.estimates import Estimate
from analysis.evaluation.evaluation import Evaluation
from analysis.pricing.reprints import DEAREST, Changes, Ladder, Reprint, weaker_effects

_A_NUMBER = 2.0  # the awkwardness of changing one more number, in points
_UNUSUAL = 0.1  # and of each point that a card prints beyond the usual ones for its cost, or short of them
_NEAR = 2  # points


def restaurant_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    """Returns the reprints to try for a restaurant: a lower cost if the fault is in how often it is taken, and
    otherwise other numbers that move its worth the right way, smallest step first.
    """
    curve = diagnosis.cost_curve
    if not curve:
        return Ladder([], 0)
    if fault.name == "restaurant_taken":
        return _cheaper(fault.about, curve)

    sign = 1 if fault.is_too_high else -1
    reprints = [reprint._replace(step=sign * reprint.step) for reprint in _other_numbers(fault.about, curve, sign > 0)]
    helpful = sorted((reprint for reprint in reprints if reprint.step > 0), key=lambda reprint: reprint.step)

    usual = curve.usual_numbers(len(curve.deck[fault.about].cost))
    off_the_curve = sign * (curve.worth(fault.about) - usual["points"] - curve.income_worth * usual["income"])
    measured = abs(fault.estimate) if fault.name == "restaurant_gap" else 2 * _NEAR
    first = off_the_curve if off_the_curve > _NEAR else measured
    return Ladder(helpful, first, is_in_points=True)


def _other_numbers(name: str, curve: CostCurve, is_too_strong: bool) -> list[Reprint]:
    """Reprints every mix of other points, income and powers. A reprint's step is the worth that it takes away."""
    card = curve.deck[name]
    key = f"restaurants.{name}"
    usual = curve.usual_numbers(len(card.cost))
    others = [restaurant for other, restaurant in curve.supply().items() if other != name]

    choices: list[list[Reprint]] = []
    for number, worth, slack in (("points", 1.0, _NEAR), ("income", curve.income_worth, 0)):
        printed = getattr(card, number)
        dearest = max((getattr(restaurant, number) for restaurant in others), default=0)
        most = max(math.floor(DEAREST * dearest), usual[number] + slack)
        if is_too_strong:
            most = min(most, max(printed, usual[number]))
        reprints = []
        for new in range(most + 1):
            changes = {f"{key}.{number}": new} if new != printed else {}
            reprints.append(_reprint(changes, worth * (printed - new), abs(new - usual[number])))
        choices.append(reprints)

    if is_too_strong:
        for power in powers_of(card):
            worth = max(curve.power_worths.get((name, power), 0.0), 0.0)
            numbers = {"points": card.bonus.points} if power == "bonus" and card.bonus else dict(card.on_open or {})
            weaker = weaker_effects(f"{key}.{power}", numbers)
            reprints = [_reprint(changes, worth * (1 - left)) for changes, left in weaker]
            choices.append([Reprint({}, 0), *reprints])

    return [_combined(parts) for parts in itertools.product(*choices)]


def _combined(parts: tuple[Reprint, ...]) -> Reprint:
    changes = {key: new for part in parts for key, new in part.changes.items()}
    return Reprint(changes, sum(part.step for part in parts), sum(part.awkwardness for part in parts))


def _reprint(changes: Changes, step: float, from_the_usual: int = 0) -> Reprint:
    for_changing = _A_NUMBER if changes else 0.0
    return Reprint(changes, step, for_changing + _UNUSUAL * from_the_usual)


def _cheaper(name: str, curve: CostCurve) -> Ladder:
    """Reprints a card that nobody opens with ever fewer ingredients, and the usual numbers for that many."""
    card = curve.deck[name]
    key = f"restaurants.{name}"
    resources = curve.ruleset.resources

    def order_of_keeping(place: int) -> tuple[int, int]:
        """Ranks the ingredients so that repeats are dropped first, and then the rarest."""
        ingredient = card.cost[place]
        return card.cost[:place].count(ingredient), -resources.get(ingredient, 0)

    places = sorted(range(len(card.cost)), key=order_of_keeping)
    rungs = []
    distances = []
    for size in range(len(card.cost), 0, -1):
        cost = [card.cost[place] for place in sorted(places[:size])]
        numbers = curve.usual_numbers(size) | {"cost": cost}
        printed = card.model_dump(mode="json")
        changes = {f"{key}.{number}": new for number, new in numbers.items() if new != printed[number]}
        if changes:
            rungs.append(changes)
            distances.append(abs(curve.usual_worth(size) - curve.worth(name)))
    return Ladder.of_rungs(rungs, distances.index(min(distances)) if rungs else 0)
