"""A plan for the rest of a turn, which holds however the hidden cards fall as far as any can."""

import time
from collections import Counter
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
    """The turn is played in several worlds at once, and each step is the move that most of them choose."""
    seat = position.game.seat
    turn = (position.game.round, position.game.turn_of)
    worlds = [position.redealt(stream) for stream in worlds_for(seed, 2, _WORLDS).tolist()]
    plan = list[PlannedMove]()
    choices = [first] * _WORLDS
    while len(worlds) > _WORLDS // 2 and len(plan) < _MOST_STEPS:
        always = set.intersection(*(set(world.legal()) for world in worlds))
        move = next((each for each, _ in Counter(choices).most_common() if each in always), None)
        plan.append(PlannedMove(worlds[0].copy(), move, choices.count(move) == len(worlds)))  # type: ignore[arg-type]
        for world, own in zip(worlds, choices):
            world.step(own if move is None else move)
            while _is_in(world, turn) and world.game.seat != seat and turn[1] == seat:  # a rival must discard
                world.step(player.choice(world))
        worlds = [world for world in worlds if _is_in(world, turn) and world.game.seat == seat]
        is_late = time.monotonic() > deadline
        choices = [player.choice(world) if is_late else search(player, world, budget) for world in worlds]
    return plan


def _is_in(world: Position, turn: tuple[int, int]) -> bool:
    return not world.over and (world.game.round, world.game.turn_of) == turn
