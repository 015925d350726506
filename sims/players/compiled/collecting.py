"""Which restaurants a player wants, and so what each card is worth to it."""

from typing import Annotated

from sims.engine.hands import Matching, unfilled
from sims.engine.pigeons import most_stood_in
from sims.engine.restaurants import allowed_kinds
from sims.engine.rulebook import (
    AT_CORNERS,
    KINDS_OWNED,
    MONEY,
    NEIGHBOURS,
    NO_TILE,
    ON_ONE_SIDE,
    OWN_NEIGHBOURS,
    RESOURCE_KINDS,
    RESTAURANTS,
    SERVED,
    SIDES_TAKEN,
    Rules,
)
from sims.engine.state import NOTHING, GameState
from sims.engine.terraces import buildable_restaurants, next_price, plain_cells
from sims.native.bits import members, popcount
from sims.native.compiler import inlined, kernel, rare
from sims.native.lowering import clear, local
from sims.native.structs import Array, Struct
from sims.players.compiled.ending import lead_at_the_end, may_hasten_end
from sims.players.compiled.growth import added_by_opening
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.powers import likely_points, worth_of_powers
from sims.players.compiled.priorities import Priorities, soft_sign
from sims.players.compiled.weights import Weights
from sims.rules import limits

_CLOSING_OPENINGS = 3
_RAISED_BY_OPENING = (
    1 << KINDS_OWNED | 1 << ON_ONE_SIDE | 1 << SERVED | 1 << SIDES_TAKEN
    | 1 << NEIGHBOURS | 1 << OWN_NEIGHBOURS | 1 << AT_CORNERS
)  # fmt: skip


class Wish(Struct):
    """For one kind of restaurant."""

    worth: float  # of opening it
    power_points: float  # that its powers are likely to give
    appeal: float  # that worth, less the longer it takes to pay for
    gain: float  # from one more of its cards
    missing: int
    empty: int  # the slots that the hand leaves unfilled
    wanted: int  # the slots where a new card would help
    wilds: int  # the wild cards that it counts on
    # Only the expert works these out.
    draws: float  # that it takes to pay for
    hope: float  # the share of its worth that is left after so many


class CardWorths(Struct):
    of: Annotated[Array[float], RESOURCE_KINDS]


class Wishlist(Struct):
    kinds: int  # those that the player may open, and can hope to pay for
    overdue: int  # those that a committed player opens at once, since better ones are barred until it has
    rows_with_room: int
    on_sale: int  # the slots that a card in the market fills
    stood_in: int  # the ingredients that a pigeon in hand stands in for
    of: Annotated[Array[Wish], limits.MAX_RESTAURANT_KINDS]


@kernel
def rows_with_room(rules: Rules, game: GameState) -> int:
    rows, buildable = 0, buildable_restaurants(rules, game, game.seats[game.seat])
    for row in members((1 << rules.row_count) - 1):
        for restaurant in members(game.of_row[row] & buildable):
            if plain_cells(game, restaurant):
                rows |= 1 << row
                break
    return rows


@kernel
def _worth_of_a_point(w: Weights, priorities: Priorities) -> float:
    return 1 + (w.restaurant_points - 1) * priorities.future


@kernel
def _worth(rules: Rules, game: GameState, w: Weights, priorities: Priorities, kind: int, open_rows: int) -> float:
    printed = rules.kinds[kind]
    worth = w.opening + w.opening_early * priorities.future
    worth += printed.points * _worth_of_a_point(w, priorities)
    worth += priorities.income_worth * printed.income
    price = next_price(rules, game.seats[game.seat], printed.row)
    if not (open_rows | game.seats[game.seat].bans.rows) >> printed.row & 1 and price != NO_TILE:
        worth += (w.new_row + w.cheap_row / max(price, 1)) * priorities.future
    return worth + priorities.count_pull[RESTAURANTS] + priorities.opening_pull[printed.row]


@rare
def _add_powers_and_counts(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, wishlist: Wishlist, kinds: int
) -> None:
    for kind in members(kinds):
        wish = wishlist.of[kind]
        wish.power_points = likely_points(rules, game, priorities, kind)
        wish.worth += wish.power_points * _worth_of_a_point(w, priorities)
        wish.worth += worth_of_powers(rules, lookups, game, w, priorities, kind, popcount(rules.kinds[kind].cost))
        for counted in members(_RAISED_BY_OPENING):
            if priorities.count_pull[counted]:
                wish.worth += priorities.count_pull[counted] * added_by_opening(rules, game, counted, kind)


@rare
def _within_its_hand(rules: Rules, lookups: Lookups, game: GameState, kinds: int, stood_in: int) -> int:
    """Those that a player can pay for, once a power has changed its hand limit."""
    limit = game.seats[game.seat].hand_limit
    payable = 0
    for kind in members(
        kinds & lookups.payable_with[min(stood_in + max(limit - rules.hand_limit, 0), limits.MAX_COST)]
    ):
        payable |= (popcount(rules.kinds[kind].cost) <= limit + stood_in) << kind
    return payable


@rare
def _bear_commitment(wishlist: Wishlist, barred: int) -> None:
    """The restaurant that a player must open first is worth as much as the best of those that it unlocks."""
    unlocked = 0.0
    for kind in members(barred):
        unlocked = max(unlocked, wishlist.of[kind].worth)
    for kind in members(wishlist.kinds):
        if wishlist.of[kind].worth < unlocked:
            wishlist.of[kind].worth = unlocked
            wishlist.overdue |= 1 << kind


@kernel
def _without_the_rarest(w: Weights, empty: int, on_sale: int, stood_in: int) -> int:
    """The slots that are still empty once a pigeon stands in for those that are hardest to fill."""
    for _ in range(min(stood_in, popcount(empty))):
        rarest = 0
        least = 2.0
        for slot in members(empty):
            odds = w.hopefulness.by_slot[slot][1 + (on_sale >> slot & 1)]
            if odds < least:
                rarest = slot
                least = odds
        empty ^= 1 << rarest
    return empty


@inlined
def _odds_of_filling(w: Weights, wishlist: Wishlist, cost: int, empty: int) -> float:
    on_sale = wishlist.on_sale
    if wishlist.stood_in:
        empty = _without_the_rarest(w, empty, on_sale, wishlist.stood_in)
    odds = 1.0
    for slot in members(cost):  # the same slots each time, so that the processor foresees the loop
        odds *= w.hopefulness.by_slot[slot][(empty >> slot & 1) << (on_sale >> slot & 1)]
    return odds


@inlined
def _size_up(rules: Rules, game: GameState, w: Weights, priorities: Priorities, wishlist: Wishlist, kind: int) -> None:
    hand = game.seats[game.seat].hand
    cost = rules.kinds[kind].cost
    wish = wishlist.of[kind]
    matching = local(Matching)
    empty = unfilled(rules, hand, cost, matching)
    wanted = empty
    wilds = 0
    for slot in members(cost & ~hand.slots & ~empty):
        wilds |= 1 << matching.filled_by[slot]
        wanted |= (rules.pays_for[matching.filled_by[slot]] & empty != 0) << slot
    wish.empty = empty
    wish.wanted = wanted
    wish.wilds = wilds
    wish.missing = max(popcount(empty) - wishlist.stood_in, 0)

    wish.appeal = max(wish.worth, 0.5) * _odds_of_filling(w, wishlist, cost, empty)
    wish.appeal *= w.hopefulness.as_last_copy[wish.missing * (game.supply[kind] == 1)]
    draws_left = rules.actions_per_turn * priorities.turns + game.actions_left - 1 + game.draws_due
    if wish.missing > draws_left:
        wish.appeal *= 0.3 * (game.round < game.last_round)


@kernel
def make_wishlist(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, wishlist: Wishlist
) -> None:
    """What each restaurant on offer is worth, whatever the hand. `match_hand` finishes it."""
    offered = game.on_offer & ~game.seats[game.seat].bans.restaurants
    wishlist.rows_with_room = rows_with_room(rules, game)
    closing, to_open = 0.0, rules.end_restaurants - game.opened
    if to_open <= _CLOSING_OPENINGS and may_hasten_end(rules, game):
        closing = (
            w.closing * soft_sign(lead_at_the_end(rules, lookups, game, priorities, 1) - w.lead_needed, 8.0) / to_open
        )
    for kind in members(offered):
        wishlist.of[kind].worth = _worth(rules, game, w, priorities, kind, wishlist.rows_with_room) + closing
    if rules.kinds_with_powers or priorities.counts_pulled & _RAISED_BY_OPENING:
        _add_powers_and_counts(rules, lookups, game, w, priorities, wishlist, offered)

    stood_in = most_stood_in(rules, game.seats[game.seat])
    payable = offered & lookups.payable_with[min(stood_in, limits.MAX_COST)]
    if game.seats[game.seat].hand_limit != rules.hand_limit:
        payable = _within_its_hand(rules, lookups, game, offered, stood_in)
    wishlist.kinds = payable & allowed_kinds(game)
    wishlist.overdue = 0
    if wishlist.kinds != payable:
        _bear_commitment(wishlist, payable & ~wishlist.kinds)


@kernel
def match_hand(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, wishlist: Wishlist
) -> None:
    wishlist.on_sale = 0
    for place in members((1 << game.market_size) - 1):  # LLVM would turn a range into slow vectors
        wishlist.on_sale |= rules.pays_for[game.market[place]]
    wishlist.stood_in = most_stood_in(rules, game.seats[game.seat])
    best = 1e-9
    for kind in members(wishlist.kinds):
        _size_up(rules, game, w, priorities, wishlist, kind)
        best = max(best, wishlist.of[kind].appeal)
    for kind in members(wishlist.kinds):
        wish = wishlist.of[kind]
        urge = (0.2, w.last_card, 1.0)[min(wish.missing, 2)] * w.collecting
        wish.gain = urge * wish.appeal * (w.breadth * wish.appeal * (1 / best), 1.0)[int(wish.appeal == best)]


@kernel
def _worth_of_coin(w: Weights, priorities: Priorities) -> float:
    kept = 0.5 * priorities.count_pull[MONEY] * (1 - priorities.future)
    return w.coin_card + w.early_coin * priorities.future + kept


@kernel
def _worth_to_spare(rules: Rules, lookups: Lookups, w: Weights, priorities: Priorities, card: int) -> float:
    return (w.spare_card * lookups.card_use[card] + w.wild_card * (rules.wild_cards >> card & 1)) * priorities.future


@kernel
def weigh_cards(
    rules: Rules, lookups: Lookups, w: Weights, priorities: Priorities, wishlist: Wishlist, worths: CardWorths
) -> None:
    """What one more of each card is worth. The cards are the inner loop, so that it runs in vectors."""
    gains = local(CardWorths).of
    clear(gains)
    for kind in members(wishlist.kinds):
        gain, wanted = wishlist.of[kind].gain, wishlist.of[kind].wanted
        for card in range(RESOURCE_KINDS):
            gains[card] += gain if wanted & rules.pays_for[card] else 0.0
    for card in range(RESOURCE_KINDS):
        scarce = 1 + w.scarcity * lookups.card_rarity[card]
        worths.of[card] = gains[card] * scarce + _worth_to_spare(rules, lookups, w, priorities, card)
    if rules.coin != NOTHING:
        worths.of[rules.coin] = _worth_of_coin(w, priorities)  # it pays for no restaurant


@kernel
def worth_of_deck(rules: Rules, game: GameState, w: Weights, worths: CardWorths) -> float:
    """The mean over the cards that the player cannot see."""
    hand, total, cards = game.seats[game.seat].hand, 0.0, 0
    for card in range(rules.resource_kinds):
        copies = rules.resource_deck.copies[card] - game.discards[card] - hand.count[card]
        total, cards = total + copies * worths.of[card], cards + copies
    for place in members((1 << game.market_size) - 1):
        total, cards = total - worths.of[game.market[place]], cards - 1
    return total / max(cards, 1) + w.deck


@kernel
def loss_of_card(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, wishlist: Wishlist, card: int
) -> float:
    copies, loss = game.seats[game.seat].hand.count[card], 0.0
    for kind in members(wishlist.kinds):
        if rules.wild_cards >> card & 1:
            needed = wishlist.of[kind].wilds >> card & 1 != 0
        else:
            needed = popcount(rules.kinds[kind].cost & rules.pays_for[card]) >= copies
        loss += wishlist.of[kind].appeal * wishlist.of[kind].appeal * needed
    alone = (
        _worth_of_coin(w, priorities) if card == rules.coin else _worth_to_spare(rules, lookups, w, priorities, card)
    )
    # Squared appeals make the favourite restaurant count for far more than the others.
    return 0.3 * loss**0.5 * (1 + w.scarcity * lookups.card_rarity[card]) + alone
