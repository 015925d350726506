"""The resource deck, its discards and the market."""

from sims.engine.chance import shuffle_in, take_card
from sims.engine.hands import add_cards
from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, GameState
from sims.native.compiler import kernel
from sims.native.lowering import clear

MAX_REFRESHES = 10


@kernel
def deck_has_cards(game: GameState) -> bool:
    return game.resources.size + game.discarded > 0


@kernel
def _reshuffle_if_empty(rules: Rules, game: GameState) -> None:
    if game.resources.size == 0 and game.discarded > 0:
        game.resources.shuffles += 1
        for card in range(rules.resource_kinds):
            shuffle_in(game.resources, card, game.discards[card])
        clear(game.discards)
        game.discarded = 0


@kernel
def top_resource(rules: Rules, game: GameState) -> int:
    _reshuffle_if_empty(rules, game)
    return take_card(game, game.resources, game.has_unseen)


@kernel
def discard(rules: Rules, game: GameState, card: int, copies: int) -> None:
    add_cards(rules, game.seats[game.seat].hand, card, -copies)
    game.seats[game.seat].shown[card] = max(game.seats[game.seat].shown[card] - copies, 0)
    game.discards[card] += copies
    game.discarded += copies


@kernel
def refill_market(rules: Rules, game: GameState) -> None:
    while game.market_size < rules.market_size and deck_has_cards(game):
        game.market[game.market_size] = top_resource(rules, game)
        game.market_size += 1


@kernel
def _market_is_stale(rules: Rules, game: GameState) -> bool:
    for first in range(game.market_size - rules.market_refresh + 1 if rules.market_refresh else 0):
        identical = 0
        for other in range(first, game.market_size):
            identical += game.market[other] == game.market[first]
        if identical >= rules.market_refresh:
            return True
    return False


@kernel
def draw(rules: Rules, game: GameState, card: int) -> None:
    """Takes a card from the market or, given `NOTHING`, from the deck."""
    if card == NOTHING:
        card = top_resource(rules, game)
    else:
        place = 0
        while game.market[place] != card:
            place += 1
        game.market_size -= 1
        game.market[place] = game.market[game.market_size]
        game.seats[game.seat].shown[card] += 1
    add_cards(rules, game.seats[game.seat].hand, card, 1)
    for refreshes in range(MAX_REFRESHES + 1):
        refill_market(rules, game)
        if refreshes == MAX_REFRESHES or not _market_is_stale(rules, game):
            break
        for place in range(game.market_size):
            game.discards[game.market[place]] += 1
        game.discarded += game.market_size
        game.market_size = 0
    _reshuffle_if_empty(rules, game)
