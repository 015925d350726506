"""The verb *score*: every seat's points and rank, as if the game ended now."""

from sims.engine.hands import coins_in
from sims.engine.native.bits import members, popcount
from sims.engine.native.compiler import kernel
from sims.engine.pigeons import COINS_WORTH
from sims.engine.rulebook import COINS, MOST_PIGEONS, MOST_RESTAURANTS, MOST_TILES, Majority, Rules
from sims.engine.state import Game, Seat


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
def majority_count(rules: Rules, seat: Seat, majority: Majority, with_hand: bool) -> int:
    """Without the hand, it is the count that the other players can see."""
    if majority.kind == MOST_TILES:
        tiles = 0
        for region in members(majority.regions):
            tiles += seat.in_region[region]
        return tiles
    if majority.kind == MOST_RESTAURANTS:
        return popcount(seat.restaurants)
    if majority.kind == MOST_PIGEONS:
        return seat.pigeons_drawn
    if not with_hand:
        return seat.income
    return seat.income + coins_in(rules, seat.hand) + COINS_WORTH * (seat.playable[COINS] + seat.fresh[COINS])


@kernel
def _score_majority(rules: Rules, game: Game, index: int) -> None:
    majority = rules.majority_cards[game.majority_card].majorities[index]
    for seat in range(rules.players):
        game.seats[seat].score.majority_count[index] = majority_count(rules, game.seats[seat], majority, True)
    for seat in range(rules.players):
        mine, ahead = game.seats[seat].score, 0
        for rival in range(rules.players):
            ahead += game.seats[rival].score.majority_count[index] > mine.majority_count[index]
        mine.majority_points[index] = rules.majority_points[ahead] if mine.majority_count[index] else 0
        mine.majorities += mine.majority_points[index]


@kernel
def _beats(one: Seat, other: Seat) -> bool:
    if one.score.total != other.score.total:
        return one.score.total > other.score.total
    return one.tiles_taken > other.tiles_taken


@kernel
def score(rules: Rules, game: Game) -> None:
    for index in range(rules.players):
        seat = game.seats[index]
        failed = 0 if seat.bans.objectives else seat.personal
        seat.score.restaurants = restaurant_points(rules, game, seat)
        seat.score.terraces = terrace_points(rules, seat)
        seat.score.objectives = objective_points(rules, seat.claimed) - objective_points(rules, failed)
        seat.score.bonus, seat.score.majorities = rules.bonus_points[index], 0
    for index in range(rules.majority_cards[game.majority_card].size):
        _score_majority(rules, game, index)
    for index in range(rules.players):
        points = game.seats[index].score
        points.total = points.restaurants + points.terraces + points.objectives + points.majorities + points.bonus
    for index in range(rules.players):
        game.seats[index].score.rank = 1
        for rival in range(rules.players):
            game.seats[index].score.rank += _beats(game.seats[rival], game.seats[index])
