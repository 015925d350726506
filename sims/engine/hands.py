"""Resource cards in hand, and paying with them.

A cost is a set of slots: the first potato, the second potato, the first cheese… Plain cards fill the slots
of their ingredient in order, so what a cost still lacks is one mask, and only wild cards need matching.
"""

from typing import Annotated

from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, Hand
from sims.native.bits import lowest, members, popcount
from sims.native.compiler import inlined, kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Int8, Struct


class Matching(Struct):
    filled_by: Annotated[Array[Int8], 64]  # for each slot, the wild card in it
    reached_from: Annotated[Array[Int8], 64]


@kernel
def add_cards(rules: Rules, hand: Hand, card: int, copies: int) -> None:
    """Negative copies take cards away."""
    count = hand.count[card] + copies
    hand.count[card] = count
    hand.size += copies
    hand.held = hand.held & ~(1 << card) | (count > 0) << card
    slots = 0 if rules.wild_cards >> card & 1 else rules.pays_for[card]
    hand.slots = hand.slots & ~slots | slots & ~(slots << count)


@kernel
def coins_in(rules: Rules, hand: Hand) -> int:
    return 0 if rules.coin == NOTHING else hand.count[rules.coin]


@kernel
def _shift_wilds(rules: Rules, matching: Matching, card: int, needed: int, empty: int) -> int:
    """Makes room for a wild card by moving others along an augmenting path. Returns the slot newly filled."""
    reached = waiting = rules.pays_for[card] & needed
    for slot in members(reached):
        matching.reached_from[slot] = NOTHING
    while waiting:
        slot = lowest(waiting)
        waiting &= waiting - 1
        if empty >> slot & 1:
            filled = 1 << slot
            while matching.reached_from[slot] != NOTHING:
                matching.filled_by[slot] = matching.filled_by[matching.reached_from[slot]]
                slot = matching.reached_from[slot]
            matching.filled_by[slot] = card
            return filled
        onward = rules.pays_for[matching.filled_by[slot]] & needed & ~reached
        for other in members(onward):
            matching.reached_from[other] = slot
        reached |= onward
        waiting |= onward
    return 0


@inlined
def unfilled(rules: Rules, hand: Hand, cost: int, matching: Matching) -> int:
    """The slots of a cost that stay empty when the hand fills as many as it can."""
    needed = empty = cost & ~hand.slots
    for card in members(hand.held & rules.wild_cards):
        for _ in range(hand.count[card]):
            fits = rules.pays_for[card] & empty
            if fits:
                matching.filled_by[lowest(fits)] = card
                empty ^= fits & -fits
            elif empty and rules.pays_for[card] & needed:
                empty ^= _shift_wilds(rules, matching, card, needed, empty)
    return empty


@kernel
def cards_short(rules: Rules, hand: Hand, cost: int) -> int:
    return popcount(unfilled(rules, hand, cost, local(Matching)))


@kernel
def choose_payment(rules: Rules, hand: Hand, cost: int, payment: Hand) -> None:
    """Plain cards first, then the narrowest wild cards."""
    clear(payment)
    for card in members(hand.held & ~rules.wild_cards):
        add_cards(rules, payment, card, popcount(rules.pays_for[card] & hand.slots & cost))
    matching = local(Matching)
    for slot in members(cost & ~hand.slots & ~unfilled(rules, hand, cost, matching)):
        add_cards(rules, payment, matching.filled_by[slot], 1)
