"""How a ruleset differs from the boxed one, as the expert's networks are told."""

import numpy as np

from sims.engine.rulebook import (
    LOWEST_SCORE_FIRST,
    ROTATING_START,
    Rules,
)
from sims.native.structs import Struct
from sims.rules.schema import Ruleset


class RulesetTraits(Struct):
    """Each is about 0 for the boxed rules, and 1 or -1 for a large difference."""

    actions: float
    hand_limit: float
    market: float
    one_more_round: float
    lowest_first: float
    rotating: float
    penalty: float
    rows_to_end: float
    majority_points: float
    objective_points: float
    points_per_card: float
    income_per_card: float
    points_per_money: float
    income_per_money: float
    cards: float
    cards_per_restaurant: float


def _doublings(value: float, usual: float) -> float:
    """Softened, so that 0 has an answer, and rounded, so that every processor gives the same."""
    return round(float(np.log2((value + usual / 3) / (usual + usual / 3))), 2)


def read_traits(
    rules: Rules, ruleset: Ruleset, copies: np.ndarray, rates: tuple[float, ...], traits: RulesetTraits
) -> None:
    """`copies` weigh the restaurants. `rates` are the points and the income that a card buys, then that money buys."""
    kinds, objectives = rules.kinds.data[: rules.kind_count], rules.objectives.data[: rules.objective_deck.size]
    traits.actions, traits.hand_limit = rules.actions_per_turn - 2, 2 * _doublings(rules.hand_limit, 7)
    traits.market, traits.one_more_round = (rules.market_size - 4) / 2, rules.rounds_after_end
    traits.lowest_first, traits.rotating = rules.turn_order == LOWEST_SCORE_FIRST, rules.turn_order == ROTATING_START
    traits.penalty, traits.rows_to_end = 2 * (ruleset.rules.objective_penalty - 1), (rules.end_rows - 3) / 2
    traits.majority_points = _doublings(rules.majority_points[0] - rules.majority_points[rules.players - 1], 12)
    traits.objective_points = _doublings(objectives["points"].mean(), 4.3)
    traits.points_per_card, traits.income_per_card = _doublings(rates[0], 1.25), _doublings(rates[1], 0.4)
    traits.points_per_money, traits.income_per_money = _doublings(rates[2], 0.7), _doublings(rates[3], 0.1)
    traits.cards = 2 * _doublings(rules.resource_deck.size, 48)
    mean_cost = np.average(np.bitwise_count(kinds["cost"]), weights=copies)
    traits.cards_per_restaurant = 3 * _doublings(mean_cost, 3.4)
