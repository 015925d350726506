"""The verb *step*: plays one legal move, then finds who decides what next."""

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.ending import check_end
from sims.engine.market import deck_has_cards, discard, draw
from sims.engine.moves import cell_of, subject_of, verb_of
from sims.engine.objectives import claim, claimable, take_objective
from sims.engine.pigeons import COINS_WORTH, can_play, play_pigeon
from sims.engine.restaurants import open_restaurant
from sims.engine.rulebook import COINS, CROWD, OBJECTIVE, PIGEON_KINDS, Rules
from sims.engine.state import NOTHING, Game
from sims.engine.terraces import place_terrace
from sims.native.compiler import kernel
from sims.native.lowering import clear


@kernel
def _begin_turn(rules: Rules, game: Game, index: int) -> None:
    seat = game.seats[index]
    game.seat, game.has_built, game.actions_left = index, False, rules.actions_per_turn
    game.round += index == 0
    game.phase = state.DRAWING if game.market_size > 0 or deck_has_cards(game) else state.ACTING
    game.draws_due = game.phase == state.DRAWING
    seat.turns += 1
    seat.income += seat.raise_in == game.round
    for pigeon in range(PIGEON_KINDS):
        seat.playable[pigeon] += seat.fresh[pigeon]
    clear(seat.fresh)


@kernel
def _end_turn(rules: Rules, game: Game) -> None:
    if game.seat + 1 < rules.players:
        _begin_turn(rules, game, game.seat + 1)
    elif game.end_reason != NOTHING:
        game.phase = state.OVER
    elif game.round == rules.max_rounds:
        game.end_reason, game.phase = state.BY_ROUND_LIMIT, state.OVER
    else:
        _begin_turn(rules, game, 0)


@kernel
def _carry_on(rules: Rules, game: Game) -> None:
    """Turns to the most urgent thing that is pending."""
    seat = game.seats[game.seat]
    if game.market_size == 0 and not deck_has_cards(game):
        game.draws_due = 0
    if game.draws_due > 0:
        game.phase = state.DRAWING
    elif game.free_terrace_for != NOTHING:
        game.phase = state.PLACING_FREE
    elif game.building:
        game.phase = state.BUILDING
    elif game.offered != NOTHING:
        game.phase = state.KEEPING
    elif game.may_claim_again and can_play(seat, OBJECTIVE) and claimable(rules, game):
        game.phase = state.CLAIMING_AGAIN
    else:
        game.may_claim_again, game.phase = False, state.ACTING
        if game.actions_left == 0:
            _end_turn(rules, game)


@kernel
def _choose_at_set_up(rules: Rules, game: Game, card: int) -> None:
    seat = game.seats[game.seat]
    seat.personal, game.fates[card].kept = 1 << card, True
    seat.spare |= seat.choice & ~seat.personal
    seat.choice = 0
    if game.seat + 1 < rules.players:
        game.seat += 1
        return
    for index in range(rules.players):
        game.common |= game.seats[index].spare
        game.seats[index].spare = 0
    _begin_turn(rules, game, 0)


@kernel
def _play_objective_move(game: Game, verb: int, card: int) -> None:
    seat = game.seats[game.seat]
    if verb == verbs.KEEP:
        seat.personal |= 1 << card
        game.offered, game.fates[card].kept = NOTHING, True
    elif verb == verbs.SHARE:
        game.common |= 1 << card
        game.offered = NOTHING
    elif verb == verbs.PIGEON_OBJECTIVE:
        play_pigeon(seat, OBJECTIVE)
        game.offered = take_objective(game, game.seat, state.BY_PIGEON)
    else:
        if verb == verbs.PIGEON_CLAIM:
            play_pigeon(seat, OBJECTIVE)
        game.may_claim_again = verb == verbs.CLAIM
        claim(game, card)


@kernel
def _play_building_move(rules: Rules, game: Game, verb: int) -> None:
    seat = game.seats[game.seat]
    if verb == verbs.BUILD:
        # There is one build a turn, so no income space has added anything yet.
        game.has_built, game.building, game.budget = True, True, seat.income
    elif verb == verbs.COIN:
        discard(rules, game, rules.coin, 1)
        seat.coins_spent += 1
        game.budget += 1
    elif verb == verbs.PIGEON_COINS:
        play_pigeon(seat, COINS)
        game.budget += COINS_WORTH
    elif verb == verbs.PIGEON_CROWD:
        play_pigeon(seat, CROWD)
        game.crowd_waiting = True
    else:
        game.building = game.crowd_waiting = game.may_claim_again = False
        game.budget = game.crowded = 0
        clear(game.covers_left)


@kernel
def step(rules: Rules, game: Game, move: int) -> None:
    verb, subject = verb_of(move), subject_of(move)
    game.decisions += 1
    if game.phase == state.CHOOSING:
        _choose_at_set_up(rules, game, subject)
        return
    if game.phase == state.ACTING and verb != verbs.PIGEON_OBJECTIVE:
        game.actions_left -= 1
    elif game.phase == state.DRAWING:
        game.draws_due -= 1

    if verb in (verbs.DRAW, verbs.DRAW_DECK, verbs.DISCARD):
        if verb == verbs.DISCARD:
            discard(rules, game, subject, 1)
        else:
            draw(rules, game, subject if verb == verbs.DRAW else NOTHING)
        if game.seats[game.seat].hand.size > rules.hand_limit:
            game.phase = state.DISCARDING
            return
    elif verb == verbs.TERRACE:
        place_terrace(rules, game, subject, cell_of(move))
    elif verb == verbs.OPEN:
        open_restaurant(rules, game, subject, cell_of(move))
    elif verb in (verbs.DONE, verbs.BUILD, verbs.COIN, verbs.PIGEON_COINS, verbs.PIGEON_CROWD):
        _play_building_move(rules, game, verb)
    else:
        _play_objective_move(game, verb, subject)

    if verb == verbs.OPEN or verb == (verbs.TERRACE if rules.end_immediately else verbs.DONE):
        check_end(rules, game)
        if rules.end_immediately and game.end_reason != NOTHING:
            game.phase = state.OVER
            return
    _carry_on(rules, game)
