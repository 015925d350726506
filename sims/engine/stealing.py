"""Taking a random card from the rival who holds most. It is shown, and a record lists it among the deck's draws."""

from sims.engine.chance import below, nth
from sims.engine.hands import add_cards
from sims.engine.rulebook import UNSEEN, Rules
from sims.engine.state import NOTHING, TAPE, GameState, Hand
from sims.native.compiler import kernel, rare


@kernel
def victim_of_theft(rules: Rules, game: GameState) -> int:
    """Of rivals who hold as many, the next one clockwise."""
    victim = (game.seat + 1) % rules.players
    for step in range(2, rules.players):
        rival = (game.seat + step) % rules.players
        if game.seats[rival].hand.size > game.seats[victim].hand.size:
            victim = rival
    return victim


@kernel
def _random_card(game: GameState, hand: Hand) -> int:
    place = below(nth(nth(game.resources.stream, -1), game.resources.taken), hand.size)
    card = 0
    while place >= hand.count[card]:
        place -= hand.count[card]
        card += 1
    return card


@kernel
def _dictated_card(rules: Rules, game: GameState, hand: Hand) -> int:
    """The one that a record names, which may be one that it wrote as "?". It is `NOTHING` if the hand has neither."""
    card = game.resources.tape[game.resources.taken % TAPE]
    if card in (NOTHING, UNSEEN):
        return NOTHING
    if hand.count[card] == 0 and hand.count[UNSEEN]:
        add_cards(rules, hand, UNSEEN, -1)
        add_cards(rules, hand, card, 1)
    return card if hand.count[card] else NOTHING


@rare
def steal(rules: Rules, game: GameState) -> None:
    """For the seat to move, which then discards down to its limit."""
    thief = game.seats[game.seat]
    deck = game.resources
    for _ in range(game.steals_due):
        victim = game.seats[victim_of_theft(rules, game)]
        if victim.hand.size == 0:
            break
        card = _dictated_card(rules, game, victim.hand) if game.scripted else NOTHING
        if card == NOTHING:
            card = _random_card(game, victim.hand)
            if game.scripted and deck.misdeal == 0:
                deck.misdeal = deck.taken + 1
        deck.tape[deck.taken % TAPE] = card
        deck.taken += 1

        add_cards(rules, victim.hand, card, -1)
        add_cards(rules, thief.hand, card, 1)
        victim.shown[card] = max(victim.shown[card] - 1, 0)
        thief.shown[card] += 1
        thief.stolen[card] += 1
        thief.discards_due = max(thief.hand.size - thief.hand_limit, 0)
        game.has_discards_due = True
    game.steals_due = 0
