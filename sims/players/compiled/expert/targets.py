"""The restaurants that a seat is collecting for: what each prints, how far off it is, and who else is after it."""

from typing import Annotated

from sims.engine.hands import add_cards
from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, GameState, Hand
from sims.native.bits import lowest, members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Struct
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.expert.paying import draws_to_fill, hope_after
from sims.players.compiled.lookups import Lookups
from sims.rules.limits import MAX_PLAYERS, MAX_RESTAURANT_KINDS

_WORTH = 15.0  # points in one unit of a feature
_HELP_OF_A_HIDDEN_CARD = 0.15  # the share of what a cost lacks that an unseen card in a rival's hand fills


class Target(Struct):
    """One kind of restaurant, as a seat sees it. Each feature is of about size 1."""

    hope: float
    promise: float  # its worth times that hope
    draws: float
    income: float
    points: float
    hoped_income: float
    row_points: float  # that the next ten money buy from its row, if it would open that row up
    spare_room: float  # in a hand that holds its cost
    is_last_copy: float
    rivalry: float  # the rivals' hopes of it, for each copy
    promise_at_risk: float


class Targets(Struct):
    favourite: Target
    second: Target


class Rivals(Struct):
    """What the other seats are after."""

    hopes: Annotated[Array[float], MAX_RESTAURANT_KINDS]  # summed over the rivals
    wanted: Annotated[Array[int], MAX_PLAYERS]  # the slots that each one's favourite restaurant lacks
    promise: Annotated[Array[float], MAX_PLAYERS]  # of that favourite
    readiness: Annotated[Array[float], MAX_PLAYERS]  # each one's best hope of any restaurant


class Shift(Struct):
    """What a card more or less does for the restaurant that it bears on most."""

    hope: float
    promise: float
    best_promise: float  # of all the restaurants
    denies_next: float  # the next rival wants the card
    denies_any: float
    target: Target


@kernel
def _shown_hand(rules: Rules, game: GameState, seat: int, shown: Hand) -> None:
    clear(shown)
    for card in range(rules.resource_kinds):
        if game.seats[seat].shown[card]:
            add_cards(rules, shown, card, game.seats[seat].shown[card])


@kernel
def guess_rivals(rules: Rules, game: GameState, wishlist: Wishlist, rivals: Rivals) -> None:
    """From the size of each rival's hand, and the cards that it was seen to take."""
    shown = local(Hand)
    clear(rivals)
    for seat in members((1 << rules.players) - 1 ^ 1 << game.seat):
        _shown_hand(rules, game, seat, shown)
        held = game.seats[seat].hand.size
        wilds = popcount(shown.held & rules.wild_cards)
        left_to_fill = 1 / (1 + _HELP_OF_A_HIDDEN_CARD * (held - shown.size))
        for kind in members(wishlist.kinds):
            cost = rules.kinds[kind].cost
            lacking = cost & ~shown.slots
            missing = max((popcount(lacking) - wilds) * left_to_fill, popcount(cost) - held, 0.0)
            hope = 1 / (1 + 0.5 * missing * missing)
            promise = hope * wishlist.of[kind].worth / _WORTH
            rivals.hopes[kind] += hope
            rivals.readiness[seat] = max(rivals.readiness[seat], hope)
            if promise > rivals.promise[seat]:
                rivals.promise[seat] = promise
                rivals.wanted[seat] = lacking


@kernel
def read_target(
    rules: Rules, lookups: Lookups, game: GameState, wishlist: Wishlist, rivals: Rivals, kind: int, read: Target
) -> None:
    wish = wishlist.of[kind]
    printed = rules.kinds[kind]
    seat = game.seats[game.seat]
    read.hope = wish.hope
    read.promise = wish.hope * wish.worth / _WORTH
    read.draws = min(wish.draws, 24.0) / 6
    read.income = (printed.income + rules.powers[kind].sure_income) / 2
    read.points = (printed.points + (wish.power_points if rules.powers[kind].size else 0.0)) / 8
    read.hoped_income = wish.hope * read.income
    if not (wishlist.rows_with_room | seat.bans.rows) >> printed.row & 1:
        read.row_points = lookups.points_for[printed.row][seat.taken[printed.row]][10] / 8
    read.spare_room = min(seat.hand_limit - popcount(printed.cost), 3) / 2
    read.is_last_copy = game.supply[kind] == 1
    read.rivalry = rivals.hopes[kind] / game.supply[kind]
    read.promise_at_risk = read.promise * read.rivalry * (wish.draws > 0)


@kernel
def _most_promising(wishlist: Wishlist, kinds: int) -> int:
    best = lowest(kinds)
    for kind in members(kinds):
        if wishlist.of[kind].appeal > wishlist.of[best].appeal:
            best = kind
    return best


@kernel
def read_targets(
    rules: Rules, lookups: Lookups, game: GameState, wishlist: Wishlist, rivals: Rivals, read: Targets
) -> None:
    if not wishlist.kinds:
        return
    favourite = _most_promising(wishlist, wishlist.kinds)
    read_target(rules, lookups, game, wishlist, rivals, favourite, read.favourite)
    others = wishlist.kinds ^ 1 << favourite
    if others:
        read_target(rules, lookups, game, wishlist, rivals, _most_promising(wishlist, others), read.second)


@kernel
def _empty_after(rules: Rules, game: GameState, wishlist: Wishlist, kind: int, card: int, copies: int) -> int:
    """The slots of a cost that are empty once the hand has one more of a card, or with `copies` of −1 one fewer."""
    wish = wishlist.of[kind]
    slots = rules.pays_for[card] & rules.kinds[kind].cost
    if copies > 0:
        if not wish.wanted & slots:
            return wish.empty
        fits = wish.empty & slots or wish.empty  # a card may also free a wild one for another slot
        return wish.empty ^ 1 << lowest(fits)
    if rules.wild_cards >> card & 1:
        is_needed = wish.wilds >> card & 1 != 0
    else:
        is_needed = popcount(slots) >= game.seats[game.seat].hand.count[card]
    filled = slots & ~wish.empty
    return wish.empty | filled & -filled if is_needed else wish.empty


@kernel
def read_shift(
    rules: Rules, lookups: Lookups, game: GameState, wishlist: Wishlist, rivals: Rivals,
    card: int, copies: int, read: Shift,
) -> None:  # fmt: skip
    """For drawing the card from the market, or with `copies` of −1 for discarding it."""
    most_moved = NOTHING
    best_before = best_after = 0.0
    for kind in members(wishlist.kinds):
        wish = wishlist.of[kind]
        hope = wish.hope
        empty = _empty_after(rules, game, wishlist, kind, card, copies)
        if empty != wish.empty:
            hope = hope_after(lookups, draws_to_fill(lookups, empty, wishlist.on_sale, wishlist.stood_in))
        best_before = max(best_before, wish.hope * wish.worth)
        best_after = max(best_after, hope * wish.worth)
        gain = 4 * (hope - wish.hope) * wish.worth / _WORTH
        if abs(gain) > abs(read.promise):
            most_moved = kind
            read.hope = 4 * (hope - wish.hope)
            read.promise = gain
    read.best_promise = 4 * (best_after - best_before) / _WORTH
    if most_moved != NOTHING:
        read_target(rules, lookups, game, wishlist, rivals, most_moved, read.target)
    if copies > 0:
        for seat in range(rules.players):
            denied = 2 * rivals.promise[seat] * (rivals.wanted[seat] & rules.pays_for[card] != 0)
            read.denies_any += denied
            read.denies_next += denied * (seat == (game.seat + 1) % rules.players)
