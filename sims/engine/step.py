"""The verb *step*: plays one legal move."""

from sims.engine import moves as verbs
from sims.engine import rulebook as book
from sims.engine import state
from sims.engine.ending import check_end
from sims.engine.market import discard, draw
from sims.engine.moves import cell_of, pigeon_of, plays_pigeon, subject_of, verb_of
from sims.engine.objectives import claim
from sims.engine.pigeons import in_hand, spend_pigeon
from sims.engine.powers import apply_pigeon, play_pigeon, renew_standing_effects, use_every_power
from sims.engine.restaurants import open_restaurant
from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, GameState
from sims.engine.terraces import block_cell, place_terrace
from sims.engine.triggers import set_off
from sims.engine.turns import begin_turn, carry_on
from sims.native.bits import lowest
from sims.native.compiler import inlined, kernel, shared
from sims.native.lowering import clear
from sims.rules.limits import MAX_BUDGET


@kernel
def _choose_at_set_up(rules: Rules, game: GameState, card: int) -> None:
    seat = game.seats[game.seat]
    seat.personal, game.fates[card].kept = 1 << card, True
    seat.spare |= seat.choice & ~seat.personal
    seat.choice = 0
    if game.seat + 1 < rules.players:
        game.seat = game.turn_of = game.seat + 1
        return
    for index in range(rules.players):
        game.common |= game.seats[index].spare
        game.seats[index].spare = 0
    begin_turn(rules, game, 0)


@kernel
def _play_objective_move(rules: Rules, game: GameState, verb: int, card: int) -> None:
    seat = game.seats[game.seat]
    if verb == verbs.KEEP:
        seat.personal |= 1 << card
        game.offered, game.fates[card].kept = NOTHING, True
    elif verb == verbs.SHARE:
        game.common |= 1 << card
        game.offered = NOTHING
    else:
        if verb == verbs.PIGEON_CLAIM:
            spend_pigeon(seat, lowest(in_hand(seat) & rules.claim_pigeons))
        game.may_claim_again = verb == verbs.CLAIM
        claim(rules, game, card)


@kernel
def _play_building_move(rules: Rules, game: GameState, verb: int) -> None:
    seat = game.seats[game.seat]
    if verb == verbs.BUILD:
        game.builds, game.building = game.builds + 1, True
        game.budget = min(seat.income - game.income_used + seat.saved_money, MAX_BUDGET)
        game.covers_waiting = seat.saved_covers
        game.crowded = seat.touching
        seat.saved_money = seat.saved_covers = 0
        set_off(rules, game, book.YOU_BUILD, seat.restaurants)
    elif verb == verbs.COIN:
        discard(rules, game, rules.coin, 1)
        seat.coins_spent += 1
        game.budget += 1
    else:
        if game.building:  # other money is spent first, and only income is left for another build
            game.income_used = max(game.income_used, seat.income - game.budget)
        game.building = game.may_claim_again = False
        game.budget = game.crowded = game.covers_waiting = 0
        clear(game.covers_left)


@kernel
def _play_card_move(rules: Rules, game: GameState, verb: int, card: int) -> bool:
    """Returns whether the player is left over the hand limit."""
    seat = game.seats[game.seat]
    if verb == verbs.DISCARD:
        discard(rules, game, card, 1)
        if seat.discards_due:
            seat.discards_due -= 1
            return False
    else:
        draw(rules, game, card if verb == verbs.DRAW else NOTHING)
    return seat.hand.size > seat.hand_limit


@kernel
def _may_end_game(rules: Rules, game: GameState, verb: int) -> bool:
    if verb == verbs.TERRACE:
        return rules.end_immediately or not game.building
    return verb == verbs.OPEN or (verb == verbs.DONE and not rules.end_immediately)


@inlined
def _play(rules: Rules, game: GameState, move: int) -> None:
    verb, subject, pigeon = verb_of(move), subject_of(move), NOTHING
    game.decisions += 1
    if game.phase == state.CHOOSING:
        _choose_at_set_up(rules, game, subject)
        return
    if game.phase == state.ACTING and not plays_pigeon(verb):
        game.actions_left -= 1
    elif game.phase == state.DRAWING:
        game.draws_due -= 1

    if verb in (verbs.DRAW, verbs.DRAW_DECK, verbs.DISCARD):
        if _play_card_move(rules, game, verb, subject):
            game.phase = state.DISCARDING
            return
    elif verb == verbs.TERRACE:
        pigeon = place_terrace(rules, game, subject, cell_of(move))
    elif verb == verbs.OPEN:
        open_restaurant(rules, game, subject, cell_of(move))
    elif verb in (verbs.DONE, verbs.BUILD, verbs.COIN):
        _play_building_move(rules, game, verb)
    elif plays_pigeon(verb):
        play_pigeon(rules, game, pigeon_of(verb, subject))
    elif verb == verbs.BLOCK:
        game.blocks_due -= 1
        block_cell(game, cell_of(move))
    else:
        _play_objective_move(rules, game, verb, subject)

    if _may_end_game(rules, game, verb):
        check_end(rules, game)
        if rules.end_immediately and game.end_reason != NOTHING:
            use_every_power(rules, game)
            game.phase = state.OVER
            return
    if pigeon != NOTHING:
        apply_pigeon(rules, game, pigeon, subject)
    carry_on(rules, game)


@shared
def step(rules: Rules, game: GameState, move: int) -> None:
    _play(rules, game, move)
    if rules.has_powers:
        renew_standing_effects(rules, game)
