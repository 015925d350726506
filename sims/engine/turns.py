"""Who decides what next, once a move has been played."""

from sims.engine import state
from sims.engine.market import deck_has_cards
from sims.engine.objectives import claimable, take_objective
from sims.engine.pigeons import in_hand, ripen_pigeons
from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, GameState
from sims.engine.terraces import takers_of_free_terrace
from sims.engine.turn_order import first_seat_of, place_of, seat_at
from sims.native.compiler import inlined, kernel, rare


@kernel
def begin_turn(rules: Rules, game: GameState, place: int) -> None:
    if place == 0:
        game.round += 1
        game.first_seat = first_seat_of(rules, game, game.round)
    game.seat = game.turn_of = seat_at(rules, game, place)
    game.builds, game.income_used, game.actions_left = 0, 0, rules.actions_per_turn
    game.phase = state.DRAWING if game.market_size > 0 or deck_has_cards(game) else state.ACTING
    game.draws_due = game.phase == state.DRAWING
    seat = game.seats[game.seat]
    seat.turns += 1
    seat.income += seat.raise_in == game.round
    ripen_pigeons(seat)


@kernel
def _end_turn(rules: Rules, game: GameState) -> None:
    place = place_of(rules, game, game.seat) + 1
    if place < rules.players:
        begin_turn(rules, game, place)
    elif game.round < game.last_round:
        begin_turn(rules, game, 0)
    else:
        game.phase = state.OVER
        if game.end_reason == NOTHING:
            game.end_reason = state.BY_ROUNDS if rules.end_round else state.BY_ROUND_LIMIT


@rare
def _a_rival_discards(rules: Rules, game: GameState) -> bool:
    """Hands the move to the next one clockwise that must, or back to the player whose turn it is."""
    for step in range(1, rules.players):
        game.seat = (game.turn_of + step) % rules.players
        rival = game.seats[game.seat]
        rival.discards_due = min(rival.discards_due, rival.hand.size)
        if rival.discards_due:
            return True
    game.seat, game.rivals_must_discard = game.turn_of, False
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
    if game.free_terraces and not takers_of_free_terrace(rules, game):
        game.free_terraces = 0
    return game.free_terraces > 0


@kernel
def carry_on(rules: Rules, game: GameState) -> None:
    """Turns to the most urgent thing that is due. Whatever cannot be done lapses."""
    if game.rivals_must_discard and _a_rival_discards(rules, game):
        game.phase = state.DISCARDING
    elif _a_draw_is_due(game):
        game.phase = state.DRAWING
    elif _an_objective_is_offered(game):
        game.phase = state.KEEPING
    elif _a_free_terrace_is_due(rules, game):
        game.phase = state.PLACING_FREE
    elif game.building:
        game.phase = state.BUILDING
    elif game.may_claim_again and in_hand(game.seats[game.seat]) & rules.claim_pigeons and claimable(rules, game):
        game.phase = state.CLAIMING_AGAIN
    else:
        game.may_claim_again, game.phase = False, state.ACTING
        if game.actions_left == 0:
            _end_turn(rules, game)
