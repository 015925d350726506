"""What a seat cannot see, and dealing it again at random."""

from typing import Annotated

from sims.engine.chance import nth, shuffle_in, take_card
from sims.engine.hands import add_cards
from sims.engine.pigeons import copies_held, keep_pigeon, ripen_pigeons
from sims.engine.rulebook import RESOURCE_KINDS, Cards, Rules
from sims.engine.state import NOTHING, Deck, GameState, Seat
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Int16, Struct


class Unseen(Struct):
    """The copies of each resource card that are out of a seat's sight: in the deck or in a rival's hand."""

    of: Annotated[Array[Int16], RESOURCE_KINDS]


@kernel
def count_unseen(rules: Rules, game: GameState, viewer: int, unseen: Unseen) -> None:
    for card in range(RESOURCE_KINDS):
        unseen.of[card] = rules.resource_deck.copies[card] - game.discards[card] - game.seats[viewer].hand.count[card]
    for place in range(game.market_size):
        unseen.of[game.market[place]] -= 1


@kernel
def _empty(deck: Deck, stream: int) -> None:
    deck.stream, deck.size, deck.shuffles = stream, 0, 0


@kernel
def _redeal_resources(rules: Rules, game: GameState, viewer: int) -> None:
    """A card that a rival was seen to take stays in its hand."""
    unseen = local(Unseen)
    count_unseen(rules, game, viewer, unseen)
    for card in range(rules.resource_kinds):
        copies = unseen.of[card]
        for index in range(rules.players):
            copies -= game.seats[index].shown[card] * (index != viewer)
        shuffle_in(game.resources, card, copies)
    for index in range(rules.players):
        if index != viewer:
            hand = game.seats[index].hand
            size = hand.size
            clear(hand)
            for card in range(rules.resource_kinds):
                add_cards(rules, hand, card, game.seats[index].shown[card])
            for _ in range(size - hand.size):
                add_cards(rules, hand, take_card(game, game.resources, False), 1)


@kernel
def _as_many_objectives(game: GameState, cards: int) -> int:
    others = 0
    for _ in range(popcount(cards)):
        others |= 1 << take_card(game, game.objectives, False)
    return others


@kernel
def _redeal_objectives(rules: Rules, game: GameState, viewer: int) -> None:
    own = game.seats[viewer]
    seen = game.common | own.personal | own.choice | own.spare
    if game.offered != NOTHING and viewer == game.seat:
        seen |= 1 << game.offered
    for index in range(rules.players):
        seen |= game.seats[index].claimed
    for card in members((1 << rules.objective_deck.size) - 1 & ~seen):
        shuffle_in(game.objectives, card, 1)
    for index in range(rules.players):
        if index != viewer:
            rival = game.seats[index]
            rival.personal = _as_many_objectives(game, rival.personal)
            rival.choice = _as_many_objectives(game, rival.choice)
            rival.spare = _as_many_objectives(game, rival.spare)
    if game.offered != NOTHING and viewer != game.seat:
        game.offered = take_card(game, game.objectives, False)


@kernel
def _unseen_pigeons(rules: Rules, game: GameState, viewer: int, pigeon: int) -> int:
    copies = rules.pigeon_deck.copies[pigeon] - game.seats[viewer].playable[pigeon] - game.seats[viewer].fresh[pigeon]
    for index in range(rules.players):
        copies -= game.seats[index].played[pigeon]
    return copies


@kernel
def _redeal_held_pigeons(game: GameState, rival: Seat, is_moving: bool) -> None:
    held, waiting, dealt = copies_held(rival, -1), 0, local(Deck).cards
    for pigeon in members(rival.fresh_kinds * is_moving):  # by any other rival's next move, all its cards are playable
        waiting += rival.fresh[pigeon]
    clear(rival.playable)
    clear(rival.fresh)
    rival.playable_kinds = rival.fresh_kinds = 0
    for card in range(held):
        dealt[card] = take_card(game, game.pigeons, False)
    for card in range(waiting, held):
        keep_pigeon(rival, dealt[card])
    ripen_pigeons(rival)
    for card in range(waiting):
        keep_pigeon(rival, dealt[card])


@kernel
def _redeal_pigeons(rules: Rules, game: GameState, viewer: int) -> None:
    # Nobody holds the kinds that are played as they are drawn, so those go in last.
    for pigeon in members(rules.action_pigeons | rules.build_pigeons | rules.opening_pigeons):
        shuffle_in(game.pigeons, pigeon, _unseen_pigeons(rules, game, viewer, pigeon))
    for index in range(rules.players):
        if index != viewer:
            _redeal_held_pigeons(game, game.seats[index], index == game.turn_of)
    game.pigeons.shuffles += 1
    for pigeon in members(rules.drawn_pigeons):
        shuffle_in(game.pigeons, pigeon, _unseen_pigeons(rules, game, viewer, pigeon))


@kernel
def redeal_hidden(rules: Rules, game: GameState, viewer: int, stream: int) -> None:
    """Replaces all that a seat cannot see. The result depends on its view and the stream alone."""
    game.scripted = game.has_unseen = False
    _empty(game.resources, nth(stream, 0))
    _empty(game.objectives, nth(stream, 1))
    _empty(game.pigeons, nth(stream, 2))
    _redeal_resources(rules, game, viewer)
    _redeal_objectives(rules, game, viewer)
    _redeal_pigeons(rules, game, viewer)


@kernel
def _reshuffle(deck: Deck, stream: int) -> None:
    copies = local(Cards).copies
    clear(copies)
    for place in range(deck.size):
        copies[deck.cards[place]] += 1
    _empty(deck, stream)
    for card in range(len(copies)):
        shuffle_in(deck, card, copies[card])


@kernel
def reshuffle_decks(game: GameState, stream: int) -> None:
    """Replaces what even someone who sees every hand cannot know: the order of the decks."""
    game.scripted = False
    _reshuffle(game.resources, nth(stream, 0))
    _reshuffle(game.objectives, nth(stream, 1))
    _reshuffle(game.pigeons, nth(stream, 2))
