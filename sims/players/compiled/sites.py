"""Where on the ring to open a restaurant."""

import math

from sims.engine.counts import along_ring, around, is_at_a_corner, restaurants_touching, side_of
from sims.engine.moves import Moves, cell_of, subject_of
from sims.engine.rulebook import AT_CORNERS, NEIGHBOURS, ON_ONE_SIDE, OWN_NEIGHBOURS, RIVALS_NEAR, SIDES_TAKEN, Rules
from sims.engine.state import GameState
from sims.engine.terraces import beside
from sims.native.bitboard import Bitboard, no_cells
from sims.native.bits import members
from sims.native.compiler import kernel, rare
from sims.native.lowering import local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.growth import best_sides, new_sides
from sims.players.compiled.lookups import UNIT, Lookups
from sims.players.compiled.powers import worth_of_a_site_count
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.weights import Weights

_VIEW_CELLS = 20
_COUNTS_OF_SITES = 1 << NEIGHBOURS | 1 << OWN_NEIGHBOURS | 1 << AT_CORNERS | 1 << RIVALS_NEAR | 1 << SIDES_TAKEN


@kernel
def unclaimed_ground(game: GameState) -> Bitboard:
    reached = no_cells()
    for restaurant in range(game.opened):
        reached |= game.plots[restaurant].reach
    return game.free & ~game.touched & ~beside(reached)


class _Appeals(Struct):
    """What a site gains from each thing, for one kind of restaurant."""

    neighbour: float
    own_neighbour: float
    corner: float


@rare
def _set_appeals(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, kind: int, appeals: _Appeals
) -> None:
    pulls = priorities.count_pull
    appeals.neighbour = pulls[NEIGHBOURS] + worth_of_a_site_count(rules, lookups, game, w, priorities, kind, NEIGHBOURS)
    appeals.corner = pulls[AT_CORNERS] + worth_of_a_site_count(rules, lookups, game, w, priorities, kind, AT_CORNERS)
    appeals.own_neighbour = 2 * pulls[OWN_NEIGHBOURS]  # each of a pair counts
    appeals.own_neighbour += worth_of_a_site_count(rules, lookups, game, w, priorities, kind, OWN_NEIGHBOURS)


@rare
def _worth_of_setting(
    rules: Rules, lookups: Lookups, game: GameState, priorities: Priorities, cell: int, length: int, appeals: _Appeals
) -> float:
    """Of the restaurants that a site touches, the rivals' terraces that it faces, its side and its corner."""
    worth = priorities.count_pull[SIDES_TAKEN] * (new_sides(rules, game) >> side_of(rules, cell) & 1)
    worth += appeals.corner * is_at_a_corner(rules, cell, length)
    for restaurant in members(restaurants_touching(rules, game, cell, length)):
        worth += appeals.neighbour + appeals.own_neighbour * (game.openings[restaurant].owner == game.seat)
        if rules.kinds_with_powers:
            worth += priorities.neighbour_pull[restaurant] * (1 / UNIT)
    if priorities.count_pull[RIVALS_NEAR]:
        view = lookups.frontage[lookups.frontage_of[cell + along_ring(rules, cell) * (length // 2)]]
        for index in range(rules.players):
            near = around(game.seats[index].tiles)
            if near & view and not near & game.seats[game.seat].tiles:
                worth += 0.5 * priorities.count_pull[RIVALS_NEAR]
    return worth


@kernel
def weigh_sites(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, pulls: Array[Int16],
    moves: Moves, first: int, count: int, scores: Array[float],
) -> float:  # fmt: skip
    """`count` moves open one restaurant, whose worth is in the first score. The best site gets that, and returns it."""
    kind = subject_of(moves.codes[first])
    length, worth = rules.kinds[kind].length, scores[first]
    minds_setting = rules.kinds_with_powers != 0 or priorities.counts_pulled & _COUNTS_OF_SITES != 0
    appeals = local(_Appeals)
    if minds_setting:
        _set_appeals(rules, lookups, game, w, priorities, kind, appeals)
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
        if minds_setting:
            scores[first + site] += _worth_of_setting(rules, lookups, game, priorities, cell, length, appeals)
        best = max(best, scores[first + site])
    for index in range(first, first + count):
        scores[index] += worth - best
    return best + (worth - best)
