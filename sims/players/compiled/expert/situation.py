"""All that one seat sees of its own position. Every feature says what a card does, and none says which it is."""

from sims.engine.rulebook import OPENED, Rules
from sims.engine.state import BUILDING, DISCARDING, DRAWING, PLACING_FREE, GameState
from sims.native.bitboard import Bitboard
from sims.native.compiler import kernel
from sims.native.lowering import clear, copy_into
from sims.native.structs import Struct
from sims.players.compiled.aims import set_priorities
from sims.players.compiled.collecting import Wishlist, make_wishlist, match_hand
from sims.players.compiled.expert.goals import Goals, Hopes, add_hopes, list_goals, touch_up_goals
from sims.players.compiled.expert.ground import Building, Ground, money_to_build, read_building
from sims.players.compiled.expert.hand import HandSurvey, read_cards, read_recipes
from sims.players.compiled.expert.paying import time_wishes
from sims.players.compiled.expert.races import Majorities, Races, read_majorities, touch_up_races
from sims.players.compiled.expert.table import (
    RuleFeatures,
    SeatFeatures,
    Standings,
    TableFeatures,
    TurnFeatures,
    place_shift,
    read_rules,
    read_table,
    read_turn,
)
from sims.players.compiled.expert.targets import Rivals, Targets, guess_rivals, read_targets
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.spending import stock_plainly
from sims.players.compiled.weights import Weights


class Own(Struct):
    standing: SeatFeatures
    cards: HandSurvey
    building: Building
    majorities: Majorities
    personal: Hopes
    common: Hopes


class Threats(Struct):
    """How near the rivals seem to be to opening a restaurant."""

    next_is_ready: float
    best_is_ready: float
    ready: float
    next_promise: float
    best_promise: float


class Situation(Struct):
    table: TableFeatures
    turn: TurnFeatures
    own: Own
    next_rival: SeatFeatures
    best_rival: SeatFeatures
    rules: RuleFeatures
    place_shift: float
    targets: Targets
    threats: Threats


class Notes(Struct):
    """What was worked out on the way, which describing a move or the turn's next decision needs again."""

    priorities: Priorities
    wishlist: Wishlist
    rivals: Rivals
    ground: Ground
    goals: Goals
    races: Races
    standings: Standings
    own: Own
    tiles: Bitboard  # the seat's, when the goals and races were last read
    has_goals: bool
    has_wishlist: bool
    has_rivals: bool


@kernel
def _weigh_rivals(rules: Rules, game: GameState, notes: Notes) -> None:
    """A rival matters the more, the nearer to the mover it is likely to finish."""
    own = notes.standings.of[game.seat]
    turns = notes.priorities.turns
    for seat in range(rules.players):
        rival = notes.standings.of[seat]
        gap = (rival.points - own.points + turns * (rival.income - own.income)) / (8 + 2 * turns)
        notes.races.closeness[seat] = (seat != game.seat) / (1 + gap * gap)


@kernel
def read_board(rules: Rules, lookups: Lookups, game: GameState, w: Weights, notes: Notes) -> None:
    """For the seat to move, the part that no draw changes."""
    clear(notes.own)
    set_priorities(rules, lookups, game, w, notes.priorities)
    read_building(rules, lookups, game, w, notes.priorities, notes.ground, notes.own.building)
    _weigh_rivals(rules, game, notes)
    read_majorities(rules, lookups, game, notes.ground.reach, notes.races, notes.own.majorities)
    notes.tiles, notes.goals.count = game.seats[game.seat].tiles, 0
    notes.has_goals = notes.has_wishlist = notes.has_rivals = False


@kernel
def read_own(rules: Rules, lookups: Lookups, game: GameState, w: Weights, phase: int, notes: Notes, own: Own) -> None:
    """It leaves out what hardly matters in that phase. The standings and the board must have been read."""
    priorities, ground, goals = notes.priorities, notes.ground, notes.goals
    if phase not in (DRAWING, DISCARDING) and not notes.has_goals:
        list_goals(rules, lookups, game, w, priorities, goals)
        for index in range(goals.count):
            hopes = notes.own.personal if goals.of[index].is_personal else notes.own.common
            add_hopes(goals, index, ground.reach, ground.rows, hopes)
        notes.has_goals = True
    copy_into(own, notes.own)
    if phase in (DRAWING, DISCARDING):
        clear(own.personal)
        clear(own.common)
    if phase not in (BUILDING, PLACING_FREE):
        if not notes.has_wishlist or rules.kinds_acting[OPENED]:
            make_wishlist(rules, lookups, game, w, priorities, notes.wishlist)
            notes.has_wishlist = True
        match_hand(rules, lookups, game, w, priorities, notes.wishlist)
        time_wishes(lookups, notes.wishlist)
        read_recipes(rules, lookups, game, notes.wishlist, own.cards)
    copy_into(own.standing, notes.standings.of[game.seat])
    own.standing.cards = game.seats[game.seat].hand.size
    read_cards(rules, lookups, game, own.cards)


@kernel
def touch_up_notes(rules: Rules, lookups: Lookups, game: GameState, w: Weights, notes: Notes) -> None:
    """In a build, brings up to date what the moves are described with."""
    seat, regions = game.seats[game.seat], 0
    tiles, notes.tiles = seat.tiles & ~notes.tiles, seat.tiles
    for tile in tiles:
        regions |= rules.regions_of[tile]
    touch_up_races(rules, game, regions, notes.races)
    touch_up_goals(rules, lookups, game, w, notes.priorities, tiles, notes.goals)
    ground = notes.ground
    stock_plainly(rules, lookups, game, w, notes.priorities, ground.shop, ground.rows, money_to_build(rules, game))


@kernel
def _read_race_for_restaurants(
    rules: Rules, lookups: Lookups, game: GameState, notes: Notes, following: int, best: int, seen: Situation
) -> None:
    rivals = notes.rivals
    if not notes.has_rivals:
        guess_rivals(rules, game, notes.wishlist, rivals)
        notes.has_rivals = True
    clear(seen.targets)
    read_targets(rules, lookups, game, notes.wishlist, rivals, seen.targets)
    threats = seen.threats
    threats.next_is_ready = 2 * rivals.readiness[following]
    threats.best_is_ready = 2 * rivals.readiness[best]
    threats.next_promise = 2 * rivals.promise[following]
    threats.best_promise = 2 * rivals.promise[best]
    threats.ready = 0.0
    for seat in range(rules.players):
        threats.ready += rivals.readiness[seat]


@kernel
def read_situation(rules: Rules, lookups: Lookups, game: GameState, w: Weights, notes: Notes, seen: Situation) -> None:
    """The standings and the board must have been read."""
    read_own(rules, lookups, game, w, game.phase, notes, seen.own)
    read_table(rules, game, notes.priorities, seen.table)
    read_turn(rules, game, seen.turn)
    read_rules(lookups, game, seen.rules)
    seen.place_shift = place_shift(rules, game)
    standings, turns = notes.standings.of, notes.priorities.turns
    best = following = (game.seat + 1) % rules.players
    for index in range(rules.players):
        gap = standings[index].points - standings[best].points
        if index != game.seat and gap + turns * (standings[index].income - standings[best].income) > 0:
            best = index
    copy_into(seen.next_rival, standings[following])
    copy_into(seen.best_rival, standings[best])
    if game.phase in (BUILDING, PLACING_FREE):
        clear(seen.targets)
        clear(seen.threats)
    else:
        _read_race_for_restaurants(rules, lookups, game, notes, following, best, seen)
