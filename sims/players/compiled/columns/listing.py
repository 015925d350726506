"""Lists the legal moves of many games, and picks each game's best."""

from sims.engine.chance import below, nth
from sims.engine.legal import legal
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.lowering import local
from sims.native.structs import Array, Int32


def list_legal_moves(
    rules: Rules, games: Array[GameState], places: Array[int], starts: Array[int], codes: Array[Int32]
) -> None:
    """Fills in `starts` and `codes`, which must have room for `MAX_MOVES` in each game."""
    moves = local(Moves)
    starts[0] = 0
    for number in range(len(places)):
        legal(rules, games[places[number]], moves)
        start = starts[number]
        for index in range(moves.size):
            codes[start + index] = moves.codes[index]
        starts[number + 1] = start + moves.size


def pick_best_moves(
    games: Array[GameState], places: Array[int], starts: Array[int], scores: Array[float], picked: Array[int]
) -> None:
    """Gives the row of each game's highest score. Ties go by chance, or else every player would lean north-west."""
    for number in range(len(places)):
        best = scores[starts[number]]
        ties = 0
        for row in range(starts[number], starts[number + 1]):
            if scores[row] > best:
                best = scores[row]
                ties = 0
            ties += scores[row] == best

        game = games[places[number]]
        to_skip = below(nth(game.seats[game.seat].stream, game.decisions), ties)
        for row in range(starts[number], starts[number + 1]):
            if scores[row] == best:
                if to_skip == 0:
                    picked[number] = row
                    break
                to_skip -= 1
