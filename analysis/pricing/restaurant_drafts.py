"""Drafts of a restaurant. The cost curve foresees what each is worth."""

import itertools
import math

from analysis.cards.cost_curve import CostCurve, powers_of
from analysis.checks.estimates import Estimate
from analysis.evaluation.evaluation import Evaluation
from analysis.pricing.drafts import DEAREST, Changes, Draft, Ladder, weaker_effects

_A_NUMBER = 2.0  # the awkwardness of changing one more number, in points
_UNUSUAL = 0.1  # and of each point that a card prints beyond the usual ones for its cost, or short of them
_NEAR = 2  # points


def restaurant_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    curve = diagnosis.cost_curve
    if not curve:
        return Ladder([], 0)
    if fault.name == "restaurant_taken":
        return _cheaper(fault.about, curve)
    sign = 1 if fault.is_too_high else -1
    drafts = [each._replace(step=sign * each.step) for each in _other_numbers(fault.about, curve, sign > 0)]
    usual = curve.usual_numbers(len(curve.deck[fault.about].cost))
    off_the_curve = sign * (curve.worth(fault.about) - usual["points"] - curve.income_worth * usual["income"])
    measured = abs(fault.estimate) if fault.name == "restaurant_gap" else 2 * _NEAR
    first = off_the_curve if off_the_curve > _NEAR else measured
    return Ladder(sorted((each for each in drafts if each.step > 0), key=lambda each: each.step), first, True)


def _other_numbers(name: str, curve: CostCurve, is_too_strong: bool) -> list[Draft]:
    """Each step is the worth that the draft takes away."""
    card = curve.deck[name]
    key = f"restaurants.{name}"
    usual = curve.usual_numbers(len(card.cost))
    others = [each for of, each in curve.supply().items() if of != name]
    choices: list[list[Draft]] = []
    for number, worth, slack in (("points", 1.0, _NEAR), ("income", curve.income_worth, 0)):
        printed = getattr(card, number)
        dearest = max((getattr(each, number) for each in others), default=0)
        most = max(math.floor(DEAREST * dearest), usual[number] + slack)
        most = min(most, max(printed, usual[number])) if is_too_strong else most
        choices.append(
            [
                _draft(
                    {f"{key}.{number}": new} if new != printed else {},
                    worth * (printed - new),
                    abs(new - usual[number]),
                )
                for new in range(most + 1)
            ]
        )
    for power in powers_of(card) if is_too_strong else ():
        worth = max(curve.power_worths.get((name, power), 0.0), 0.0)
        numbers = {"points": card.bonus.points} if power == "bonus" and card.bonus else dict(card.on_open or {})
        weaker = weaker_effects(f"{key}.{power}", numbers)
        choices.append([Draft({}, 0), *(_draft(changes, worth * (1 - left)) for changes, left in weaker)])
    return [
        Draft(
            {key: new for part in parts for key, new in part.changes.items()},
            sum(part.step for part in parts),
            sum(part.awkwardness for part in parts),
        )
        for parts in itertools.product(*choices)
    ]


def _draft(changes: Changes, step: float, from_the_usual: int = 0) -> Draft:
    return Draft(changes, step, _A_NUMBER * bool(changes) + _UNUSUAL * from_the_usual)


def _cheaper(name: str, curve: CostCurve) -> Ladder:
    """For a card that nobody opens: ever fewer ingredients, each time with the usual numbers for that many."""
    card = curve.deck[name]
    key = f"restaurants.{name}"
    resources = curve.ruleset.resources
    # Repeats of an ingredient go first, and then the rarest.
    places = sorted(enumerate(card.cost), key=lambda at: (card.cost[: at[0]].count(at[1]), -resources.get(at[1], 0)))
    rungs = []
    distances = []
    for size in range(len(card.cost), 0, -1):
        numbers = curve.usual_numbers(size) | {"cost": [each for _, each in sorted(places[:size])]}
        printed = card.model_dump(mode="json")
        changes = {f"{key}.{number}": new for number, new in numbers.items() if new != printed[number]}
        if changes:
            rungs.append(changes)
            distances.append(abs(curve.usual_worth(size) - curve.worth(name)))
    return Ladder.of_rungs(rungs, distances.index(min(distances)) if rungs else 0)
