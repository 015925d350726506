"""From a position file to a game that the engine can go on with. The kernels check nothing, so all is checked here."""

from collections.abc import Iterator

import numpy as np

from sims.engine import ending, powers, state, turn_order
from sims.engine.position import Position, Setup, plain_deal
from sims.engine.rulebook import LOWEST_SCORE_FIRST
from sims.engine.state import ANY_RESTAURANT, NOTHING, PHASES
from sims.errors import InputError, within
from sims.native.compiler import Entry
from sims.records.faults import Fault, Impossible
from sims.records.positions.cards import hand_out_cards
from sims.records.positions.format import SEAT_FIELDS, TURN_FIELDS, UNSEEN, Layout, with_keys
from sims.records.positions.square import lay_out_square
from sims.records.record import RecordSource, read_source
from sims.rules.loading import load_ruleset
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import END_REASONS

_check_end, _first_seat_of = Entry(ending.check_end), Entry(turn_order.first_seat_of)
_renew_standing_effects = Entry(powers.renew_standing_effects)


def load_position(source: RecordSource, seed: int, to_advise: bool = False) -> Position:
    data, place, folder = read_source(source)
    layout = Layout.checked(data, place)
    with within(place):
        ruleset = load_ruleset(layout.rules, folder=folder, was_played=True)
        position, faults = laid_out(with_keys(layout, ruleset), ruleset, seed, to_advise)
    if faults:
        raise Impossible(place, faults)
    return position


def laid_out(layout: Layout, ruleset: Ruleset, seed: int, to_advise: bool) -> tuple[Position, list[Fault]]:
    """With any fault, the position can be shown but must not be played. One `to_advise` needs a mover who sees."""
    check_player_count(ruleset, layout.players)
    if len(layout.seats) != layout.players:
        raise InputError(f"seats: has {len(layout.seats)} entries, for {layout.players} players")
    setup, chance = Setup.of(ruleset, layout.players), np.random.default_rng(seed)
    position = Position.dealt(setup, plain_deal())
    position.game.majority_card = setup.names.majority_cards.index(layout.majority_card)
    faults = [*lay_out_square(position, layout), *hand_out_cards(position, layout, chance)]
    for seat, own in zip(position.game.seats, layout.seats):
        seat.stream = int(chance.integers(2**62))
        seat.income = seat.income if own.income is None else own.income
        seat.points_gained = seat.points_gained if own.points is None else own.points
        for key in SEAT_FIELDS:
            setattr(seat, key, getattr(own, key))
    faults += _set_turn(position, layout)
    if not faults:
        faults += _set_powers_due(position, layout)
    if not faults:
        _renew_standing_effects(setup.rules, position.game)
        faults += _check_turn(position, layout, to_advise)
    return position, list({str(each): each for each in faults}.values())


def _set_turn(position: Position, layout: Layout) -> Iterator[Fault]:
    rules, game, turn = position.setup.rules, position.game, layout.turn
    game.round, latest = layout.round, game.last_round
    game.end_reason = NOTHING if layout.ending is None else END_REASONS.index(layout.ending)
    # A build may empty its last row and go on, if the round is to be finished.
    for game.seat in range(0 if turn.building and not rules.end_immediately else rules.players):
        _check_end(rules, game)
    game.seat = game.turn_of = 0
    if max(layout.to_move, turn.of or 0) >= rules.players:
        yield Fault("seat", "to_move", {"last": rules.players - 1})
        return
    game.seat, game.turn_of = layout.to_move, layout.to_move if turn.of is None else turn.of
    game.phase = PHASES.index(turn.phase)
    game.has_discards_due = any(own.discards_due for own in layout.seats)
    yield from _set_round(position, layout, latest)
    game.actions_left = rules.actions_per_turn if turn.actions_left is None else turn.actions_left
    game.draws_due = turn.phase == "draw" if turn.draws_due is None else turn.draws_due
    for key in TURN_FIELDS:
        setattr(game, key, getattr(turn, key))
    game.building = turn.building or turn.phase == "build"
    game.free_terrace_for = ANY_RESTAURANT if turn.free_terraces_for is None else turn.free_terraces_for
    for number, covers in turn.covers_left:
        game.crowded, game.covers_left[number] = game.crowded | 1 << number, covers


def _set_powers_due(position: Position, layout: Layout) -> Iterator[Fault]:
    rules, game, turn = position.setup.rules, position.game, layout.turn
    game.power_of = NOTHING if turn.power_of is None else turn.power_of
    if game.power_of >= game.opened or (turn.power_of is not None and not rules.has_powers):
        yield Fault("turn", "turn.power_of", {"phase": turn.phase})
    for restaurant, number in turn.powers_due:
        if restaurant >= game.opened or number > rules.powers[game.openings[restaurant].kind].size:
            yield Fault("turn", "turn.powers_due", {"phase": turn.phase})
        game.times_due[restaurant][number - 1] += 1
        game.powers_due |= 1 << restaurant


def _set_round(position: Position, layout: Layout, latest: int) -> Iterator[Fault]:
    """Who began it, and which is the last. Where the table cannot show either, the file must say."""
    rules, game = position.setup.rules, position.game
    if layout.round > latest or (layout.round == 0) != (layout.turn.phase == "set_up"):
        yield Fault("round", "round", {"last": latest})
        return
    game.first_seat = _first_seat_of(rules, game, game.round) if game.round else 0
    if game.round and rules.turn_order == LOWEST_SCORE_FIRST:
        if layout.first_seat is None or layout.first_seat >= rules.players:
            yield Fault("first_seat", "first_seat", {"last": rules.players - 1})
        else:
            game.first_seat = layout.first_seat
    if game.end_reason != NOTHING:
        soonest, game.last_round = game.round, min(game.round + rules.rounds_after_end, latest)
        if layout.last_round is not None and soonest <= layout.last_round <= game.last_round:
            game.last_round = layout.last_round
        elif layout.last_round is not None or (game.last_round > soonest and not position.over):
            yield Fault("last_round", "last_round", {"first": soonest, "last": game.last_round})


def _check_turn(position: Position, layout: Layout, to_advise: bool) -> Iterator[Fault]:
    game, phase, seats = position.game, position.game.phase, layout.seats
    has_ended = game.end_reason != NOTHING and position.setup.rules.end_immediately
    if (has_ended and not position.over) or (position.over and to_advise):
        yield Fault("over", "restaurants", {})
        return
    if position.over:
        if game.end_reason == NOTHING:
            yield Fault("turn", "ending", {"phase": layout.turn.phase})
        return
    claim_pigeons = game.seats[game.seat].playable_kinds & position.setup.rules.claim_pigeons
    settling = game.turn_of if game.power_of == NOTHING else game.openings[game.power_of].owner
    misfits = {
        "turn.of": game.seat != settling and not (phase == state.DISCARDING and seats[game.seat].discards_due),
        "turn.power_of": game.power_of != NOTHING and phase in (state.ACTING, state.BUILDING, state.CLAIMING_AGAIN),
        "turn.blocks_due": phase == state.BLOCKING and game.blocks_due == 0,
        "turn.actions_left": phase == state.ACTING and game.actions_left == 0,
        "turn.draws_due": phase == state.DRAWING and game.draws_due == 0,
        "turn.offered": phase == state.KEEPING and game.offered == NOTHING,
        "turn.free_terraces": phase == state.PLACING_FREE and game.free_terraces == 0,
        "turn.free_terraces_for": game.free_terrace_for >= game.opened,
        "turn.covers_left": game.crowded >> game.opened,
        f"seats[{game.seat}].pigeons": phase == state.CLAIMING_AGAIN and not claim_pigeons,
    }
    for seat, own in enumerate(seats):
        misfits[f"seats[{seat}].choice"] = bool(own.choice) != (phase == state.CHOOSING and seat >= game.seat)
    wrong = [where for where, is_wrong in misfits.items() if is_wrong]
    if not wrong and not position.legal():
        wrong = ["turn"]
    yield from (Fault("turn", where, {"phase": layout.turn.phase}) for where in wrong)
    for key in ("hand", "pigeons", "new_pigeons", "objectives", "choice") if to_advise else ():
        if UNSEEN in getattr(seats[game.seat], key):
            yield Fault("own_cards", f"seats[{game.seat}].{key}", {})
