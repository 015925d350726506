"""A feature adds to the moves that it names, as the engine itself shows them to be, and to no others."""

from sims.engine import moves as verbs
from sims.engine.notation import parts
from sims.engine.state import PLACING_FREE
from sims.native.bitboard import STRIDE, cells_of
from sims.players.heuristic import Heuristic
from sims.players.style import load_style
from tests.helpers import dealt


def favoured_by(weight, deals, changes=None):
    """Each position of some games, with a move that scores more when the weight is on."""
    for deal in range(deals):
        position = dealt(deal=deal, **changes or {})
        off, on = (Heuristic.of(load_style("balanced"), position.setup) for _ in range(2))
        setattr(on.weights, weight, 1.0)
        on.weights.follow_up = off.weights.follow_up = 0.0  # it would spread one cell's gain over the whole row
        while not position.over:
            legal, scores = position.legal(), off.scores(position)
            for index in (on.scores(position) > scores + 1e-9).nonzero()[0][:8]:
                yield position.copy(), legal[index]
            position.step(legal[scores.argmax()])


def test_a_double_opening_can_end_the_game_in_this_turn():
    found = list(favoured_by("double_opening", 40, {"players.4.end_restaurants": 2, "rules.starting_hand": 6}))
    assert len(found) > 10
    for position, move in found:
        seat = position.game.seat
        position.step(move)
        assert position.game.seat == seat and not position.over
        position.step(next(each for each in position.legal() if parts(each)[0] == verbs.OPEN))
        assert position.result()["end_reason"] == "restaurants"


def test_a_pigeon_in_reach_is_near_enough_for_the_budget():
    found = [each for each in favoured_by("pigeon_in_reach", 2) if parts(each[1])[0] == verbs.TERRACE]
    assert len(found) > 20
    for position, move in found:
        game, rules, (y, x) = position.game, position.setup.rules, divmod(parts(move)[2], STRIDE)
        steps = min(abs(x - px) + abs(y - py) for px, py in cells_of(rules.pigeon_cells & game.free))
        row = rules.kinds[game.openings[parts(move)[1]].kind].row
        taken = game.seats[game.seat].taken[row]
        prices = rules.rows[row].price.data[taken + (game.phase == PLACING_FREE) : taken + steps + 1]
        assert steps in (1, 2) and prices.sum() <= game.budget


def test_only_an_opening_gains_from_fresh_tiles_or_a_full_hand():
    for weight, applies in {
        "fresh_tiles": lambda game: True,
        "fresh_tiles_now": lambda game: game.actions_left == 2,
        "open_full_hand": lambda game: game.seats[game.seat].hand.size == 7,
    }.items():
        found = list(favoured_by(weight, 3))
        assert found and all(parts(move)[0] == verbs.OPEN and applies(position.game) for position, move in found)
