"""Weighs the cards to draw and to discard."""

import math

from sims.engine import state
from sims.engine.market import deck_has_cards
from sims.engine.moves import Moves, subject_of
from sims.engine.rulebook import CARDS_HELD, MONEY, OPENED, Rules
from sims.engine.state import NOTHING, GameState
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.players.compiled.collecting import (
    CardWorths,
    loss_of_card,
    make_wishlist,
    match_hand,
    weigh_cards,
    worth_of_deck,
)
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.planning import TurnPlan
from sims.players.compiled.scores import Scores, shortlist
from sims.players.compiled.weights import Weights


@kernel
def size_up_hand(rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan) -> None:
    if not plan.has_wishlist or rules.kinds_acting[OPENED]:  # a power's worth depends on the hand
        make_wishlist(rules, lookups, game, w, plan.priorities, plan.wishlist)
        plan.has_wishlist = True
    match_hand(rules, lookups, game, w, plan.priorities, plan.wishlist)


@kernel
def weigh_draws(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan,
    moves: Moves, draws: int, scores: Scores,
) -> None:  # fmt: skip
    """They are the first moves."""
    seat = game.seats[game.seat]
    worths = local(CardWorths)
    for_holding = plan.priorities.count_pull[CARDS_HELD] * (1 - plan.priorities.future)
    overflow = w.full_hand if seat.hand.size >= seat.hand_limit else -for_holding
    weigh_cards(rules, lookups, w, plan.priorities, plan.wishlist, worths)
    if game.round == game.last_round and game.phase == state.ACTING and game.actions_left == 1:
        clear(worths)  # it is too late to use any card, but a coin may still count for a majority
        if rules.coin != NOTHING:
            worths.of[rules.coin] = plan.priorities.count_pull[MONEY]
    best, blind = -math.inf, int(deck_has_cards(game))
    if blind:
        best = worth_of_deck(rules, game, w, worths)
        scores.of[0] = best - overflow
    for index in range(blind, draws):
        worth = worths.of[subject_of(moves.codes[index])]
        scores.of[index], best = worth - overflow, max(best, worth)
    plan.best_draw, scores.best = best, max(scores.best, best - overflow)


@kernel
def weigh_discards(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan, moves: Moves, scores: Scores
) -> None:
    for index in range(moves.size):
        loss = loss_of_card(rules, lookups, game, w, plan.priorities, plan.wishlist, subject_of(moves.codes[index]))
        scores.of[index], scores.best = -loss, max(scores.best, -loss)
    shortlist(scores, 0, moves.size)
