"""What a seat has going for it between two turns: the features from which its final score is forecast."""

import math

from sims.engine.hands import coins_in
from sims.engine.objectives import is_met
from sims.engine.pigeons import copies_held
from sims.engine.rulebook import Rules
from sims.engine.scoring import SEES_ALL, BySeat, count_all
from sims.engine.state import NOTHING, GameState
from sims.engine.terraces import beside, buildable_restaurants, next_price, plain_cells
from sims.engine.turn_order import place_of, turns_until
from sims.native.bitboard import no_cells
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.native.structs import Struct
from sims.players.compiled.aims import set_priorities
from sims.players.compiled.collecting import Wishlist, make_wishlist
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import worth_of_keeping
from sims.players.compiled.priorities import Priorities, pace_of
from sims.players.compiled.spending import Shop, stock_plainly, worth_of_budget
from sims.players.compiled.weights import Weights

_BUILDS_AHEAD = 4.0


class Features(Struct):
    """All floats, so that NumPy reads them as one vector."""

    score: float
    seat: float  # its place in this round
    wait: float  # turns until its own
    is_next: float
    turns: float  # of its own, as the heuristic guesses
    to_open: float  # restaurants until the end; 0 once the end is set off

    income: float
    income_squared: float
    tiles: float
    rows: float  # those that it can build from
    cheapness: float  # of their next tiles
    next_build: float
    later_builds: float
    later_points: float
    room: float
    pigeons_near: float

    cards: float
    coins: float
    best_appeal: float
    all_appeal: float
    can_open: float
    one_short: float
    crowd_pigeons: float
    ingredient_pigeons: float
    action_pigeons: float
    other_build_pigeons: float

    personal: float  # the points of its unclaimed objectives
    personal_met: float
    personal_hope: float
    common_met: float
    majorities: float
    majorities_soon: float
    majorities_later: float


@kernel
def _blurred_majorities(rules: Rules, game: GameState, spread: float) -> float:
    """Points above the average place, if counts may still move by about `spread`."""
    card, counts, places = rules.majority_cards[game.majority_card], local(BySeat), 0.0
    for index in range(card.size):
        majority = card.of[index]
        count_all(rules, game, majority, SEES_ALL, counts)
        for other in range(rules.players):
            gap = counts.of[game.seat] - counts.of[other]
            places += gap / math.sqrt(gap * gap + (spread * pace_of(majority)) ** 2)
    return places * (rules.majority_points[0] - rules.majority_points[rules.players - 1]) / (2 * rules.players - 2)


@kernel
def _read_cards(rules: Rules, game: GameState, wishlist: Wishlist, read: Features) -> None:
    seat = game.seats[game.seat]
    read.cards, read.coins = seat.hand.size, coins_in(rules, seat.hand)
    for kind in members(wishlist.kinds):
        read.best_appeal = max(read.best_appeal, wishlist.of[kind].appeal)
        read.all_appeal += wishlist.of[kind].appeal
    read.can_open, read.one_short = wishlist.fewest_missing == 0, wishlist.fewest_missing == 1
    read.crowd_pigeons = copies_held(seat, rules.crowd_pigeons)
    read.ingredient_pigeons = copies_held(seat, rules.opening_pigeons)
    read.action_pigeons = copies_held(seat, rules.action_pigeons)
    read.other_build_pigeons = copies_held(seat, rules.build_pigeons & ~rules.crowd_pigeons)


@kernel
def _read_objectives(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, read: Features
) -> None:
    seat = game.seats[game.seat]
    for card in members(0 if seat.bans.objectives else seat.personal | game.common):
        points, met = rules.objectives[card].points, is_met(rules, game, seat, card)
        if not seat.personal >> card & 1:
            read.common_met += points * met
            continue
        read.personal += points
        read.personal_met += points * met
        if not met:
            read.personal_hope += points + worth_of_keeping(rules, lookups, game, w, priorities, card) - w.keeping


@kernel
def _read_ground(rules: Rules, game: GameState, read: Features) -> None:
    usable, near = game.free & ~game.contested, no_cells()
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat])):
        near |= plain_cells(game, restaurant)
    near |= beside(near) & usable
    read.pigeons_near = math.sqrt(min(len(near & rules.pigeon_cells), game.pigeons.size))
    read.room = math.sqrt(len(near | beside(near) & usable))


@kernel
def _read_rows(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, rows: int, read: Features
) -> None:
    seat = game.seats[game.seat]
    read.income, read.income_squared, read.tiles = seat.income, seat.income * seat.income, seat.tiles_taken
    for row in members(rows):
        read.rows += seat.taken[row] < rules.rows[row].length
        read.cheapness += 1 / max(next_price(rules, seat, row), 1)
    later = int(seat.income * min(1 + priorities.turns, _BUILDS_AHEAD))
    now, shop = seat.income + coins_in(rules, seat.hand), local(Shop)
    stock_plainly(rules, lookups, game, w, priorities, shop, rows, max(now, later))
    read.next_build, read.later_builds = worth_of_budget(shop, now, NOTHING), worth_of_budget(shop, later, NOTHING)
    priorities.income_worth = priorities.future = 0.0
    stock_plainly(rules, lookups, game, w, priorities, shop, rows, later)
    read.later_points = worth_of_budget(shop, later, NOTHING)


@kernel
def read_features(rules: Rules, lookups: Lookups, game: GameState, w: Weights, index: int, read: Features) -> None:
    """The game must have been scored."""
    mover, priorities, wishlist = game.seat, local(Priorities), local(Wishlist)
    game.seat = index  # the heuristic looks through the mover's eyes
    set_priorities(rules, lookups, game, w, priorities)
    make_wishlist(rules, lookups, game, w, priorities, wishlist)
    clear(read)
    read.score, read.majorities = game.seats[index].score.total, game.seats[index].score.majorities
    read.seat, read.wait, read.is_next = (
        place_of(rules, game.round, index),
        turns_until(rules, game, index),
        index == mover,
    )
    read.turns, read.to_open = priorities.turns, (rules.end_restaurants - game.opened) * (game.end_reason == NOTHING)
    read.majorities_soon = _blurred_majorities(rules, game, 1.5)
    read.majorities_later = _blurred_majorities(rules, game, 5.0)
    _read_cards(rules, game, wishlist, read)
    _read_objectives(rules, lookups, game, w, priorities, read)
    _read_ground(rules, game, read)
    _read_rows(rules, lookups, game, w, priorities, wishlist.rows_with_room, read)
    game.seat = mover
