"""All that one seat sees of its own position. Every feature says what a card does, and none says which it is."""

from sims.engine.rulebook import Rules
from sims.engine.state import BUILDING, DISCARDING, DRAWING, PLACING_FREE, GameState
from sims.native.compiler import kernel
from sims.native.lowering import clear, copy_into
from sims.native.structs import Struct
from sims.players.compiled.aims import set_priorities
from sims.players.compiled.collecting import Wishlist, make_wishlist
from sims.players.compiled.expert.goals import Goals, Hopes, add_hopes, list_goals
from sims.players.compiled.expert.ground import Building, Ground, read_building
from sims.players.compiled.expert.hand import HandSurvey, read_cards, read_recipes
from sims.players.compiled.expert.races import Majorities, Races, read_majorities
from sims.players.compiled.expert.table import (
    SeatFeatures,
    Standings,
    TableFeatures,
    TurnFeatures,
    read_standings,
    read_table,
    read_turn,
)
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.weights import Weights


class Own(Struct):
    standing: SeatFeatures
    cards: HandSurvey
    building: Building
    majorities: Majorities
    personal: Hopes
    common: Hopes


class Situation(Struct):
    table: TableFeatures
    turn: TurnFeatures
    own: Own
    next_rival: SeatFeatures
    best_rival: SeatFeatures


class Notes(Struct):
    """What was worked out on the way, which describing a move needs again."""

    priorities: Priorities
    wishlist: Wishlist
    ground: Ground
    goals: Goals
    races: Races
    standings: Standings


@kernel
def read_own(rules: Rules, lookups: Lookups, game: GameState, w: Weights, phase: int, notes: Notes, own: Own) -> None:
    """For the seat to move, leaving out what hardly matters in that phase. It needs the standings and a clear `own`."""
    priorities, ground, goals = notes.priorities, notes.ground, notes.goals
    set_priorities(rules, lookups, game, w, priorities)
    if phase not in (BUILDING, PLACING_FREE):
        make_wishlist(rules, lookups, game, w, priorities, notes.wishlist)
        read_recipes(rules, lookups, game, notes.wishlist, own.cards)
    copy_into(own.standing, notes.standings.of[game.seat])
    read_cards(rules, lookups, game, own.cards)
    read_building(rules, lookups, game, w, priorities, ground, own.building)
    read_majorities(rules, lookups, game, ground.reach, notes.races, own.majorities)
    goals.count = 0
    if phase not in (DRAWING, DISCARDING):
        list_goals(rules, lookups, game, w, priorities, goals)
    for index in range(goals.count):
        add_hopes(goals, index, ground.reach, ground.rows, own.personal if goals.of[index].is_personal else own.common)


@kernel
def read_situation(rules: Rules, lookups: Lookups, game: GameState, w: Weights, notes: Notes, seen: Situation) -> None:
    clear(seen)
    read_standings(rules, lookups, game, notes.standings)
    read_own(rules, lookups, game, w, game.phase, notes, seen.own)
    read_table(rules, game, notes.priorities, seen.table)
    read_turn(rules, game, seen.turn)
    standings, turns = notes.standings.of, notes.priorities.turns
    best = following = (game.seat + 1) % rules.players
    for index in range(rules.players):
        gap = standings[index].points - standings[best].points
        if index != game.seat and gap + turns * (standings[index].income - standings[best].income) > 0:
            best = index
    copy_into(seen.next_rival, standings[following])
    copy_into(seen.best_rival, standings[best])
