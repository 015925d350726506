"""Which restaurants a player wants, and so what each card is worth to it."""

from typing import Annotated

from sims.engine.hands import Matching, unfilled
from sims.engine.hidden import unseen_resources
from sims.engine.native.bits import members, popcount
from sims.engine.native.compiler import kernel
from sims.engine.native.lowering import local
from sims.engine.native.structs import Array, Struct
from sims.engine.pigeons import can_play
from sims.engine.rulebook import INGREDIENT, MOST_MONEY, MOST_RESTAURANTS, Rules
from sims.engine.state import NOTHING, Game
from sims.engine.terraces import NO_TILE, buildable_restaurants, next_price, plain_cells, row_of
from sims.players.compiled.guide import Guide
from sims.players.compiled.outlook import Outlook, lead_at_the_end, soft_sign
from sims.players.compiled.weights import Weights
from sims.rules import limits

_CARDS_PER_TURN = 2.0
_CLOSING_OPENINGS = 3


class Craving(Struct):
    """For one kind of restaurant."""

    worth: float  # of opening it
    appeal: float  # that worth, less for each card missing
    gain: float  # from one more of its cards
    missing: int
    wanted: int  # the slots where a new card would help
    wilds: int  # the wild cards that it counts on


class Appetite(Struct):
    kinds: int
    rows_with_room: int
    fewest_missing: int
    of: Annotated[Array[Craving], limits.MAX_RESTAURANT_KINDS]


@kernel
def _rows_with_room(rules: Rules, game: Game) -> int:
    rows = 0
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat])):
        rows |= bool(plain_cells(game, restaurant)) << row_of(rules, game, restaurant)
    return rows


@kernel
def _worth(rules: Rules, game: Game, w: Weights, outlook: Outlook, kind: int, rows_with_room: int) -> float:
    printed = rules.kinds[kind]
    worth = w.opening + w.opening_early * outlook.future
    worth += printed.points * (1 + (w.restaurant_points - 1) * outlook.future)
    worth += outlook.income_worth * printed.income
    price = next_price(rules, game.seats[game.seat], printed.row)
    if not rows_with_room >> printed.row & 1 and price != NO_TILE:
        worth += (w.new_row + w.cheap_row / max(price, 1)) * outlook.future
    return worth + outlook.majority_pull[MOST_RESTAURANTS]


@kernel
def _size_up(
    rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, cost: int, on_sale: int, craving: Craving
) -> None:
    seat, matching = game.seats[game.seat], local(Matching)
    empty = unfilled(rules, seat.hand, cost, matching)
    wanted, wilds = empty, 0
    for slot in members(cost & ~seat.hand.slots & ~empty):
        wilds |= 1 << matching.filled_by[slot]
        wanted |= (rules.pays_for[matching.filled_by[slot]] & empty != 0) << slot
    odds, patience = 1.0, min(max(w.patience, 0.1), 0.95)
    for slot in members(empty):
        ease = patience * (1 - w.scarcity * guide.slot_rarity[slot]) + w.market * (on_sale >> slot & 1)
        odds *= min(max(ease, 0.05), 0.97)
    missing = popcount(empty)
    if missing and can_play(seat, INGREDIENT):
        odds, missing = odds / patience, missing - 1
    if missing > _CARDS_PER_TURN * outlook.turns + game.actions_left - 1 + game.draws_due:
        odds *= 0.3
    craving.appeal = max(craving.worth, 0.5) * odds
    craving.missing, craving.wanted, craving.wilds = missing, wanted, wilds


@kernel
def find_appetite(rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, appetite: Appetite) -> None:
    appetite.kinds = game.on_offer & ~game.seats[game.seat].bans.restaurants
    appetite.rows_with_room = _rows_with_room(rules, game)
    on_sale = 0
    for place in range(game.market_size):
        on_sale |= rules.pays_for[game.market[place]]
    best, closing, to_open = 0.0, 0.0, rules.end_restaurants - game.opened
    if game.end_reason == NOTHING and to_open <= _CLOSING_OPENINGS:
        closing = w.closing * soft_sign(lead_at_the_end(rules, guide, game, 1) - w.lead_needed, 8.0) / to_open
    appetite.fewest_missing = limits.MAX_COST
    for kind in members(appetite.kinds):
        craving = appetite.of[kind]
        craving.worth = _worth(rules, game, w, outlook, kind, appetite.rows_with_room) + closing
        _size_up(rules, guide, game, w, outlook, rules.kinds[kind].cost, on_sale, craving)
        if game.supply[kind] == 1:
            craving.appeal /= 1 + abs(w.last_copy) * craving.missing
        best = max(best, craving.appeal)
        appetite.fewest_missing = min(appetite.fewest_missing, craving.missing)
    for kind in members(appetite.kinds):
        craving = appetite.of[kind]
        urge = (0.2, w.last_card, 1.0)[min(craving.missing, 2)] * w.collecting
        craving.gain = urge * craving.appeal * (1.0 if craving.appeal == best else w.breadth * craving.appeal / best)


@kernel
def _worth_alone(rules: Rules, guide: Guide, w: Weights, outlook: Outlook, card: int) -> float:
    if card == rules.coin:
        return (
            w.coin_card + w.early_coin * outlook.future + 0.5 * outlook.majority_pull[MOST_MONEY] * (1 - outlook.future)
        )
    return (w.spare_card * guide.card_use[card] + w.wild_card * (rules.wild_cards >> card & 1)) * outlook.future


@kernel
def worth_of_card(rules: Rules, guide: Guide, w: Weights, outlook: Outlook, appetite: Appetite, card: int) -> float:
    gain = 0.0
    for kind in members(appetite.kinds):
        gain += appetite.of[kind].gain * (appetite.of[kind].wanted & rules.pays_for[card] != 0)
    return gain * (1 + w.scarcity * guide.card_rarity[card]) + _worth_alone(rules, guide, w, outlook, card)


@kernel
def worth_of_deck(rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, appetite: Appetite) -> float:
    total, cards = 0.0, 0
    for card in range(rules.resource_kinds):
        copies = unseen_resources(rules, game, card)
        total += copies * worth_of_card(rules, guide, w, outlook, appetite, card)
        cards += copies
    return total / max(cards, 1) + w.deck


@kernel
def loss_of_card(
    rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, appetite: Appetite, card: int
) -> float:
    copies, loss = game.seats[game.seat].hand.count[card], 0.0
    for kind in members(appetite.kinds):
        if rules.wild_cards >> card & 1:
            needed = appetite.of[kind].wilds >> card & 1 != 0
        else:
            needed = popcount(rules.kinds[kind].cost & rules.pays_for[card]) >= copies
        loss += appetite.of[kind].appeal * appetite.of[kind].appeal * needed
    # Squared appeals make the favourite restaurant count for far more than the others.
    return 0.3 * loss**0.5 * (1 + w.scarcity * guide.card_rarity[card]) + _worth_alone(rules, guide, w, outlook, card)
