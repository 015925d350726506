"""A restaurant against its peer: half of the seats share a private copy of each, and a deal is played from both sides.

The gap between the sides' points is what one copy of the card gives beyond one of the other.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.cards.cost_curve import FEWEST_PLAIN, CostCurve, deck_of, powers_of
from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.stages import LOOKS
from analysis.experiments.study import Study, remembered
from analysis.measures.duels import duel_gap
from analysis.measures.strategies import mean_score
from analysis.measures.usage import restaurant_taken
from sims.rules.limits import MAX_MONEY, MAX_RESTAURANT_KINDS, MAX_RESTAURANTS
from sims.rules.schema import Restaurant
from sims.runs.plan import Intervention, Plan

_PRIVATE = ("duel:first", "duel:second")  # the two copies' keys. Each is labelled with the card that it stands for
_ROUGH_INCOME = 0.1  # of the mean score: the worth of an income, until it has been measured
_LEAST_INCOME = 1.0  # an income that seems to be worth less counts as this much
_INCOME = "income"
_TRUST_IN_PRINT = 0.1  # beside a duel
_MOST_YARDSTICK_DEALS = 1500  # enough to tell a worth to within two points


def _arm(
    name: str, design: Design, curve: CostCurve, sides: list[tuple[str, Restaurant]], count: int, deals: int
) -> Arm:
    """Makes the arm for one duel. Each side is the name of a card, and the numbers to play it with."""
    restaurants = _with_room_for_two(curve.supply())
    for key, (label, card) in zip(_PRIVATE, sides):
        restaurants[key] = card.model_copy(update={"copies": 1, "label": label})
    ruleset = design.ruleset.model_copy(update={"restaurants": restaurants})
    plan = Plan.of_lineups(ruleset, [[design.reference] * count], design.seed, Intervention(duel=_PRIVATE))
    return replace(Arm.at_table(name, plan, count, 2 * deals), most_games=2 * design.games_in_looks(16))


def _with_room_for_two(supply: dict[str, Restaurant]) -> dict[str, Restaurant]:
    """Trims a deck so that the two private copies fit within the engine's limits."""
    kept = dict(list(supply.items())[: MAX_RESTAURANT_KINDS - 2])
    while sum(card.copies for card in kept.values()) > MAX_RESTAURANTS - 2:
        commonest = max(kept, key=lambda name: kept[name].copies)
        kept[commonest] = kept[commonest].model_copy(update={"copies": kept[commonest].copies - 1})
    return kept


def _yardstick_arms(experimenter: Experimenter) -> Iterator[Arm]:
    """At the largest table, a card duels itself: with and without one more income, or with and without a power."""
    design = experimenter.design
    count = max(design.counts)
    deals = min(design.games_in_looks(2), _MOST_YARDSTICK_DEALS)
    income = max(_ROUGH_INCOME * _mean_scores(experimenter.study)[count], _LEAST_INCOME)
    rough = CostCurve(design.ruleset, income, unopened=_unopened(experimenter.study))

    opened = [name for name in rough.deck if name not in rough.unopened]
    middle = str(rough.middle_card(opened or list(rough.deck)))
    plain = rough.as_peer(middle)
    richer = plain.model_copy(update={"income": min(plain.income + 1, MAX_MONEY)})
    yield _arm(_INCOME, design, rough, [(middle, richer), (middle, plain)], count, deals)

    without_powers = [card for card in rough.deck.values() if not powers_of(card)]
    is_every_power_needed = len(without_powers) < FEWEST_PLAIN
    for name, card in rough.deck.items():
        if not (is_every_power_needed or design.tests("restaurant", name)):
            continue
        for power in powers_of(card):
            without = card.model_copy(update={power: None})
            yield _arm(f"{power}/{name}", design, rough, [(name, card), (name, without)], count, deals)


def _duel_arms(experimenter: Experimenter, curve: CostCurve) -> Iterator[Arm]:
    """Yields a duel at each table size for each restaurant that is to be tested and has a peer."""
    design = experimenter.design
    for name, card in curve.deck.items():
        if not design.tests("restaurant", name):
            continue
        peer = curve.peer_of(name)
        if not peer:
            continue

        # A peer of another cost is never raised to the curve, which in a small deck may follow the faulty card.
        is_as_dear = len(curve.deck[peer].cost) == len(card.cost)
        rival = curve.as_peer(peer) if is_as_dear else curve.supply()[peer]
        # In this order, two cards that are each other's peers share their games.
        sides = sorted([(name, card), (peer, rival)], key=lambda side: side[0])
        for count in design.counts:
            yield _arm(name, design, curve, sides, count, design.first_look)


def _play_duels(experimenter: Experimenter) -> None:
    design = experimenter.design
    if any(design.tests("restaurant", name) for name in deck_of(design.ruleset)):
        experimenter.play("The cost curve", {YARDSTICKS: list(_yardstick_arms(experimenter))})
        curve = cost_curve(experimenter.study)
        if curve:
            experimenter.play("Duels", {DUELS: list(_duel_arms(experimenter, curve))})


YARDSTICKS = Experiment("yardsticks")
DUELS = Experiment("duels", follow_up=_play_duels)


def income_and_power_worths(study: Study) -> list[Figures]:
    """Measures what an income and each card's powers are worth, in points."""
    tables = []
    for name, arm in YARDSTICKS.arms(study).items():
        power, _, rest = name.partition("/")  # the name is `POWER/CARD/4p`, or `income/4p`
        restaurant = rest.rpartition("/")[0]
        tables.append(arm.mean(duel_gap).assign(power=power, restaurant=restaurant))
    if not tables:
        return []
    table = pd.concat(tables, ignore_index=True)
    is_income = table["power"] == _INCOME
    return [
        Figures("income_in_points", "gain", (), table[is_income], "experiment", play="strong"),
        Figures("power_in_points", "gain", ("power", "restaurant"), table[~is_income], "experiment", play="strong"),
    ]


def cost_curve(study: Study) -> CostCurve | None:
    figures = income_and_power_worths(study)
    if not figures:
        return None
    income, powers = figures
    power_worths = {(row.restaurant, row.power): row.estimate for row in powers.table.itertuples()}
    income_worth = max(income.table["estimate"].item(), _LEAST_INCOME)
    return CostCurve(study.ruleset, income_worth, power_worths, _unopened(study))


def curve_by_duels(study: Study) -> CostCurve | None:
    """Returns the cost curve with its cards moved as little as makes it agree with the duels, which are played.

    It is a least-squares fit to the largest table's duels.
    """
    curve = cost_curve(study)
    figures = restaurant_gaps(study)
    if not curve or not figures:
        return curve
    names = list(curve.deck)
    own = np.eye(len(names))
    equations = list(_TRUST_IN_PRINT * own)
    sides = [_TRUST_IN_PRINT * curve.printed_worth(name) for name in names]
    table = figures[0].table
    for duel in table[table["players"] == table["players"].max()].itertuples():
        # A dearer card has to give more just to draw its duel.
        cost = len(curve.deck[duel.restaurant].cost)
        gap = duel.estimate + curve.usual_worth(cost) - curve.usual_worth(duel.peer_cost)
        if curve.is_ordinary(duel.peer):
            equations.append(own[names.index(duel.restaurant)] - own[names.index(duel.peer)])
            sides.append(gap)
        else:  # a stand-in played in its place
            equations.append(own[names.index(duel.restaurant)])
            sides.append(gap + duel.peer_points + curve.income_worth * duel.peer_income)
    # A card that lies off the curve gives way, so that it does not drag its ordinary peer along.
    for place, name in enumerate(names):
        if not curve.is_ordinary(name):
            equations[place] = equations[place] / 10
            sides[place] /= 10
    worths = np.linalg.lstsq(np.array(equations), np.array(sides))[0]
    return replace(curve, measured=dict(zip(names, worths.tolist())))


@remembered
def restaurant_gaps(study: Study) -> list[Figures]:
    """Judges each card's gap over its peer, and notes the peer's name and the numbers that it was played with.

    A gap below 0 may be the peer's fault. It counts against a card only if that lies below the cost curve too. A card
    that has to duel one of another cost or row is allowed more, and also whatever it lacks of the curve.
    """
    curve = cost_curve(study)
    if not curve:
        return []
    arms = DUELS.arms(study)
    if not arms:
        return []

    tolerances = study.tolerances
    scores = _mean_scores(study)
    rows = []
    for arm_name, arm in arms.items():
        name = arm_name.rpartition("/")[0]
        (row,) = arm.mean(duel_gap).to_dict("records")
        first = arm.run.ruleset.restaurants[_PRIVATE[0]]
        second = arm.run.ruleset.restaurants[_PRIVATE[1]]
        peer = second if first.label == name else first
        if peer is first:
            row |= {"estimate": -row["estimate"], "low": -row["high"], "high": -row["low"]}

        is_alike = len(first.cost) == len(second.cost) and first.row == second.row
        is_printed = curve.is_ordinary(str(peer.label))
        lacking = max(-curve.excess(name), 0)
        most = tolerances.peer
        least = -most if is_alike and is_printed and lacking > most else -np.inf
        if not is_alike:
            most = max(most, tolerances.no_peer * scores[row["players"]]) + lacking

        about_peer = {
            "peer": peer.label,
            "peer_cost": len(peer.cost),
            "peer_points": peer.points,
            "peer_income": peer.income,
        }
        rows.append(row | {"restaurant": name, "floor": least, "ceiling": most, "has_peer": is_alike} | about_peer)

    table = pd.DataFrame(rows).sort_values("players", kind="stable", ignore_index=True)
    band = Band(table["floor"], table["ceiling"], tolerances.peer, 0.0)
    table = with_verdicts(table, "gain", band, looks=LOOKS)
    return [Figures("restaurant_gap", "gain", ("restaurant",), table, "experiment", kind="restaurant", play="strong")]


def _unopened(study: Study) -> frozenset[str]:
    taken = study.reference.mean(restaurant_taken).groupby("restaurant")["estimate"].max()
    return frozenset(taken.index[taken < study.tolerances.dead])


def _mean_scores(study: Study) -> dict[int, float]:
    return dict(study.reference.mean(mean_score).set_index("players")["estimate"])
