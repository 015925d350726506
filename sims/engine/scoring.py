"""The verb *score*: every seat's points and rank, as if the game ended now."""

from typing import Annotated

from sims.engine.counts import count_of, is_slow, quick_count, times_by_counts
from sims.engine.rulebook import ANY_PLACE, END, FIRST_PLACE, LAST_PLACE, TILES, CountRule, Rules
from sims.engine.state import NOBODY, GameState, Seat
from sims.native.bits import lowest, members, popcount
from sims.native.compiler import inlined, kernel, rare, shared
from sims.native.lowering import clear, local
from sims.native.structs import Array, Struct
from sims.rules.limits import MAX_PLAYERS
from sims.rules.ranking import standing

SEES_ALL = NOBODY
_standing = kernel(standing)


class BySeat(Struct):
    of: Annotated[Array[int], MAX_PLAYERS]


@kernel
def restaurant_points(rules: Rules, game: GameState, seat: Seat) -> int:
    points = 0
    for restaurant in members(seat.restaurants):
        points += rules.kinds[game.openings[restaurant].kind].points
    return points


@kernel
def terrace_points(rules: Rules, seat: Seat) -> int:
    points = 0
    for row in members((1 << rules.row_count) - 1):  # LLVM would turn a range into slow vectors
        points += rules.rows[row].score[seat.taken[row]]
    return points


@kernel
def objective_points(rules: Rules, cards: int) -> int:
    points = 0
    for card in members(cards):
        points += rules.objectives[card].points
    return points


@kernel
def objective_penalties(rules: Rules, cards: int) -> int:
    points = 0
    for card in members(cards):
        points += rules.objectives[card].penalty
    return points


@rare
def _points_at_the_end(rules: Rules, game: GameState, seat: Seat, places: int, with_hand: bool) -> int:
    """Of the seat's powers that ask for one of a set of places."""
    points = 0
    for restaurant in members(seat.restaurants):
        powers = rules.powers[game.openings[restaurant].kind]
        for slot in range(powers.size):
            power = powers.of[slot]
            if power.when == END and places >> power.terms.place & 1:
                times = times_by_counts(rules, game, seat, restaurant, power.terms, with_hand)
                points += power.effects.points * times
    return points


@kernel
def bonus_points(rules: Rules, game: GameState, index: int, with_hand: bool) -> int:
    """The seat's head start, the points of effects, and those at the end that do not depend on its place."""
    points = rules.bonus_points[index] + game.seats[index].points_gained
    if rules.kinds_acting[END]:
        points += _points_at_the_end(rules, game, game.seats[index], 1 << ANY_PLACE, with_hand)
    return points


@rare
def _without_the_dearest(rules: Rules, cards: int, count: int) -> int:
    for _ in range(min(count, popcount(cards))):
        dearest = lowest(cards)
        for card in members(cards):
            if rules.objectives[card].penalty > rules.objectives[dearest].penalty:
                dearest = card
        cards ^= 1 << dearest
    return cards


@kernel
def failed_objectives(rules: Rules, seat: Seat, unclaimed: int) -> int:
    """Those of its unclaimed personal ones that would count against it."""
    if seat.bans.objectives:
        return 0
    return _without_the_dearest(rules, unclaimed, seat.pardons) if seat.pardons else unclaimed


@rare
def _count_slowly(rules: Rules, game: GameState, majority: CountRule, counts: BySeat) -> None:
    for index in range(rules.players):
        counts.of[index] = count_of(rules, game, game.seats[index], majority, False)


@inlined
def count_all(rules: Rules, game: GameState, majority: CountRule, viewer: int, counts: BySeat) -> None:
    """Each seat's count, as the viewer can see it."""
    if majority.kind == TILES:
        clear(counts)
        for region in members(majority.regions):
            for index in range(MAX_PLAYERS):
                counts.of[index] += game.seats[index].in_region[region]
    elif is_slow(majority):
        _count_slowly(rules, game, majority, counts)
    else:
        for index in range(rules.players):
            counts.of[index] = quick_count(rules, game.seats[index], majority, viewer in (index, SEES_ALL))


@kernel
def place_points(rules: Rules, counts: BySeat, index: int) -> int:
    ahead = 0
    for rival in range(rules.players):
        ahead += counts.of[rival] > counts.of[index]
    return rules.majority_points[ahead] if counts.of[index] else 0


@kernel
def banked_points(rules: Rules, game: GameState, index: int) -> int:
    """What lies on the table for all to see: everything but the majorities and the personal objectives."""
    seat = game.seats[index]
    points = restaurant_points(rules, game, seat) + terrace_points(rules, seat)
    return points + objective_points(rules, seat.claimed) + bonus_points(rules, game, index, False)


@rare
def places_of(rules: Rules, game: GameState, index: int) -> int:
    """The set of places that a seat holds in the points on show. A tie counts for both."""
    own = banked_points(rules, game, index)
    places = 1 << ANY_PLACE | 1 << FIRST_PLACE | 1 << LAST_PLACE
    for rival in range(rules.players):
        points = banked_points(rules, game, rival)
        if points != own:
            places &= ~(1 << (FIRST_PLACE if points > own else LAST_PLACE))
    return places


@kernel
def visible_points(rules: Rules, game: GameState, points: BySeat) -> None:
    """Each seat's banked points, and its majorities as the player to move can count them."""
    card, counts = rules.majority_cards[game.majority_card], local(BySeat)
    for index in range(rules.players):
        points.of[index] = banked_points(rules, game, index)
    for which in range(card.size):
        count_all(rules, game, card.of[which], game.seat, counts)
        for index in range(rules.players):
            points.of[index] += place_points(rules, counts, index)


@kernel
def visible_counts(rules: Rules, game: GameState, which: int, viewer: int, counts: BySeat) -> None:
    """For one majority of the card in play."""
    count_all(rules, game, rules.majority_cards[game.majority_card].of[which], viewer, counts)


@shared
def score(rules: Rules, game: GameState) -> None:
    card, counts = rules.majority_cards[game.majority_card], local(BySeat)
    for index in range(rules.players):
        seat, points = game.seats[index], game.seats[index].score
        points.failed = failed_objectives(rules, seat, seat.personal)
        points.restaurants, points.terraces = restaurant_points(rules, game, seat), terrace_points(rules, seat)
        points.objectives = objective_points(rules, seat.claimed) - objective_penalties(rules, points.failed)
        points.bonus, points.majorities = bonus_points(rules, game, index, True), 0
        for pigeon in members(rules.scoring_pigeons):
            points.bonus += rules.points_if_kept[pigeon] * (seat.playable[pigeon] + seat.fresh[pigeon])
        if rules.kinds_acting[END]:
            points.bonus += _points_at_the_end(rules, game, seat, places_of(rules, game, index) ^ 1 << ANY_PLACE, True)
    for which in range(card.size):
        count_all(rules, game, card.of[which], SEES_ALL, counts)
        for index in range(rules.players):
            points = game.seats[index].score
            points.majority_count[which] = counts.of[index]
            points.majority_points[which] = place_points(rules, counts, index)
            points.majorities += points.majority_points[which]
    for index in range(rules.players):
        points = game.seats[index].score
        points.total = points.restaurants + points.terraces + points.objectives + points.majorities + points.bonus
        counts.of[index] = _standing(points.total, game.seats[index].tiles_taken)
    for index in range(rules.players):
        game.seats[index].score.rank = 1
        for rival in range(rules.players):
            game.seats[index].score.rank += counts.of[rival] > counts.of[index]
