"""Who plays when. In every order, each seat has one turn a round."""

from sims.engine.rulebook import ROTATING_START, SNAKE_FIRST_ROUND, Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel


@kernel
def seat_at(rules: Rules, round: int, place: int) -> int:
    if rules.turn_order == SNAKE_FIRST_ROUND and round == 2:
        return rules.players - 1 - place
    return (place + round - 1) % rules.players if rules.turn_order == ROTATING_START and round > 0 else place


@kernel
def place_of(rules: Rules, round: int, seat: int) -> int:
    """The turns that come before the seat's in that round."""
    if rules.turn_order == ROTATING_START and round > 0:
        return (seat - round + 1) % rules.players
    return seat_at(rules, round, seat)


@kernel
def turn_number(rules: Rules, game: GameState) -> int:
    return game.round * rules.players + place_of(rules, game.round, game.turn_of)


@kernel
def turns_until(rules: Rules, game: GameState, seat: int) -> int:
    wait = place_of(rules, game.round, seat) - place_of(rules, game.round, game.turn_of)
    if wait >= 0:
        return wait
    return (game.round + 1) * rules.players + place_of(rules, game.round + 1, seat) - turn_number(rules, game)
