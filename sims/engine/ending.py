"""The conditions that end a game."""

from sims.engine.rulebook import NO_TILE, Rules
from sims.engine.state import BY_BOARD_FULL, BY_RESTAURANTS, BY_TERRACES, NOTHING, GameState
from sims.engine.terraces import buildable_restaurants, next_price, plain_cells, row_of
from sims.native.bits import members
from sims.native.compiler import kernel


@kernel
def _a_terrace_fits(rules: Rules, game: GameState) -> bool:
    for index in range(rules.players):
        seat = game.seats[index]
        for restaurant in members(buildable_restaurants(rules, game, seat)):
            has_tile = next_price(rules, seat, row_of(rules, game, restaurant)) != NO_TILE
            if has_tile and plain_cells(game, restaurant):
                return True
    return False


@kernel
def check_end(rules: Rules, game: GameState) -> None:
    """Notes the first condition to hold, and who brought it about."""
    if game.end_reason != NOTHING:
        return
    if game.opened >= rules.end_restaurants:
        game.end_reason = BY_RESTAURANTS
    elif game.seats[game.seat].rows_emptied >= rules.end_rows:
        game.end_reason = BY_TERRACES
    elif game.on_offer == 0 and not (rules.end_needs_no_terrace and _a_terrace_fits(rules, game)):
        game.end_reason = BY_BOARD_FULL
    else:
        return
    game.ended_by, game.last_round = game.seat, min(game.round + rules.rounds_after_end, game.last_round)
