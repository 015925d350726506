"""Which cell to block: one that rivals' restaurants need, and that the player's own do not."""

from sims.engine.moves import Moves, cell_of
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.engine.terraces import beside, plain_cells
from sims.native.compiler import kernel, rare
from sims.players.compiled.scores import Scores, shortlist

_BOXING_IN = 3.0  # points, for a restaurant's last cell
_PIGEON = 1.0


@kernel
def _share_of(rules: Rules, game: GameState, restaurant: int) -> float:
    """How much of the building for a restaurant the player does, from its owner and its terraces so far."""
    opening = game.openings[restaurant]
    own_tiles = len(game.plots[restaurant].terraces & game.seats[game.seat].tiles)
    return (own_tiles + (opening.owner == game.seat)) / (opening.terraces + 1)


@rare
def weigh_blocks(rules: Rules, game: GameState, moves: Moves, scores: Scores) -> None:
    for index in range(moves.size):
        scores.of[index] = 0.0
    for restaurant in range(game.opened):
        cells = plain_cells(game, restaurant)
        nearby = cells | beside(cells)
        share = _share_of(rules, game, restaurant)
        ill_will = (1 - share) / (rules.players - 1) - share
        for index in range(moves.size):
            cell = cell_of(moves.codes[index])
            if cell in nearby:
                loss = _BOXING_IN / len(cells) ** 2 * (1.0 if cell in cells else 0.2)
                loss += _PIGEON * (cell in rules.pigeon_cells and game.pigeons.size > 0)
                scores.of[index] += ill_will * loss
    for index in range(moves.size):
        scores.best = max(scores.best, scores.of[index])
    shortlist(scores, 0, moves.size)
