"""Each seat's chance of winning at the start of a turn, with every card in view."""

import math
from typing import Annotated

from sims.engine.rulebook import Rules
from sims.engine.scoring import score
from sims.engine.state import ACTING, OVER, GameState
from sims.native.bits import members
from sims.native.compiler import kernel, shared
from sims.native.layers import standardise
from sims.native.lowering import clear, copy_into, local
from sims.native.structs import Array, Struct
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.expert.hand import COSTS
from sims.players.compiled.expert.network import JUDGE, Expert, Question, answer, take_in_context
from sims.players.compiled.expert.shape import POINTS
from sims.players.compiled.expert.situation import Notes, Own, read_board, read_own
from sims.players.compiled.expert.table import (
    RuleFeatures,
    TableFeatures,
    place_shift,
    read_rules,
    read_standings,
    read_table,
)
from sims.players.compiled.expert.targets import Rivals, Targets, read_targets
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import soft_sign
from sims.rules.limits import MAX_PLAYERS


class Outlook(Struct):
    chances: Annotated[Array[float], MAX_PLAYERS]
    leads: Annotated[Array[float], MAX_PLAYERS]  # final points, less the table's mean


class Contender(Struct):
    own: Own
    is_next: float
    lead: float  # if the game ended now
    is_winning: float
    can_open: float
    ready_before: float  # rivals who move sooner and can open
    lead_on_opening: float
    is_unlearned: float
    place_shift: float
    targets: Targets


class Field(Struct):
    table: TableFeatures
    ready: float
    nearly_ready: float
    most_points: float
    most_income: float
    near_emptying: float
    unlearned: float  # the share of the seats
    rules: RuleFeatures


class _Contenders(Struct):
    of: Annotated[Array[Contender], MAX_PLAYERS]
    wishlists: Annotated[Array[Wishlist], MAX_PLAYERS]


@kernel
def _read_targets(rules: Rules, lookups: Lookups, game: GameState, contenders: _Contenders, seat: int) -> None:
    """The judge sees every hand, so it knows what each rival is after. One that moves sooner counts for more."""
    rivals = local(Rivals)
    clear(rivals)
    for rival in members((1 << rules.players) - 1 ^ 1 << seat):
        wishlist = contenders.wishlists[rival]
        is_sooner = contenders.of[rival].own.standing.wait < contenders.of[seat].own.standing.wait
        for kind in members(wishlist.kinds):
            hope = wishlist.of[kind].hope
            rivals.hopes[kind] += hope * hope * (2.0 if is_sooner else 1.0)
    game.seat = seat
    read_targets(rules, lookups, game, contenders.wishlists[seat], rivals, contenders.of[seat].targets)


@kernel
def _compare(rules: Rules, game: GameState, seats: Array[Contender], field: Field) -> None:
    for index in range(rules.players):
        seat, own, nearly = seats[index], seats[index].own, 0.0
        for size in range(COSTS):
            seat.can_open = max(seat.can_open, own.cards.prospects.ready[size], own.cards.with_market[size] // 1)
            nearly = max(nearly, own.cards.prospects.nearly[size])
        field.ready, field.nearly_ready = field.ready + seat.can_open, field.nearly_ready + nearly
        field.most_points = max(field.most_points, own.standing.points)
        field.most_income = max(field.most_income, own.standing.income)
        field.near_emptying = max(field.near_emptying, own.standing.near_emptying)
    for index in range(rules.players):
        seat, best = seats[index], -(1 << 30)
        for rival in range(rules.players):
            if rival != index:
                best = max(best, game.seats[rival].score.total)
                seat.ready_before += seats[rival].can_open * (seats[rival].own.standing.wait < seat.own.standing.wait)
        seat.is_next, seat.lead = index == game.seat, game.seats[index].score.total - best
        seat.is_winning = soft_sign(seat.lead, 2.0)
        last_turn = seat.own.building.next_build + seat.own.cards.prospects.best_ready
        seat.lead_on_opening = soft_sign(seat.lead + 0.7 * last_turn, 5.0)


@kernel
def _describe(rules: Rules, lookups: Lookups, game: GameState, expert: Expert, question: Question) -> None:
    contenders, field, notes, mover = local(_Contenders), local(Field), local(Notes), game.seat
    seats = contenders.of
    clear(seats)
    clear(field)
    read_standings(rules, lookups, game, notes.standings)
    for index in range(rules.players):
        seats[index].is_unlearned = expert.unlearned >> index & 1
        field.unlearned += seats[index].is_unlearned / rules.players
        game.seat = index  # features are read through the mover's eyes
        read_board(rules, lookups, game, expert.plain, notes)
        read_own(rules, lookups, game, expert.plain, ACTING, notes, seats[index].own)
        seats[index].place_shift = place_shift(rules, game)
        copy_into(contenders.wishlists[index], notes.wishlist)
        if index == mover:
            read_table(rules, game, notes.priorities, field.table)
    for index in range(rules.players):
        _read_targets(rules, lookups, game, contenders, index)
    game.seat, network = mover, expert.networks[JUDGE]
    _compare(rules, game, seats, field)
    read_rules(lookups, game, field.rules)
    question.count, question.network = rules.players, JUDGE
    question.context_size = standardise(
        question.context, field, network.context_offsets, network.context_scales, network.context_rests
    )
    for index in range(rules.players):
        question.item_size = standardise(
            question.items[index], seats[index], network.item_offsets, network.item_scales, network.item_rests
        )


@shared
def judge(
    rules: Rules, lookups: Lookups, game: GameState, expert: Expert, question: Question, outlook: Outlook
) -> None:
    """The game is over, or a turn is about to begin."""
    score(rules, game)
    if game.phase == OVER:
        for seat in range(rules.players):
            outlook.chances[seat], outlook.leads[seat] = game.seats[seat].score.rank == 1, game.seats[seat].score.total
    else:
        _describe(rules, lookups, game, expert, question)
        take_in_context(expert.networks[JUDGE], question)
        answer(expert.networks[JUDGE], question, 2)
        for seat in range(rules.players):
            outlook.chances[seat] = math.exp(min(max(question.answers[seat][0], -300.0), 300.0))
            outlook.leads[seat] = POINTS * question.answers[seat][1]
    odds = points = 0.0
    for seat in range(rules.players):
        odds, points = odds + outlook.chances[seat], points + outlook.leads[seat]
    for seat in range(rules.players):
        outlook.chances[seat] /= odds
        outlook.leads[seat] -= points / rules.players
