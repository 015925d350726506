"""What effects are worth, from what they do and the going rates of the ruleset."""

from sims.engine import rulebook as book
from sims.engine.powers import times_of_pigeon
from sims.engine.rulebook import Effects, Rules
from sims.engine.state import NOTHING, GameState
from sims.native.bits import members
from sims.native.compiler import kernel, rare
from sims.players.compiled.growth import USUAL_PRICE
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.terms import likely_times
from sims.players.compiled.weights import Weights

_USEFUL_CARDS = 0.55  # the share of those drawn that end up paying for a restaurant
_OVER_THE_LIMIT = 0.3  # the share of a card's worth that is left when another must go for it
_USUAL_HAND = 3.5
_CARDS_PER_ACTION = 1.3  # an action can always draw one, and may do better
CARDS_PER_INGREDIENT = 1.5  # one that is waived is whichever a hand lacks
_CARDS_PER_PIGEON = 1.5
_CARDS_PER_BLOCK = 0.25
_FAILS_AN_OBJECTIVE = 0.4  # how often a player does, if it has nothing to lose by trying
_STOLEN = 0.7  # the share of a chosen card's worth that a random one has
_DISCARDED = 0.7  # and that which a player's worst has


@kernel
def worth_of_card(lookups: Lookups, priorities: Priorities) -> float:
    worth = lookups.points_per_card + 0.5 * lookups.income_per_card * priorities.income_worth
    return _USEFUL_CARDS * worth * max(priorities.future, 0.25)


@kernel
def worth_of_money(lookups: Lookups, priorities: Priorities) -> float:
    return lookups.points_per_money + 0.5 * lookups.income_per_money * priorities.income_worth


@kernel
def worth_of_action(lookups: Lookups, priorities: Priorities) -> float:
    return _CARDS_PER_ACTION * worth_of_card(lookups, priorities)


@kernel
def worth_of_objective(lookups: Lookups, priorities: Priorities) -> float:
    """Of one more to keep or share. Few suit the player, and working for one and claiming it take about two actions."""
    gain = lookups.hidden_objective + priorities.count_pull[book.CLAIMED] - 2 * worth_of_action(lookups, priorities)
    return 0.3 * max(gain, 0.0) * priorities.future**2


@kernel
def _cards_lost_by_rivals(rules: Rules, game: GameState, cards: int, now: bool) -> float:
    """Each, on average."""
    lost = 0.0
    for index in range(rules.players):
        lost += min(cards, game.seats[index].hand.size if now else _USUAL_HAND) * (index != game.seat)
    return lost / (rules.players - 1)


@rare
def _in_cards(rules: Rules, game: GameState, effects: Effects, hand: float) -> float:
    """What stealing, discarding, winning pigeons and blocking come to, for a hand of this size."""
    room = max(min(effects.steal, game.seats[game.seat].hand_limit - hand), 0.0)
    cards = _STOLEN * (room + _OVER_THE_LIMIT * (effects.steal - room)) + effects.steal / (rules.players - 1)
    cards -= _DISCARDED * min(effects.discard, hand)
    return cards + _CARDS_PER_PIGEON * min(effects.pigeons, game.pigeons.size) + _CARDS_PER_BLOCK * effects.block


@rare
def _worth_of_pardons(lookups: Lookups, game: GameState, pardons: int) -> float:
    """A player seldom fails two objectives, so each pardon is worth far less than the last."""
    held = game.seats[game.seat].pardons
    worth = 0.0
    for pardon in range(held, held + pardons):
        worth += _FAILS_AN_OBJECTIVE * lookups.hidden_penalty / (1 + 4 * pardon * pardon)
    return worth


@kernel
def worth_beside_a_build(
    rules: Rules,
    lookups: Lookups,
    game: GameState,
    priorities: Priorities,
    effects: Effects,
    cards_paid: int,
    now: bool,
) -> float:
    """Of the effects that need no build. They act `now`, after so many cards have left the hand, or some other time."""
    hand = game.seats[game.seat].hand.size - cards_paid if now else 0.6 * _USUAL_HAND
    room = max(min(effects.draw, game.seats[game.seat].hand_limit - hand), 0.0)
    cards = (
        room
        + _OVER_THE_LIMIT * (effects.draw - room)
        + _CARDS_PER_ACTION * effects.actions
        + CARDS_PER_INGREDIENT * effects.ingredients
    )
    if effects.rivals_discard:
        cards += _DISCARDED * _cards_lost_by_rivals(rules, game, effects.rivals_discard, now)
    if effects.steal or effects.discard or effects.pigeons or effects.block:
        cards += _in_cards(rules, game, effects, hand + room)
    worth = effects.points + cards * worth_of_card(lookups, priorities)
    worth += min(effects.objectives, game.objectives.size) * worth_of_objective(lookups, priorities)
    if effects.pardons:
        worth += _worth_of_pardons(lookups, game, effects.pardons)
    return worth + effects.income * (priorities.income_worth + 0.5 * lookups.points_per_money)


@kernel
def _worth_of_free_tiles(
    rules: Rules, game: GameState, w: Weights, priorities: Priorities, row: int, tiles: int
) -> float:
    printed, taken, worth = rules.rows[row], game.seats[game.seat].taken[row], 0.0
    for tile in range(taken, min(taken + tiles, printed.length)):
        worth += printed.score[tile + 1] - printed.score[tile] + priorities.income_worth * printed.gives_income[tile]
        worth += w.tile_promise + priorities.row_pull[row]
    return worth


@kernel
def worth_of_free_tiles(
    rules: Rules, game: GameState, w: Weights, priorities: Priorities, rows: int, tiles: int
) -> float:
    """From the best of these rows."""
    best = 0.0
    for row in members(rows & ~game.seats[game.seat].bans.rows):
        best = max(best, _worth_of_free_tiles(rules, game, w, priorities, row, tiles))
    return best


@kernel
def worth_for_a_build(lookups: Lookups, w: Weights, priorities: Priorities, effects: Effects) -> float:
    crowding = (w.keep_crowd + 0.5 * effects.covers * abs(w.cover)) * 0.5 * (effects.covers > 0)
    return effects.money * worth_of_money(lookups, priorities) + crowding


@rare
def worth_at_some_time(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, effects: Effects
) -> float:
    """Of all the effects together, in a usual turn."""
    worth = worth_beside_a_build(rules, lookups, game, priorities, effects, 0, False)
    worth += worth_for_a_build(lookups, w, priorities, effects)
    return worth + effects.free_terraces * USUAL_PRICE * worth_of_money(lookups, priorities)


@rare
def gain_from_not_waiting(
    rules: Rules, lookups: Lookups, game: GameState, priorities: Priorities, pigeon: int
) -> float:
    """For a kept card's effects that need no build. A better moment may come, or the game may end first."""
    now = worth_beside_a_build(rules, lookups, game, priorities, rules.pigeons[pigeon], 0, True)
    later = worth_beside_a_build(rules, lookups, game, priorities, rules.pigeons[pigeon], 0, False)
    if rules.pigeons_with_terms >> pigeon & 1:
        now *= times_of_pigeon(rules, game, pigeon)
        later *= likely_times(rules, game, priorities, rules.pigeon_terms[pigeon], NOTHING, priorities.future)
    if_kept = rules.points_if_kept[pigeon]
    return now - if_kept - 0.85 * priorities.future * max(later - if_kept, 0.0)


@rare
def surplus_of_pigeons(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> float:
    """How much more than a boxed card the deck's average one is worth."""
    surplus = 0.0
    for pigeon in members(lookups.new_pigeons):
        worth = worth_at_some_time(rules, lookups, game, w, priorities, rules.pigeons[pigeon])
        is_kept = not rules.drawn_pigeons >> pigeon & 1
        if is_kept:
            worth = max(worth, 0.0) * min(priorities.turns, 1.0)
        if rules.pigeons_with_terms >> pigeon & 1:
            ahead = 0.5 * priorities.future * is_kept
            worth *= likely_times(rules, game, priorities, rules.pigeon_terms[pigeon], NOTHING, ahead)
        if rules.points_if_kept[pigeon] > 0:
            worth = max(worth, rules.points_if_kept[pigeon])
        surplus += rules.pigeon_deck.copies[pigeon] * (worth - w.pigeon * priorities.future)
    return surplus / max(rules.pigeon_deck.size, 1)
