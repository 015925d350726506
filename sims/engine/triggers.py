"""Which restaurants' powers a move sets off. They are only noted here, and `powers` makes them act."""

from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.bits import members
from sims.native.compiler import inlined, rare


@rare
def _note_due(rules: Rules, game: GameState, when: int, restaurants: int) -> None:
    for restaurant in members(restaurants):
        powers = rules.powers[game.openings[restaurant].kind]
        for slot in range(powers.size):
            if powers.of[slot].when == when:
                game.times_due[restaurant][slot] += 1
                game.powers_due |= 1 << restaurant


@inlined
def set_off(rules: Rules, game: GameState, when: int, restaurants: int) -> None:
    """Sets off the powers of these restaurants that act at this moment."""
    if rules.kinds_acting[when]:
        _note_due(rules, game, when, restaurants)


@inlined
def own_restaurants(game: GameState) -> int:
    return game.seats[game.seat].restaurants


@inlined
def rivals_restaurants(game: GameState) -> int:
    return (1 << game.opened) - 1 & ~own_restaurants(game)
