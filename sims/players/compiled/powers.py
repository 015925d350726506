"""What effects and end-of-game bonuses are worth, from what they do and the going rates of the ruleset."""

from sims.engine import rulebook as book
from sims.engine.counts import count_of
from sims.engine.rulebook import EVERY_ROW, Effects, Rules
from sims.engine.state import GameState
from sims.native.bits import members
from sims.native.compiler import kernel, rare
from sims.players.compiled.growth import USUAL_PRICE, added_by_opening, growth_of
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities, is_wide, may_build, pull_count
from sims.players.compiled.weights import Weights

_USEFUL_CARDS = 0.55  # the share of those drawn that end up paying for a restaurant
_OVER_THE_LIMIT = 0.3  # the share of a card's worth that is left when another must go for it
_USUAL_HAND = 3.5
_CARDS_PER_ACTION = 1.3  # an action can always draw one, and may do better
_GROWTH_COUNTED_ON = 0.7


@kernel
def _worth_of_card(lookups: Lookups, priorities: Priorities) -> float:
    worth = lookups.points_per_card + 0.5 * lookups.income_per_card * priorities.income_worth
    return _USEFUL_CARDS * worth * max(priorities.future, 0.25)


@kernel
def _worth_of_money(lookups: Lookups, priorities: Priorities) -> float:
    return lookups.points_per_money + 0.5 * lookups.income_per_money * priorities.income_worth


@kernel
def worth_of_action(lookups: Lookups, priorities: Priorities) -> float:
    return _CARDS_PER_ACTION * _worth_of_card(lookups, priorities)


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
    room = max(min(effects.draw, rules.hand_limit - hand), 0.0)
    cards = (
        room + _OVER_THE_LIMIT * (effects.draw - room) + _CARDS_PER_ACTION * effects.actions + 1.5 * effects.ingredients
    )
    if effects.rivals_discard:
        cards += 0.7 * _cards_lost_by_rivals(rules, game, effects.rivals_discard, now)
    worth = effects.points + cards * _worth_of_card(lookups, priorities)
    worth += min(effects.objectives, game.objectives.size) * worth_of_objective(lookups, priorities)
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
def _worth_for_a_build(lookups: Lookups, w: Weights, priorities: Priorities, effects: Effects) -> float:
    crowding = (w.keep_crowd + 0.5 * effects.covers * abs(w.cover)) * 0.5 * (effects.covers > 0)
    return effects.money * _worth_of_money(lookups, priorities) + crowding


@rare
def gain_from_not_waiting(
    rules: Rules, lookups: Lookups, game: GameState, priorities: Priorities, pigeon: int
) -> float:
    """For a kept card's effects that need no build. A better moment may come, or the game may end first."""
    now = worth_beside_a_build(rules, lookups, game, priorities, rules.pigeons[pigeon], 0, True)
    later = worth_beside_a_build(rules, lookups, game, priorities, rules.pigeons[pigeon], 0, False)
    return now - 0.85 * priorities.future * later


@rare
def surplus_of_pigeons(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> float:
    """How much more than a boxed card the deck's average one is worth."""
    surplus = 0.0
    for pigeon in members(lookups.new_pigeons):
        effects = rules.pigeons[pigeon]
        worth = worth_beside_a_build(rules, lookups, game, priorities, effects, 0, False)
        worth += _worth_for_a_build(lookups, w, priorities, effects)
        worth += effects.free_terraces * USUAL_PRICE * _worth_of_money(lookups, priorities)
        if not rules.drawn_pigeons >> pigeon & 1:
            worth *= min(priorities.turns, 1.0)
        surplus += rules.pigeon_deck.copies[pigeon] * (worth - w.pigeon * priorities.future)
    return surplus / max(rules.pigeon_deck.size, 1)


@rare
def _bonus_at_once(rules: Rules, game: GameState, kind: int) -> float:
    power, printed = rules.powers[kind], rules.kinds[kind]
    count = float(count_of(rules, game, game.seats[game.seat], power.per, True))
    if power.per.kind in (book.INCOME, book.MONEY):
        count += printed.income + power.on_open.income
    elif power.per.row in (EVERY_ROW, printed.row):
        count += added_by_opening(rules, game, power.per.kind, kind)
    return power.points * count


@kernel
def points_at_once(rules: Rules, game: GameState, kind: int) -> float:
    """What the restaurant scores, if opening it ends the game."""
    points = rules.kinds[kind].points + rules.powers[kind].on_open.points
    return points + (_bonus_at_once(rules, game, kind) if rules.kinds_with_bonus >> kind & 1 else 0.0)


@kernel
def worth_of_power(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, kind: int, cards_paid: int
) -> float:
    power, worth = rules.powers[kind], 0.0
    if rules.kinds_with_effects >> kind & 1:
        worth += worth_beside_a_build(rules, lookups, game, priorities, power.on_open, cards_paid, True)
        builds_again = 1.0 if may_build(rules, game) and game.actions_left > 1 else min(priorities.turns, 1.0)
        worth += builds_again * _worth_for_a_build(lookups, w, priorities, power.on_open)
        if not (rules.end_immediately and game.opened + 1 == rules.end_restaurants):
            worth += worth_of_free_tiles(
                rules, game, w, priorities, 1 << rules.kinds[kind].row, power.on_open.free_terraces
            )
    if rules.kinds_with_bonus >> kind & 1:
        worth += _bonus_at_once(rules, game, kind)
        worth += power.points * _GROWTH_COUNTED_ON * priorities.future * growth_of(rules, game, priorities, power.per)
    return worth


@rare
def weigh_bonuses(rules: Rules, game: GameState, w: Weights, priorities: Priorities) -> None:
    """Each bonus that the player owns pulls towards what it counts."""
    for restaurant in members(game.seats[game.seat].restaurants):
        power = rules.powers[game.openings[restaurant].kind]
        if power.points:
            pull_count(priorities, power.per, power.points, 0.0 if is_wide(power.per) else w.majority_approach)
