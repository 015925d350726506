"""How long a restaurant takes to pay for, given the deck, the market, wild cards and pigeons."""

import math

from sims.native.bits import lowest, members, popcount
from sims.native.compiler import inlined, kernel
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.lookups import HOPE_STEPS, STEPS_PER_DRAW, Lookups


@kernel
def _rarest_slot(lookups: Lookups, slots: int) -> int:
    rarest = lowest(slots)
    for slot in members(slots):
        if lookups.wait_for[slot] > lookups.wait_for[rarest]:
            rarest = slot
    return rarest


@inlined
def draws_to_fill(lookups: Lookups, empty: int, on_sale: int, stood_in: int) -> float:
    """About how many draws it takes to fill the empty slots of a cost, if a pigeon stands in for the rarest.

    Each slot takes one draw, and a wait if the market lacks its card. The waits overlap, since a player looks
    for all the cards at once, so they add as the sides of a right angle do.
    """
    missing = popcount(empty) - stood_in
    if missing <= 0:
        return 0.0
    awaited = empty & ~on_sale
    for _ in range(min(stood_in, popcount(awaited))):
        awaited ^= 1 << _rarest_slot(lookups, awaited)
    squares = 0.0
    for slot in members(awaited):
        squares += lookups.wait_for[slot] * lookups.wait_for[slot]
    return missing + math.sqrt(squares)


@inlined
def hope_after(lookups: Lookups, draws: float) -> float:
    """The share of its worth that a restaurant keeps, if it takes so many draws to pay for."""
    return lookups.hope_by_draws[min(int(draws * STEPS_PER_DRAW), HOPE_STEPS - 1)]


@kernel
def time_wishes(lookups: Lookups, wishlist: Wishlist) -> None:
    """For a wishlist that has been matched with the hand."""
    for kind in members(wishlist.kinds):
        wish = wishlist.of[kind]
        wish.draws = draws_to_fill(lookups, wish.empty, wishlist.on_sale, wishlist.stood_in)
        wish.hope = hope_after(lookups, wish.draws)
