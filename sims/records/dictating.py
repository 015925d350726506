"""What a record dictates in place of the engine: the cards that are drawn, and those that pay."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sims.engine.notation import PIGEON
from sims.engine.position import Edition, Position, add_cards, cards_short
from sims.engine.rulebook import INGREDIENT
from sims.engine.state import NOTHING, TAPE, Deck, Hand
from sims.errors import InputError
from sims.rules.vocabulary import PIGEONS


def decks_of(position: Position) -> tuple[Deck, Deck, Deck]:
    """In the order of a record's lists of draws."""
    return position.game.resources, position.game.objectives, position.game.pigeons


def card_names(edition: Edition) -> tuple[list[str], list[str], list[str]]:
    return edition.names.resources, edition.names.objectives, list(PIGEONS)


def stack_decks(position: Position, draws: Sequence[list[int]]) -> None:
    """Makes the next move take these cards. Each list holds a deck's draws from the start of the game."""
    for deck, cards in zip(decks_of(position), draws):
        upcoming, tape = cards[deck.taken : deck.taken + TAPE], deck.tape.data
        tape[:] = NOTHING
        tape[(deck.taken + np.arange(len(upcoming))) % TAPE] = upcoming


def tender(position: Position, kind: int, payment: list[int]) -> None:
    """Makes the next opening pay with these cards."""
    edition, game = position.edition, position.game
    seat, cost = game.seats[game.seat], edition.ruleset.restaurants[edition.names.restaurants[kind]].cost
    cards = Counter(payment)
    pigeons = cards.pop(PIGEON, 0)
    if pigeons > min(seat.playable[INGREDIENT], 1):
        raise InputError("one ingredient pigeon may pay, and only if it was drawn before this turn")
    hand = Hand()
    for card, copies in cards.items():
        if copies > seat.hand.count[card]:
            name = edition.names.resources[card]
            raise InputError(f"seat {game.seat} holds {seat.hand.count[card]} {name}, not {copies}")
        add_cards(edition.rules, hand, card, copies)
    if len(payment) != len(cost) or cards_short(edition.rules, hand, edition.rules.kinds[kind].cost) > pigeons:
        raise InputError(f"the cards must pay for its cost, one each: {' '.join(cost)}")
    game.payment.data[...], game.tendered = hand.data, True
