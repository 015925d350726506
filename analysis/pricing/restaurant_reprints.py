"""Reprints of a restaurant. The cost curve foresees what each is worth."""

import itertools
import math

from analysis.cards.cost_curve import CostCurve, powers_of
from analysis.checks.estimates import Estimate
from analysis.evaluation.evaluation import Evaluation
from analysis.pricing.reprints import DEAREST, Changes, Ladder, Reprint, rarer_counts, weaker_effects
from sims.rules.effects import WITHOUT_A_LIMIT, is_a_drawback
from sims.rules.schema import Restaurant

_A_NUMBER = 2.0  # the awkwardness of changing one more number, in points
_UNUSUAL = 0.1  # and of each point that a card prints beyond the usual ones for its cost, or short of them
_NEAR = 2  # points
_USUAL_TIMES = 7  # that a strong power acts in a game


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
        for new in range(min(2 * printed, 0), most + 1):  # a drawback may grow, but none is added
            changes = {f"{key}.{number}": new} if new != printed else {}
            reprints.append(_reprint(changes, worth * (printed - new), abs(new - usual[number])))
        choices.append(reprints)

    if is_too_strong:
        for power in powers_of(card):
            worth = max(curve.power_worths.get((name, power), 0.0), 0.0)
            weaker = _weaker_powers(f"{key}.{power}", card, power)
            reprints = [_reprint(changes, worth * (1 - left)) for changes, left in weaker]
            choices.append([Reprint({}, 0), *reprints])

    return [_combined(parts) for parts in itertools.product(*choices)]


def _weaker_powers(key: str, card: Restaurant, part: str) -> list[tuple[Changes, float]]:
    """Returns weaker forms of a card's `on_open`, `bonus` or `powers`, each with the share of its worth left."""
    if part == "on_open":
        return weaker_effects(key, card.on_open or {})
    if part == "bonus" and card.bonus:
        return weaker_effects(key, {"points": card.bonus.points}) + rarer_counts(f"{key}.per", card.bonus.per)
    weaker = []
    powers = card.powers or ()
    for number, power in enumerate(powers, 1):
        if is_a_drawback(power.effects):
            continue
        ways = weaker_effects(f"{key}.{number}.effects", power.effects) + rarer_counts(f"{key}.{number}.per", power.per)
        if power.when not in WITHOUT_A_LIMIT:
            usual = min(power.limit or _USUAL_TIMES, _USUAL_TIMES)
            ways += [({f"{key}.{number}.limit": limit}, limit / usual) for limit in range(1, usual)]
        weaker += [(changes, 1 - (1 - left) / len(powers)) for changes, left in ways]
    return weaker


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
