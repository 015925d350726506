"""What effects have left due, in the order in which it is settled. Whatever cannot be done lapses."""

from sims.engine import state
from sims.engine.market import deck_has_cards
from sims.engine.objectives import take_objective
from sims.engine.pigeons import draw_pigeon
from sims.engine.powers import apply_pigeon, renew_standing_effects, use_next_power
from sims.engine.rulebook import Rules
from sims.engine.state import ANY_RESTAURANT, NOTHING, GameState
from sims.engine.stealing import steal
from sims.engine.terraces import takers_of_free_terrace
from sims.native.compiler import inlined, kernel, rare


@rare
def _someone_discards(rules: Rules, game: GameState) -> bool:
    """Hands the move to the next one clockwise that must, or back to the player whose effect it is."""
    cause = game.turn_of if game.power_of == NOTHING else game.openings[game.power_of].owner
    for step in range(1, rules.players + 1):
        game.seat = (cause + step) % rules.players
        seat = game.seats[game.seat]
        seat.discards_due = min(seat.discards_due, seat.hand.size)
        if seat.discards_due:
            return True
    game.has_discards_due = False
    return False


@kernel
def _a_draw_is_due(game: GameState) -> bool:
    if game.market_size == 0 and not deck_has_cards(game):
        game.draws_due = 0
    return game.draws_due > 0


@inlined
def _an_objective_is_offered(game: GameState) -> bool:
    game.objectives_due = min(game.objectives_due, game.objectives.size)
    if game.objectives_due:
        game.objectives_due -= 1
        game.offered = take_objective(game, game.seat, game.objectives_origin)
    return game.offered != NOTHING


@kernel
def _a_free_terrace_is_due(rules: Rules, game: GameState) -> bool:
    if game.free_terraces:
        is_rivals_build = game.building and game.seat != game.turn_of
        if is_rivals_build or not takers_of_free_terrace(rules, game):
            game.free_terraces = 0
    return game.free_terraces > 0


@rare
def _a_cell_can_be_blocked(game: GameState) -> bool:
    game.blocks_due = min(game.blocks_due, len(game.free))
    return game.blocks_due > 0


@inlined
def asks_for_a_decision(rules: Rules, game: GameState) -> bool:
    """Sets the phase to the most urgent one, if any is due."""
    if game.has_discards_due and _someone_discards(rules, game):
        game.phase = state.DISCARDING
    elif _a_draw_is_due(game):
        game.phase = state.DRAWING
    elif _an_objective_is_offered(game):
        game.phase = state.KEEPING
    elif _a_free_terrace_is_due(rules, game):
        game.phase = state.PLACING_FREE
    elif game.blocks_due and _a_cell_can_be_blocked(game):
        game.phase = state.BLOCKING
    else:
        return False
    return True


@rare
def powers_ask_for_a_decision(rules: Rules, game: GameState) -> bool:
    """Settles all else that is due, until a decision is. If none is, the move is back with the player of the turn."""
    while True:
        if game.steals_due:
            renew_standing_effects(rules, game)
            steal(rules, game)
        elif game.pigeons_due:
            game.pigeons_due -= 1
            pigeon = draw_pigeon(rules, game)
            if pigeon != NOTHING:
                apply_pigeon(rules, game, pigeon, ANY_RESTAURANT)
        elif game.powers_due:
            use_next_power(rules, game)
        else:
            game.seat = game.turn_of
            game.power_of = NOTHING
            if not game.awaits_first_draw:
                renew_standing_effects(rules, game)
                return False
            game.awaits_first_draw = False
            game.draws_due = 1
        if asks_for_a_decision(rules, game):
            return True
