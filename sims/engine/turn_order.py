"""Who plays when. In every order, each seat has one turn a round."""

from sims.engine.rulebook import LOWEST_SCORE_FIRST, ROTATING_START, SNAKE_FIRST_ROUND, Rules
from sims.engine.scoring import banked_points
from sims.engine.state import GameState
from sims.native.compiler import kernel, rare


@rare
def _lowest_scorer(rules: Rules, game: GameState) -> int:
    """By the points on show. The earlier seat breaks a tie."""
    lowest = 0
    for seat in range(1, rules.players):
        if banked_points(rules, game, seat) < banked_points(rules, game, lowest):
            lowest = seat
    return lowest


@kernel
def _runs_backwards(rules: Rules, round: int) -> bool:
    return rules.turn_order == SNAKE_FIRST_ROUND and round == 2


@kernel
def first_seat_of(rules: Rules, game: GameState, round: int) -> int:
    """If the round began now."""
    if rules.turn_order == LOWEST_SCORE_FIRST:
        return _lowest_scorer(rules, game)
    if rules.turn_order == ROTATING_START:
        return (round - 1) % rules.players
    return rules.players - 1 if _runs_backwards(rules, round) else 0


@kernel
def seat_at(rules: Rules, game: GameState, place: int) -> int:
    seat = game.first_seat - place if _runs_backwards(rules, game.round) else game.first_seat + place
    return seat - rules.players * (seat >= rules.players)


@kernel
def _place(rules: Rules, round: int, first_seat: int, seat: int) -> int:
    place = first_seat - seat if _runs_backwards(rules, round) else seat - first_seat
    return place + rules.players * (place < 0)


@kernel
def place_of(rules: Rules, game: GameState, seat: int) -> int:
    """The turns that come before the seat's in this round."""
    return _place(rules, game.round, game.first_seat, seat)


@kernel
def next_place_of(rules: Rules, game: GameState, seat: int) -> int:
    """In the next round, as the scores stand."""
    return _place(rules, game.round + 1, first_seat_of(rules, game, game.round + 1), seat)


@kernel
def turn_number(rules: Rules, game: GameState) -> int:
    return game.round * rules.players + place_of(rules, game, game.turn_of)


@kernel
def turns_until(rules: Rules, game: GameState, seat: int) -> int:
    now, place = place_of(rules, game, game.turn_of), place_of(rules, game, seat)
    return place - now if place >= now else rules.players + next_place_of(rules, game, seat) - now
