"""The verb *score*: every seat's points and rank, as if the game ended now."""

from typing import Annotated

from sims.engine.hands import coins_in
from sims.engine.pigeons import COINS_WORTH
from sims.engine.rulebook import COINS, MOST_PIGEONS, MOST_RESTAURANTS, MOST_TILES, Majority, Rules
from sims.engine.state import NOBODY, Game, Seat
from sims.native.bits import members, popcount
from sims.native.compiler import inlined, kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Struct
from sims.rules.limits import MAX_PLAYERS
from sims.rules.ranking import standing

SEES_ALL = NOBODY
_standing = kernel(standing)


class BySeat(Struct):
    of: Annotated[Array[int], MAX_PLAYERS]


@kernel
def restaurant_points(rules: Rules, game: Game, seat: Seat) -> int:
    points = 0
    for restaurant in members(seat.restaurants):
        points += rules.kinds[game.openings[restaurant].kind].points
    return points


@kernel
def terrace_points(rules: Rules, seat: Seat) -> int:
    points = 0
    for row in range(rules.row_count):
        points += rules.rows[row].score[seat.taken[row]]
    return points


@kernel
def objective_points(rules: Rules, cards: int) -> int:
    points = 0
    for card in members(cards):
        points += rules.objectives[card].points
    return points


@kernel
def _count_of_others(rules: Rules, seat: Seat, majority: Majority, with_hand: bool) -> int:
    """For a majority that counts no tiles. Without the hand, it is the count that the other players can see."""
    if majority.kind == MOST_RESTAURANTS:
        return popcount(seat.restaurants)
    if majority.kind == MOST_PIGEONS:
        return seat.pigeons_drawn
    if not with_hand:
        return seat.income
    return seat.income + coins_in(rules, seat.hand) + COINS_WORTH * (seat.playable[COINS] + seat.fresh[COINS])


@kernel
def failed_objectives(seat: Seat) -> int:
    """Those that would count against it."""
    return 0 if seat.bans.objectives else seat.personal


@inlined
def count_all(rules: Rules, game: Game, majority: Majority, viewer: int, counts: BySeat) -> None:
    """Each seat's count, as the viewer can see it."""
    if majority.kind == MOST_TILES:
        clear(counts)
        for region in members(majority.regions):
            for index in range(MAX_PLAYERS):
                counts.of[index] += game.seats[index].in_region[region]
        return
    for index in range(rules.players):
        counts.of[index] = _count_of_others(rules, game.seats[index], majority, viewer in (index, SEES_ALL))


@kernel
def _place_points(rules: Rules, counts: BySeat, index: int) -> int:
    ahead = 0
    for rival in range(rules.players):
        ahead += counts.of[rival] > counts.of[index]
    return rules.majority_points[ahead] if counts.of[index] else 0


@kernel
def banked_points(rules: Rules, game: Game, index: int) -> int:
    """What lies on the table for all to see: everything but the majorities and the personal objectives."""
    seat = game.seats[index]
    points = restaurant_points(rules, game, seat) + terrace_points(rules, seat)
    return points + objective_points(rules, seat.claimed) + rules.bonus_points[index]


@kernel
def visible_points(rules: Rules, game: Game, points: BySeat) -> None:
    """Each seat's banked points, and its majorities as the player to move can count them."""
    card, counts = rules.majority_cards[game.majority_card], local(BySeat)
    for index in range(rules.players):
        points.of[index] = banked_points(rules, game, index)
    for which in range(card.size):
        count_all(rules, game, card.majorities[which], game.seat, counts)
        for index in range(rules.players):
            points.of[index] += _place_points(rules, counts, index)


@kernel
def score(rules: Rules, game: Game) -> None:
    card, counts = rules.majority_cards[game.majority_card], local(BySeat)
    for index in range(rules.players):
        seat, points = game.seats[index], game.seats[index].score
        points.failed = failed_objectives(seat)
        points.restaurants, points.terraces = restaurant_points(rules, game, seat), terrace_points(rules, seat)
        points.objectives = objective_points(rules, seat.claimed) - objective_points(rules, points.failed)
        points.bonus, points.majorities = rules.bonus_points[index], 0
    for which in range(card.size):
        count_all(rules, game, card.majorities[which], SEES_ALL, counts)
        for index in range(rules.players):
            points = game.seats[index].score
            points.majority_count[which] = counts.of[index]
            points.majority_points[which] = _place_points(rules, counts, index)
            points.majorities += points.majority_points[which]
    for index in range(rules.players):
        points = game.seats[index].score
        points.total = points.restaurants + points.terraces + points.objectives + points.majorities + points.bonus
        counts.of[index] = _standing(points.total, game.seats[index].tiles_taken)
    for index in range(rules.players):
        game.seats[index].score.rank = 1
        for rival in range(rules.players):
            game.seats[index].score.rank += counts.of[rival] > counts.of[index]
