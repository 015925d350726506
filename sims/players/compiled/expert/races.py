"""The majorities, as races: where a seat stands in each, and what one more would bring."""

from typing import Annotated

from sims.engine import rulebook as book
from sims.engine.rulebook import REGIONS, TILES, CountRule, Rules
from sims.engine.scoring import BySeat, count_all, place_points
from sims.engine.state import GameState
from sims.native.bitboard import Bitboard
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Struct
from sims.players.compiled.lookups import RANGES, UNIT, Lookups
from sims.players.compiled.priorities import is_wide, pace_of, soft_sign
from sims.rules.limits import MAX_MAJORITIES, MAX_PLAYERS


class Stakes(Struct):
    """Points from majorities: as they stand, and if counts may still move a little or a lot."""

    now: float
    soon: float
    later: float


class Race(Struct):
    place: int  # on the majority card
    regions: int
    is_wide: bool
    gain: Stakes
    gain_from_two: float  # points from two more, as things stand
    gain_from_three: float
    rivals_loss: float  # what one more takes from the rivals that matter


class Races(Struct):
    closeness: Annotated[Array[float], MAX_PLAYERS]  # how much each rival matters, from 0 to 1
    count: int
    of: Annotated[Array[Race], MAX_MAJORITIES]  # those that count tiles


class Majorities(Struct):
    wide: Stakes
    narrow: Stakes
    other: Stakes
    wide_in_reach: float  # the gain from one more tile, where the seat can get one
    narrow_in_reach: float
    narrow_nearby: float
    per_money: float
    per_pigeon: float
    per_restaurant: float


@kernel
def _stakes(rules: Rules, counts: BySeat, seat: int, pace: float, stakes: Stakes) -> None:
    last, soon, later = rules.majority_points[rules.players - 1], 0.0, 0.0
    for other in range(rules.players):
        gap = float(counts.of[seat] - counts.of[other])
        soon, later = soon + soft_sign(gap, 1.5 * pace), later + soft_sign(gap, 5 * pace)
    step = (rules.majority_points[0] - last) / (2 * rules.players - 2)
    stakes.now, stakes.soon, stakes.later = place_points(rules, counts, seat), soon * step, later * step


@kernel
def add_stakes(total: Stakes, stakes: Stakes, times: float) -> None:
    total.now += times * stakes.now
    total.soon += times * stakes.soon
    total.later += times * stakes.later


@kernel
def nearness(lookups: Lookups, cell: int, regions: int) -> float:
    nearest = 0
    for region in members(regions):
        nearest = max(nearest, lookups.closeness[REGIONS + region][cell])
    return nearest * (1 / UNIT)


@kernel
def _rivals_loss(rules: Rules, counts: BySeat, seat: int, pace: float, races: Races) -> float:
    step = (rules.majority_points[0] - rules.majority_points[rules.players - 1]) / (2 * rules.players - 2)
    loss = 0.0
    for rival in range(rules.players):
        gap = float(counts.of[seat] - counts.of[rival])
        loss += races.closeness[rival] * (soft_sign(gap + 1, pace) - soft_sign(gap, pace))
    return step * loss


@kernel
def _read_race(rules: Rules, game: GameState, majority: CountRule, races: Races, held: Stakes, race: Race) -> None:
    counts = local(BySeat)
    pace = pace_of(majority)
    count_all(rules, game, majority, game.seat, counts)
    _stakes(rules, counts, game.seat, pace, held)
    race.rivals_loss = _rivals_loss(rules, counts, game.seat, pace, races)
    counts.of[game.seat] += 1
    _stakes(rules, counts, game.seat, pace, race.gain)
    add_stakes(race.gain, held, -1.0)
    counts.of[game.seat] += 1
    race.gain_from_two = place_points(rules, counts, game.seat) - held.now
    counts.of[game.seat] += 1
    race.gain_from_three = place_points(rules, counts, game.seat) - held.now


@kernel
def touch_up_races(rules: Rules, game: GameState, regions: int, races: Races) -> None:
    """Those that count tiles in these regions."""
    for index in range(races.count):
        race = races.of[index]
        if race.regions & regions:
            _read_race(rules, game, rules.majority_cards[game.majority_card].of[race.place], races, local(Stakes), race)


@kernel
def read_majorities(
    rules: Rules, lookups: Lookups, game: GameState, reach: Bitboard, races: Races, read: Majorities
) -> None:
    card, held, races.count = rules.majority_cards[game.majority_card], local(Stakes), 0
    for index in range(card.size):
        majority, race = card.of[index], races.of[races.count]
        _read_race(rules, game, majority, races, held, race)
        gain = race.gain.soon + 0.25 * race.gain.now
        if majority.kind != TILES:
            add_stakes(read.other, held, 1.0)
            read.per_money += gain * (majority.kind in (book.MONEY, book.INCOME))
            read.per_pigeon += gain * (majority.kind == book.PIGEONS_DRAWN)
            read.per_restaurant += gain * (majority.kind in (book.RESTAURANTS, book.KINDS_OWNED, book.ON_ONE_SIDE))
            continue
        race.place, race.regions, race.is_wide = index, majority.regions, is_wide(majority)
        races.count += 1
        add_stakes(read.wide if race.is_wide else read.narrow, held, 1.0)
        ranges = 0
        for region in members(majority.regions):
            for steps in range(RANGES if lookups.within[region][0] & game.free & ~game.contested else 0):
                ranges |= bool(lookups.within[region][steps] & reach) << steps
        read.wide_in_reach += gain * (ranges & 1) * race.is_wide
        read.narrow_in_reach += gain * (ranges & 1) * (not race.is_wide)
        read.narrow_nearby += gain * ((ranges >> 1 & 1) + 0.5 * (ranges >> 2 & 1)) * (not race.is_wide)
