"""How far a move takes its player on objectives and majorities."""

from typing import Annotated

from sims.engine.counts import count_of
from sims.engine.moves import TERRACE, subject_of, verb_of
from sims.engine.rulebook import EACH_ROW, IN_REGIONS, NEEDS, ROWS_EMPTIED, Rules
from sims.engine.scoring import BySeat, count_all, place_points
from sims.engine.state import NOTHING, GameState, Seat
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear, copy_into, local
from sims.native.structs import Array, Int16, Int32, Struct
from sims.players.compiled.columns.facts import names_an_objective
from sims.players.compiled.columns.gains import play_what_is_sure
from sims.players.compiled.shapes import ShapeProgress, shape_progress
from sims.rules.limits import MAX_OBJECTIVES


class Progress(Struct):
    objective_steps: Int16
    common_steps: Int16
    points_to_claim: Int32
    steps_left: Int16
    majority_steps: Int16
    majority_points: Int32
    rival_majority_points: Int32


class _Races(Struct):
    """Where the mover stands."""

    steps_left: Annotated[Array[int], MAX_OBJECTIVES]  # for the objectives that it may claim
    majority_count: int  # summed over the majorities, as the two below are
    majority_points: int
    rival_majority_points: int


@kernel
def _tiles_to_empty(rules: Rules, seat: Seat, rows: int) -> int:
    """Counts the tiles that are left in so many of the shortest rows. Those that are empty come first."""
    uncounted = (1 << rules.row_count) - 1
    tiles = 0
    for _ in range(min(rows, rules.row_count)):
        shortest = NOTHING
        fewest = 0
        for row in members(uncounted):
            left = rules.rows[row].length - seat.taken[row]
            if shortest == NOTHING or left < fewest:
                shortest = row
                fewest = left
        uncounted &= ~(1 << shortest)
        tiles += fewest
    return tiles


@kernel
def _steps_left(rules: Rules, game: GameState, card: int) -> int:
    """Counts what the mover lacks for an objective. A shape counts only where its other cells are still free."""
    seat = game.seats[game.seat]
    objective = rules.objectives[card]
    steps = 0
    if objective.kind == IN_REGIONS:
        for region in members(objective.regions):
            steps += max(objective.count - seat.in_region[region], 0)
    elif objective.kind == EACH_ROW:
        for row in range(rules.row_count):
            steps += max(objective.count - seat.taken[row], 0)
    elif objective.kind == ROWS_EMPTIED:
        steps = _tiles_to_empty(rules, seat, objective.count)
    elif objective.kind == NEEDS:
        needs = rules.needs[card]
        for need in range(needs.size):
            steps += max(needs.of[need].at_least - count_of(rules, game, seat, needs.of[need], True), 0)
    else:
        shape = local(ShapeProgress)
        shape_progress(seat.tiles, game.free, objective, shape)
        steps = objective.count - shape.tiles
    return steps


@kernel
def _open_to_mover(game: GameState) -> int:
    seat = game.seats[game.seat]
    return 0 if seat.bans.objectives else seat.personal | game.common


@kernel
def _size_up(rules: Rules, game: GameState, has_new_tiles: bool, races: _Races) -> None:
    """Without new tiles, the steps for the objectives that count only tiles are left as they are."""
    for card in members(_open_to_mover(game)):
        if has_new_tiles or rules.objectives[card].kind == NEEDS:
            races.steps_left[card] = _steps_left(rules, game, card)

    majorities = rules.majority_cards[game.majority_card]
    counts = local(BySeat)
    races.majority_count = races.majority_points = races.rival_majority_points = 0
    for which in range(majorities.size):
        count_all(rules, game, majorities.of[which], game.seat, counts)
        races.majority_count += counts.of[game.seat]
        for index in range(rules.players):
            if index == game.seat:
                races.majority_points += place_points(rules, counts, index)
            else:
                races.rival_majority_points += place_points(rules, counts, index)


@kernel
def _compare(rules: Rules, after: GameState, now: _Races, then: _Races, progress: Progress) -> None:
    clear(progress)
    for card in members(_open_to_mover(after)):
        steps = now.steps_left[card] - then.steps_left[card]
        if after.common >> card & 1:
            progress.common_steps += steps
        else:
            progress.objective_steps += steps
        if steps > 0 and then.steps_left[card] == 0:
            progress.points_to_claim += rules.objectives[card].points
    progress.majority_steps = then.majority_count - now.majority_count
    progress.majority_points = then.majority_points - now.majority_points
    progress.rival_majority_points = then.rival_majority_points - now.rival_majority_points


def describe_progress(
    rules: Rules, games: Array[GameState], places: Array[int], starts: Array[int], codes: Array[Int32],
    progress: Array[Progress],
) -> None:  # fmt: skip
    after = local(GameState)
    now = local(_Races)
    then = local(_Races)
    for number in range(len(places)):
        game = games[places[number]]
        _size_up(rules, game, True, now)
        for row in range(starts[number], starts[number + 1]):
            play_what_is_sure(rules, game, codes[row], after)
            copy_into(then, now)
            _size_up(rules, after, verb_of(codes[row]) == TERRACE, then)
            _compare(rules, after, now, then, progress[row])
            if names_an_objective(verb_of(codes[row])):
                progress[row].steps_left = _steps_left(rules, game, subject_of(codes[row]))
