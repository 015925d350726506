"""Which restaurants a player wants, and so what each card is worth to it."""

from typing import Annotated

from sims.engine.hands import Matching, unfilled
from sims.engine.hidden import unseen_resources
from sims.engine.pigeons import can_play
from sims.engine.restaurants import allowed_kinds
from sims.engine.rulebook import INGREDIENT, MOST_MONEY, MOST_RESTAURANTS, Rules
from sims.engine.state import NOTHING, Game
from sims.engine.terraces import NO_TILE, buildable_restaurants, next_price, plain_cells, row_of
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Struct
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities, lead_at_the_end, soft_sign
from sims.players.compiled.weights import Weights
from sims.rules import limits

_CARDS_PER_TURN = 2.0
_CLOSING_OPENINGS = 3


class Wish(Struct):
    """For one kind of restaurant."""

    worth: float  # of opening it
    appeal: float  # that worth, less for each card missing
    gain: float  # from one more of its cards
    missing: int
    wanted: int  # the slots where a new card would help
    wilds: int  # the wild cards that it counts on


class Wishlist(Struct):
    kinds: int
    rows_with_room: int
    fewest_missing: int
    of: Annotated[Array[Wish], limits.MAX_RESTAURANT_KINDS]


@kernel
def _rows_with_room(rules: Rules, game: Game) -> int:
    rows = 0
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat])):
        rows |= bool(plain_cells(game, restaurant)) << row_of(rules, game, restaurant)
    return rows


@kernel
def _worth(rules: Rules, game: Game, w: Weights, priorities: Priorities, kind: int, rows_with_room: int) -> float:
    printed = rules.kinds[kind]
    worth = w.opening + w.opening_early * priorities.future
    worth += printed.points * (1 + (w.restaurant_points - 1) * priorities.future)
    worth += priorities.income_worth * printed.income
    price = next_price(rules, game.seats[game.seat], printed.row)
    if not (rows_with_room | game.seats[game.seat].bans.rows) >> printed.row & 1 and price != NO_TILE:
        worth += (w.new_row + w.cheap_row / max(price, 1)) * priorities.future
    return worth + priorities.majority_pull[MOST_RESTAURANTS]


@kernel
def _size_up(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, cost: int, on_sale: int, wish: Wish
) -> None:
    seat, matching = game.seats[game.seat], local(Matching)
    empty = unfilled(rules, seat.hand, cost, matching)
    wanted, wilds = empty, 0
    for slot in members(cost & ~seat.hand.slots & ~empty):
        wilds |= 1 << matching.filled_by[slot]
        wanted |= (rules.pays_for[matching.filled_by[slot]] & empty != 0) << slot
    odds, patience = 1.0, min(max(w.patience, 0.1), 0.95)
    for slot in members(empty):
        ease = patience * (1 - w.scarcity * lookups.slot_rarity[slot]) + w.market * (on_sale >> slot & 1)
        odds *= min(max(ease, 0.05), 0.97)
    missing = popcount(empty)
    if missing and can_play(seat, INGREDIENT):
        odds, missing = odds / patience, missing - 1
    if missing > _CARDS_PER_TURN * priorities.turns + game.actions_left - 1 + game.draws_due:
        odds *= 0.3
    wish.appeal = max(wish.worth, 0.5) * odds
    wish.missing, wish.wanted, wish.wilds = missing, wanted, wilds


@kernel
def make_wishlist(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, wishlist: Wishlist
) -> None:
    wishlist.kinds = allowed_kinds(game)
    wishlist.rows_with_room = _rows_with_room(rules, game)
    on_sale = 0
    for place in range(game.market_size):
        on_sale |= rules.pays_for[game.market[place]]
    best, closing, to_open = 0.0, 0.0, rules.end_restaurants - game.opened
    if game.end_reason == NOTHING and to_open <= _CLOSING_OPENINGS:
        closing = w.closing * soft_sign(lead_at_the_end(rules, lookups, game, 1) - w.lead_needed, 8.0) / to_open
    wishlist.fewest_missing = limits.MAX_COST
    for kind in members(wishlist.kinds):
        wish = wishlist.of[kind]
        wish.worth = _worth(rules, game, w, priorities, kind, wishlist.rows_with_room) + closing
        _size_up(rules, lookups, game, w, priorities, rules.kinds[kind].cost, on_sale, wish)
        if game.supply[kind] == 1:
            wish.appeal /= 1 + abs(w.last_copy) * wish.missing
        best = max(best, wish.appeal)
        wishlist.fewest_missing = min(wishlist.fewest_missing, wish.missing)
    for kind in members(wishlist.kinds):
        wish = wishlist.of[kind]
        urge = (0.2, w.last_card, 1.0)[min(wish.missing, 2)] * w.collecting
        wish.gain = urge * wish.appeal * (1.0 if wish.appeal == best else w.breadth * wish.appeal / best)


@kernel
def _worth_alone(rules: Rules, lookups: Lookups, w: Weights, priorities: Priorities, card: int) -> float:
    if card == rules.coin:
        return (
            w.coin_card
            + w.early_coin * priorities.future
            + 0.5 * priorities.majority_pull[MOST_MONEY] * (1 - priorities.future)
        )
    return (w.spare_card * lookups.card_use[card] + w.wild_card * (rules.wild_cards >> card & 1)) * priorities.future


@kernel
def worth_of_card(
    rules: Rules, lookups: Lookups, w: Weights, priorities: Priorities, wishlist: Wishlist, card: int
) -> float:
    gain = 0.0
    for kind in members(wishlist.kinds):
        gain += wishlist.of[kind].gain * (wishlist.of[kind].wanted & rules.pays_for[card] != 0)
    return gain * (1 + w.scarcity * lookups.card_rarity[card]) + _worth_alone(rules, lookups, w, priorities, card)


@kernel
def worth_of_deck(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, wishlist: Wishlist
) -> float:
    total, cards = 0.0, 0
    for card in range(rules.resource_kinds):
        copies = unseen_resources(rules, game, game.seat, card)
        total += copies * worth_of_card(rules, lookups, w, priorities, wishlist, card)
        cards += copies
    return total / max(cards, 1) + w.deck


@kernel
def loss_of_card(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, wishlist: Wishlist, card: int
) -> float:
    copies, loss = game.seats[game.seat].hand.count[card], 0.0
    for kind in members(wishlist.kinds):
        if rules.wild_cards >> card & 1:
            needed = wishlist.of[kind].wilds >> card & 1 != 0
        else:
            needed = popcount(rules.kinds[kind].cost & rules.pays_for[card]) >= copies
        loss += wishlist.of[kind].appeal * wishlist.of[kind].appeal * needed
    # Squared appeals make the favourite restaurant count for far more than the others.
    return 0.3 * loss**0.5 * (1 + w.scarcity * lookups.card_rarity[card]) + _worth_alone(
        rules, lookups, w, priorities, card
    )
