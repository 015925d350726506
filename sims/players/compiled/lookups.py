"""Lookup tables worked out from the rules before a game: distances, scarce cards, and what lies ahead in each row."""

from functools import lru_cache
from typing import Annotated

import numpy as np

from sims.engine.encoding import regions
from sims.engine.rulebook import (
    EACH_ROW,
    IN_REGIONS,
    NEEDS,
    REGIONS,
    RESOURCE_KINDS,
    ROWS_EMPTIED,
    SHAPE,
    Rules,
)
from sims.native.bitboard import CELLS, STRIDE, Bitboard, packed
from sims.native.lanes import LANES
from sims.native.structs import Array, Int8, Int16, Int32, Struct
from sims.players.compiled.ruleset_traits import RulesetTraits, read_traits
from sims.rules import limits
from sims.rules.schema import Ruleset
from sims.rules.square import Square, grown

UNIT = 64  # closeness and pulls are whole numbers of 1/64
RANGES = 3  # within 0, 2 and 4 steps
PRICE_BANDS = 4
MOST_SPENT = 256
FAR = 20  # money beyond any one build
STEPS_PER_DRAW, HOPE_STEPS = 4, 256
_HOPE_FADE = 0.7 ** (1 / 2.1)  # for each draw: 0.7 for each card that is missing, with the boxed deck
_FADE = 0.72  # closeness kept for each step away
_VIEW_DEPTH = 4
_TILES_AHEAD = 4
_NEVER = 1000.0  # draws
_TURNOVER = 0.75  # with the root of the market's size: the new cards that turn up there between two draws of a player


class Lookups(Struct):
    closeness: Annotated[Array[Annotated[Array[Int8], CELLS]], 2 * REGIONS]  # inside each region, then near each
    within: Annotated[Array[Annotated[Array[Bitboard], RANGES]], REGIONS]
    frontage: Annotated[Array[Bitboard], 4 * limits.MAX_SIDE]  # the paving that a ring cell faces
    frontage_of: Annotated[Array[Int16], CELLS]
    faces: Annotated[Array[Int16], CELLS]  # the cell two steps in from a ring cell
    slot_rarity: Annotated[Array[float], 64]  # 0 for an ingredient of average supply, above for a rare one
    wait_for: Annotated[Array[float], 64]  # the draws that pass before a card for that slot turns up
    # The restaurants that can be paid for at all, by the ingredients that a pigeon stands in for.
    payable_with: Annotated[Array[int], limits.MAX_COST + 1]
    hope_by_draws: Annotated[Array[float], HOPE_STEPS]  # for the expert's features, in parts of a draw
    card_rarity: Annotated[Array[float], RESOURCE_KINDS]
    card_use: Annotated[Array[float], RESOURCE_KINDS]  # the share of restaurants that take it
    income_ahead: Annotated[Array[Annotated[Array[float], limits.MAX_ROW_LENGTH]], limits.MAX_ROWS]
    points_ahead: Annotated[Array[Annotated[Array[float], limits.MAX_ROW_LENGTH]], limits.MAX_ROWS]
    cost_to_empty: Annotated[Array[Annotated[Array[Int16], limits.MAX_ROW_LENGTH + 1]], limits.MAX_ROWS]
    # By row and tiles taken: the money to its next income space, or twice `FAR` if that is far off.
    cost_of_income: Annotated[Array[Annotated[Array[Int16], limits.MAX_ROW_LENGTH + 2]], limits.MAX_ROWS]
    # By row, tiles taken and money: the points that it buys from the row.
    points_for: Annotated[
        Array[Annotated[Array[Annotated[Array[Int16], MOST_SPENT]], limits.MAX_ROW_LENGTH + 1]], limits.MAX_ROWS
    ]
    price_band: Annotated[Array[Int8], limits.MAX_ROWS]  # from the cheapest rows to the dearest
    best_points: Annotated[Array[float], MOST_SPENT]  # that so much money buys from the rows, in a whole game
    no_baskets: Annotated[Array[Int32], 2 * LANES]  # what budgets below 0, then others, buy from no row
    most_income: int  # that a restaurant prints
    row_objectives: int  # the cards that count tiles taken, wherever they stand
    region_objectives: int
    shape_objectives: int
    count_objectives: int
    new_pigeons: int  # those that act as no boxed card does
    objectives_abound: bool  # an added card draws them
    points_per_card: float  # what restaurants give for the cards that they cost
    income_per_card: float
    points_per_money: float  # what tiles give for their price
    income_per_money: float
    height: int  # of the map, with its ring
    hidden_objective: float  # the points of the average one
    hidden_penalty: float  # what a rival's unseen objective is expected to cost it
    traits: RulesetTraits


@lru_cache(maxsize=8)
def _lookups_of_the_square(board: str, ring: int) -> Lookups:
    """This is the slow part, and the hundreds of rulesets in a survey share it."""
    lookups, square = Lookups(), Square(board, ring)
    _measure_distances(lookups, square)
    _look_from_the_ring(lookups, square)
    return lookups


def make_lookups(rules: Rules, ruleset: Ruleset) -> Lookups:
    lookups = _lookups_of_the_square(ruleset.board.map, rules.ring).copy()
    _time_payments(lookups, rules)
    copies = _copies_in_reach(lookups, rules)
    _count_cards(lookups, rules, copies)
    _read_rows(lookups, rules)
    _spend_best(lookups, rules)
    lookups.hidden_objective = rules.objectives.data["points"][: rules.objective_deck.size].mean()
    lookups.hidden_penalty = rules.objectives.data["penalty"][: rules.objective_deck.size].mean()
    kinds = rules.objectives.data["kind"][: rules.objective_deck.size]
    lookups.row_objectives = sum(1 << card for card, kind in enumerate(kinds) if kind in (EACH_ROW, ROWS_EMPTIED))
    lookups.region_objectives = sum(1 << card for card, kind in enumerate(kinds) if kind == IN_REGIONS)
    lookups.shape_objectives = sum(1 << card for card, kind in enumerate(kinds) if kind == SHAPE)
    lookups.count_objectives = sum(1 << card for card, kind in enumerate(kinds) if kind == NEEDS)
    cards = enumerate(ruleset.pigeon_cards.values())
    lookups.new_pigeons = sum(1 << pigeon for pigeon, card in cards if not card.acts_as_boxed)
    givers = [card.effects for card in ruleset.pigeon_cards.values() if card.copies and not card.acts_as_boxed]
    givers += [power.effects for card in ruleset.restaurants.values() for power in card.all_powers]
    lookups.objectives_abound = any(each.get("objectives") for each in givers)
    _find_rates(lookups, rules, copies)
    rates = (lookups.points_per_card, lookups.income_per_card, lookups.points_per_money, lookups.income_per_money)
    read_traits(rules, ruleset, copies, rates, lookups.traits)
    lookups.no_baskets.fill([-(1 << 30)] * LANES)
    lookups.most_income = rules.kinds.data["income"].max(initial=0)
    return lookups


def _slots_filled(rules: Rules) -> np.ndarray:
    """By resource card and slot: 1 where the card pays for the slot."""
    return rules.pays_for.data[: rules.resource_kinds, None] >> np.arange(63) & 1


def _time_payments(lookups: Lookups, rules: Rules) -> None:
    fills = _slots_filled(rules)
    supply = rules.resource_deck.copies.data[: rules.resource_kinds].astype(np.int64) @ fills
    for slot in range(1, len(supply)):
        if np.array_equal(fills[:, slot], fills[:, slot - 1]):
            supply[slot] = max(supply[slot - 1] - 1, 0)  # a second potato is one of those that the first leaves
    seen_per_draw = 1 + _TURNOVER * np.sqrt(rules.market_size)
    turns_up = 1 - (1 - supply / max(rules.resource_deck.size, 1)) ** seen_per_draw
    waits = 1 / np.maximum(turns_up, 1 / _NEVER) - 1
    lookups.wait_for.fill(waits.round(3))  # rounded, so that every processor gives the same
    lookups.hope_by_draws.fill((_HOPE_FADE ** (np.arange(HOPE_STEPS) / STEPS_PER_DRAW)).round(6))

    unsupplied = sum(1 << slot for slot in np.flatnonzero(supply == 0).tolist())
    for kind in range(rules.kind_count):
        cost = rules.kinds[kind].cost
        stand_ins_needed = max(cost.bit_count() - rules.hand_limit, (cost & unsupplied).bit_count())
        lookups.payable_with.data[stand_ins_needed:] |= 1 << kind


def _copies_in_reach(lookups: Lookups, rules: Rules) -> np.ndarray:
    """The copies of each restaurant, leaving out those that only a pigeon can pay for, unless all are such."""
    copies = rules.kinds.data["copies"][: rules.kind_count].astype(float)
    in_reach = copies * (lookups.payable_with[0] >> np.arange(len(copies)) & 1)
    return in_reach if in_reach.any() else copies


def _find_rates(lookups: Lookups, rules: Rules, copies: np.ndarray) -> None:
    kinds = rules.kinds.data[: rules.kind_count]
    cards = np.bitwise_count(kinds["cost"])
    lookups.points_per_card, lookups.income_per_card = (
        copies @ kinds[key].clip(0) / (copies @ cards) for key in ("points", "income")
    )
    bought = [(row, (row.length + 1) // 2) for row in rules.rows if row.length]  # few players get further along a row
    money = max(sum(int(row.price.data[:tiles].sum()) for row, tiles in bought), 1)
    lookups.points_per_money = sum(row.score[tiles] for row, tiles in bought) / money
    lookups.income_per_money = sum(int(row.gives_income.data[:tiles].sum()) for row, tiles in bought) / money


def _measure_distances(lookups: Lookups, square: Square) -> None:
    paving = square.paving
    height, width = paving.shape
    lookups.height = height
    closeness = lookups.closeness.data.reshape(-1, STRIDE, STRIDE)[:, :height, :width]
    for index, reached in enumerate(regions(square)):
        closeness[index, reached] = UNIT
        for steps in range(14):
            near = closeness[REGIONS + index]
            near[reached & (near == 0)] = round(UNIT * _FADE**steps)
            if steps in range(0, 2 * RANGES, 2):
                lookups.within[index][steps // 2] = packed(reached)
            reached = grown(reached) & paving


def _look_from_the_ring(lookups: Lookups, square: Square) -> None:
    paving, across = square.paving, square.ring_across
    ys, xs = np.indices(paving.shape)
    for index, (y, x) in enumerate(np.argwhere(across | square.ring_down).tolist()):
        dx, dy = (0, 1 if y == square.inset else -1) if across[y, x] else (1 if x == square.inset else -1, 0)
        depth, aside = (xs - x) * dx + (ys - y) * dy, abs((xs - x) * dy + (ys - y) * dx)
        lookups.frontage[index] = packed(paving & (depth <= _VIEW_DEPTH) & (aside <= 2))
        lookups.frontage_of[y * STRIDE + x] = index
        lookups.faces[y * STRIDE + x] = (y + 2 * dy) * STRIDE + x + 2 * dx


def _count_cards(lookups: Lookups, rules: Rules, copies: np.ndarray) -> None:
    cards, kinds = rules.resource_kinds, rules.kinds.data[: rules.kind_count]
    pays_for = rules.pays_for.data[:cards]
    fills = _slots_filled(rules)
    supply = rules.resource_deck.copies.data[:cards].astype(np.int64) @ fills
    rarity = np.clip(1 - supply / max(supply.sum() / max(np.count_nonzero(supply), 1), 1), -1, 1)
    lookups.slot_rarity.fill(rarity)
    lookups.card_rarity.fill(np.where(fills, rarity, -1).max(axis=1))
    lookups.card_use.fill((pays_for[:, None] & kinds["cost"] != 0) @ copies / copies.sum())


def _spend_best(lookups: Lookups, rules: Rules) -> None:
    best = np.zeros(MOST_SPENT)
    for row in rules.rows:
        before = best.copy()
        for tiles, cost in enumerate(np.cumsum(row.price.data[: row.length]).tolist(), 1):
            best[cost:] = np.maximum(best[cost:], before[: max(MOST_SPENT - cost, 0)] + row.score[tiles])
    lookups.best_points.fill(best)


def _read_rows(lookups: Lookups, rules: Rules) -> None:
    prices = [row.price.data[: row.length].mean() for row in rules.rows if row.length]
    lookups.price_band.fill(np.argsort(np.argsort(prices, kind="stable")) * PRICE_BANDS // len(prices))
    for index in range(rules.row_count):
        row = rules.rows[index]
        price, incomes = row.price.data[: row.length], row.gives_income.data[: row.length]
        surplus = np.diff(row.score.data[: row.length + 1]) - price
        lookups.cost_to_empty[index].fill(np.cumsum(price[::-1])[::-1])
        spent, scores = np.cumsum([0, *price]), row.score.data[: row.length + 1]
        lookups.cost_of_income[index].data[:] = 2 * FAR
        for taken in range(row.length + 1):
            reached = np.searchsorted(spent, spent[taken] + np.arange(MOST_SPENT), "right") - 1
            lookups.points_for[index][taken].fill((scores[reached] - scores[taken]).clip(-32768, 32767))
            spaces = taken + np.flatnonzero(incomes[taken:])
            if len(spaces) and spent[spaces[0]] - spent[taken] < FAR:
                lookups.cost_of_income[index][taken] = spent[spaces[0] + 1] - spent[taken]
        for taken in range(row.length - 1):
            # A tile gets a share of the good that lies a few spaces on.
            ahead = slice(taken + 1, taken + 1 + _TILES_AHEAD)
            tiles = np.arange(2, 2 + len(price[ahead]))
            lookups.income_ahead[index][taken] = (np.cumsum(incomes[ahead]) / tiles).max()
            lookups.points_ahead[index][taken] = (np.cumsum(surplus[ahead]) / tiles).max()
