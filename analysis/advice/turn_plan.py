"""A plan for the rest of a turn, which depends as little as it can on the hidden cards."""

import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sims.engine.position import Position
from sims.players.expert import Trained, worlds_for
from sims.players.search import search

_WORLDS = 7
_MOST_STEPS = 60


class PlannedMove(NamedTuple):
    position: Position  # in one of the worlds
    move: int | None  # None where it depends wholly on a card that is yet to be seen
    is_firm: bool  # it was the choice in every world


def plan_turn(
    player: Trained, budget: int, position: Position, first: int, seed: int, deadline: float
) -> list[PlannedMove]:
    """Plays the turn in several worlds at once, and plans at each step the move that most of them choose."""
    seat = position.game.seat
    turn = (position.game.round, position.game.turn_of)
    is_own_turn = position.game.turn_of == seat
    worlds = [position.redealt(stream) for stream in worlds_for(seed, 2, _WORLDS).tolist()]
    plan = list[PlannedMove]()
    choices = [first] * _WORLDS
    while len(worlds) > _WORLDS // 2 and len(plan) < _MOST_STEPS:
        move = _commonest_legal_choice(worlds, choices)
        is_firm = all(choice == move for choice in choices)
        plan.append(PlannedMove(worlds[0].copy(), move, is_firm))

        for world, choice in zip(worlds, choices):
            world.step(choice if move is None else move)
            while is_own_turn and _is_in(world, turn) and world.game.seat != seat:
                world.step(player.choice(world))  # a rival must discard

        worlds = [world for world in worlds if _is_in(world, turn) and world.game.seat == seat]
        is_late = time.monotonic() > deadline
        choices = [player.choice(world) if is_late else search(player, world, budget) for world in worlds]
    return plan


def played_out(position: Position, choose: Callable[[Position], int]) -> tuple[list[int], list[Position]]:
    """Plays what is left of the mover's turn, and gives each move with the position after it."""
    seat = position.game.seat
    turn = (position.game.round, position.game.turn_of)
    is_own_turn = position.game.turn_of == seat
    moves = []
    positions = []
    while _is_in(position, turn) and (is_own_turn or position.game.seat == seat):
        moves.append(choose(position))
        position = position.copy()
        position.step(moves[-1])
        positions.append(position)
    return moves, positions


def _commonest_legal_choice(worlds: list[Position], choices: list[int]) -> int | None:
    """Returns the most chosen move that is legal in every world, or None if there is none."""
    legal_everywhere = set.intersection(*(set(world.legal()) for world in worlds))
    for move, _ in Counter(choices).most_common():
        if move in legal_everywhere:
            return move
    return None


def _is_in(world: Position, turn: tuple[int, int]) -> bool:
    return not world.over and (world.game.round, world.game.turn_of) == turn
