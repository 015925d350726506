"""Where on the ring to open a restaurant."""

import math

from sims.engine.counts import side_of
from sims.engine.moves import Moves, cell_of, subject_of
from sims.engine.restaurants import along_ring
from sims.engine.rulebook import ON_ONE_SIDE, Rules
from sims.engine.state import GameState
from sims.engine.terraces import beside
from sims.native.bitboard import Bitboard, no_cells
from sims.native.compiler import kernel
from sims.native.structs import Array, Int16
from sims.players.compiled.growth import best_sides
from sims.players.compiled.lookups import UNIT, Lookups
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.weights import Weights

_VIEW_CELLS = 20


@kernel
def unclaimed_ground(game: GameState) -> Bitboard:
    reached = no_cells()
    for restaurant in range(game.opened):
        reached |= game.plots[restaurant].reach
    return game.free & ~game.touched & ~beside(reached)


@kernel
def weigh_sites(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, pulls: Array[Int16],
    moves: Moves, first: int, count: int, scores: Array[float],
) -> float:  # fmt: skip
    """`count` moves open one restaurant, whose worth is in the first score. The best site gets that, and returns it."""
    length, worth = rules.kinds[subject_of(moves.codes[first])].length, scores[first]
    ground, best = unclaimed_ground(game), -math.inf
    sides = best_sides(rules, game) if priorities.count_pull[ON_ONE_SIDE] else 0
    for site in range(count):
        cell = cell_of(moves.codes[first + site])
        step = along_ring(rules, cell)
        middle = cell + step * (length // 2)
        view = lookups.frontage[lookups.frontage_of[middle]] & ground
        pigeons = len(view & rules.pigeon_cells) * (1 + 0.5 * priorities.pigeon_pull)
        snug = (cell - step not in game.free_ring) | (cell + step * length not in game.free_ring)
        room = w.site_room * len(view) * (1 / _VIEW_CELLS) + w.site_snug * snug
        pull = pulls[lookups.faces[middle]] * (1 / UNIT)
        scores[first + site] = room + w.site_pigeons * pigeons + w.site_aims * pull
        if sides and sides >> side_of(rules, cell) & 1:
            scores[first + site] += priorities.count_pull[ON_ONE_SIDE]
        best = max(best, scores[first + site])
    for index in range(first, first + count):
        scores[index] += worth - best
    return best + (worth - best)
