"""Who decides what next, once a move has been played."""

from sims.engine import state
from sims.engine.dues import asks_for_a_decision, powers_ask_for_a_decision
from sims.engine.market import deck_has_cards
from sims.engine.objectives import claimable
from sims.engine.pigeons import in_hand, ripen_pigeons
from sims.engine.rulebook import EACH_TURN, Rules
from sims.engine.state import NOTHING, GameState
from sims.engine.triggers import set_off
from sims.engine.turn_order import first_seat_of, place_of, seat_at
from sims.native.compiler import kernel, rare


@rare
def _begin_with_powers(rules: Rules, game: GameState) -> None:
    seat = game.seats[game.seat]
    game.actions_left += seat.saved_actions
    seat.saved_actions = 0
    set_off(rules, game, EACH_TURN, seat.restaurants)
    if game.powers_due:
        game.draws_due = 0
        game.awaits_first_draw = True
        if not powers_ask_for_a_decision(rules, game):
            game.phase = state.ACTING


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
    if rules.has_powers:
        _begin_with_powers(rules, game)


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


@kernel
def carry_on(rules: Rules, game: GameState) -> None:
    """Turns to the most urgent thing that is due."""
    if asks_for_a_decision(rules, game):
        return
    if rules.has_powers and powers_ask_for_a_decision(rules, game):
        return
    if game.building:
        game.phase = state.BUILDING
    elif game.may_claim_again and in_hand(game.seats[game.seat]) & rules.claim_pigeons and claimable(rules, game):
        game.phase = state.CLAIMING_AGAIN
    else:
        game.may_claim_again, game.phase = False, state.ACTING
        if game.actions_left == 0:
            _end_turn(rules, game)
