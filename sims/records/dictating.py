"""What a record dictates in place of the engine: the cards that are drawn, and those that pay."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sims.engine.notation import Payment
from sims.engine.position import Position, Setup, add_cards, cards_short
from sims.engine.state import NOTHING, TAPE, Deck, Hand
from sims.errors import InputError


def decks_of(position: Position) -> tuple[Deck, Deck, Deck]:
    """In the order of a record's lists of draws."""
    return position.game.resources, position.game.objectives, position.game.pigeons


def card_names(setup: Setup) -> tuple[list[str], list[str], list[str]]:
    return setup.names.resources, setup.names.objectives, setup.names.pigeons


def stack_decks(position: Position, draws: Sequence[list[int]]) -> None:
    """Makes the next move take these cards. Each list holds a deck's draws from the start of the game."""
    for deck, cards in zip(decks_of(position), draws):
        upcoming, tape = cards[deck.taken : deck.taken + TAPE], deck.tape.data
        tape[:] = NOTHING
        tape[(deck.taken + np.arange(len(upcoming))) % TAPE] = upcoming


def tender(position: Position, kind: int, payment: Payment) -> None:
    """Makes the next opening pay with these cards."""
    setup, game = position.setup, position.game
    seat, cost = game.seats[game.seat], setup.ruleset.restaurants[setup.names.restaurants[kind]].cost
    hand = Hand()
    waived = min(seat.waived, len(cost))
    lacking = len(cost) - len(payment.cards) - waived
    stand_in = _stand_in(position, payment, lacking) if payment.stood_in else NOTHING
    for card, copies in Counter(payment.cards).items():
        if copies > seat.hand.count[card]:
            name = setup.names.resources[card]
            raise InputError(f"seat {game.seat} holds {seat.hand.count[card]} {name}, not {copies}")
        add_cards(setup.rules, hand, card, copies)
    adds_up = lacking >= payment.stood_in if payment.stood_in else lacking == 0
    if not adds_up or cards_short(setup.rules, hand, setup.rules.kinds[kind].cost) > lacking + waived:
        less = f", less the {waived} that powers waive" if waived else ""
        raise InputError(f"the cards must pay for its cost, one each: {' '.join(cost)}{less}")
    game.payment.data[...], game.stand_in, game.tendered = hand.data, stand_in, True


def stand_ins(setup: Setup, payment: Payment, lacking: int) -> list[int]:
    """The pigeons that a payment may mean, smallest first."""
    sizes = {pigeon: effects.ingredients for pigeon, effects in enumerate(setup.rules.pigeons)}
    enough = [pigeon for pigeon, size in sizes.items() if size >= max(lacking, payment.stood_in)]
    return sorted((pigeon for pigeon in enough if payment.pigeon in (None, pigeon)), key=sizes.__getitem__)


def _stand_in(position: Position, payment: Payment, lacking: int) -> int:
    seat = position.game.seats[position.game.seat]
    for pigeon in stand_ins(position.setup, payment, lacking):
        if seat.playable[pigeon] and not seat.barred_kinds >> pigeon & 1:
            return pigeon
    raise InputError(
        "one ingredient pigeon may pay, and only if it was drawn before this turn and stands in for all that is lacking"
    )
