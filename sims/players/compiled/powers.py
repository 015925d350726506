"""What a restaurant's power is worth: the worth of its effects, times how often it will fall due."""

from sims.engine import rulebook as book
from sims.engine.counts import count_for
from sims.engine.powers import is_used_up, times_of
from sims.engine.rulebook import CountRule, Effects, Power, Rules
from sims.engine.state import GameState
from sims.engine.terraces import buildable_restaurants, next_price, plain_cells, row_of
from sims.native.bits import members
from sims.native.compiler import kernel, rare
from sims.native.lowering import clear
from sims.players.compiled.effects import (
    CARDS_PER_INGREDIENT,
    worth_at_some_time,
    worth_beside_a_build,
    worth_for_a_build,
    worth_of_card,
    worth_of_free_tiles,
    worth_of_money,
)
from sims.players.compiled.growth import claims_to_come, openings_to_come, pigeons_to_come, tiles_for_one
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities, in_units, is_wide, may_build, pull_count
from sims.players.compiled.terms import likely_times, pull_of_bounds, pull_of_per
from sims.players.compiled.weights import Weights

_GROWTH_COUNTED_ON = 0.7
_LEFT_FOR_LATER = 0.75  # of the worth of anything but points, on average over the rest of the game
_TURNS_WITH_A_BUILD = 0.7
_TURNS_WITH_A_FULL_HAND = 0.1
_BUILT_BY_RIVALS = 0.4  # of a restaurant's terraces, where anyone may build for it
_MONEY_FROM_TOUCHING = 0.1  # what the wider choice of cells is worth, for each terrace
_FOR_THIS_RESTAURANT = 0.5  # of the tiles that a region pulls in
_OPENED_BESIDE = 0.08  # of the rivals' openings


@kernel
def _times_due(rules: Rules, game: GameState, priorities: Priorities, when: int) -> float:
    """In the rest of the game."""
    rivals = rules.players - 1
    if when == book.EACH_TURN:
        return priorities.turns
    if when == book.YOU_BUILD:
        return _TURNS_WITH_A_BUILD * priorities.turns + 0.3
    if when == book.TERRACE_BUILT:
        return tiles_for_one(game, priorities)
    if when == book.RIVAL_BUILDS:
        return _BUILT_BY_RIVALS * tiles_for_one(game, priorities) * rules.build_for_any
    if when in (book.YOU_OPEN, book.RIVAL_OPENS, book.RIVAL_OPENS_BESIDE):
        each = max(openings_to_come(rules, game, priorities) - 0.2 - 1 / rules.players, 0.0)
        if when == book.YOU_OPEN:
            return each
        return each * rivals if when == book.RIVAL_OPENS else min(_OPENED_BESIDE * each * rivals, 1.0)
    if when in (book.OBJECTIVE_CLAIMED, book.RIVAL_CLAIMS):
        return claims_to_come(priorities) * (1 if when == book.OBJECTIVE_CLAIMED else rivals)
    return pigeons_to_come(game, priorities) if when == book.PIGEON_WON else 1.0


@kernel
def _worth_at_opening(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    effects: Effects, kind: int, cards_paid: int,
) -> float:  # fmt: skip
    worth = worth_beside_a_build(rules, lookups, game, priorities, effects, cards_paid, True)
    builds_again = 1.0 if may_build(rules, game) and game.actions_left > 1 else min(priorities.turns, 1.0)
    worth += builds_again * worth_for_a_build(lookups, w, priorities, effects)
    if not (rules.end_immediately and game.opened + 1 == rules.end_restaurants):
        worth += worth_of_free_tiles(rules, game, w, priorities, 1 << rules.kinds[kind].row, effects.free_terraces)
    return worth


@rare
def _worth_each_time(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, power: Power, kind: int
) -> float:
    """Of a power that acts after the opening. One that holds always counts as acting once."""
    effects = power.effects
    if power.when == book.END:
        return effects.points
    if power.when == book.ALWAYS:
        price = next_price(rules, game.seats[game.seat], rules.kinds[kind].row)
        saved = min(effects.discount, price) * tiles_for_one(game, priorities) * (price != book.NO_TILE)
        saved += _MONEY_FROM_TOUCHING * effects.touching * tiles_for_one(game, priorities)
        kept = _TURNS_WITH_A_FULL_HAND * priorities.turns * effects.hand_limit
        kept += CARDS_PER_INGREDIENT * effects.ingredients * _times_due(rules, game, priorities, book.YOU_OPEN)
        return saved * worth_of_money(lookups, priorities) + kept * worth_of_card(lookups, priorities)
    worth = worth_at_some_time(rules, lookups, game, w, priorities, effects)
    return effects.points + _LEFT_FOR_LATER * (worth - effects.points)


@rare
def _points_of_powers(rules: Rules, game: GameState, priorities: Priorities, kind: int) -> float:
    powers = rules.powers[kind]
    points = 0.0
    for slot in range(powers.size):
        power = powers.of[slot]
        if power.when in (book.OPENED, book.END):
            points += power.effects.points * likely_times(rules, game, priorities, power.terms, kind, 0.0)
    return points


@kernel
def points_at_once(rules: Rules, game: GameState, priorities: Priorities, kind: int) -> float:
    """What the restaurant scores, if opening it ends the game."""
    of_powers = _points_of_powers(rules, game, priorities, kind) if rules.powers[kind].size else 0.0
    return rules.kinds[kind].points + of_powers


@rare
def _times_in_all(rules: Rules, game: GameState, priorities: Priorities, power: Power, kind: int) -> float:
    """How often its effects are likely to act, if the player opens the restaurant."""
    share = 0.0 if power.when == book.OPENED else 1.0 if power.when == book.END else 0.5
    times = likely_times(rules, game, priorities, power.terms, kind, share * _GROWTH_COUNTED_ON * priorities.future)
    times_due = _times_due(rules, game, priorities, power.when)
    return times * (min(times_due, power.limit) if power.limit else times_due)


@rare
def likely_points(rules: Rules, game: GameState, priorities: Priorities, kind: int) -> float:
    """Of a restaurant's powers. A player weighs them as it does printed points, which count for less early on."""
    powers = rules.powers[kind]
    points = 0.0
    for slot in range(powers.size):
        points += powers.of[slot].effects.points * _times_in_all(rules, game, priorities, powers.of[slot], kind)
    return points


@rare
def worth_of_powers(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, kind: int, cards_paid: int
) -> float:
    """Of a restaurant that the player might open, apart from their points."""
    powers = rules.powers[kind]
    worth = 0.0
    for slot in range(powers.size):
        power = powers.of[slot]
        if power.when == book.OPENED:
            each_time = _worth_at_opening(rules, lookups, game, w, priorities, power.effects, kind, cards_paid)
        else:
            each_time = _worth_each_time(rules, lookups, game, w, priorities, power, kind)
        worth += (each_time - power.effects.points) * _times_in_all(rules, game, priorities, power, kind)
    return worth


@rare
def worth_of_a_site_count(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, kind: int, counted: int
) -> float:
    """Of one more neighbour, or of a corner, to the powers of a restaurant that the player might open."""
    powers = rules.powers[kind]
    worth = 0.0
    for slot in range(powers.size):
        power = powers.of[slot]
        times = -0.5 * (power.when == book.RIVAL_OPENS_BESIDE and counted == book.NEIGHBOURS)  # one of two ends goes
        if power.terms.every and power.terms.per.kind == counted:
            times += pull_of_per(power.terms, 0)
        if power.terms.has_bounds and power.terms.only_if.kind == counted:
            times += pull_of_bounds(power.terms, 0)
        if times:
            each_time = _worth_each_time(rules, lookups, game, w, priorities, power, kind)
            worth += times * each_time * _times_due(rules, game, priorities, power.when)
    return worth


@kernel
def _pull(rules: Rules, game: GameState, priorities: Priorities, restaurant: int, count: int, points: float) -> None:
    """Towards a restaurant's terraces or its neighbours. What a rival gains from them is a loss."""
    if game.openings[restaurant].owner != game.seat:
        points /= 1 - rules.players
    pulls = priorities.terrace_pull if count == book.ITS_TERRACES else priorities.neighbour_pull
    pulls[restaurant] += in_units(points)


@kernel
def _pull_towards_count(
    rules: Rules, game: GameState, w: Weights, priorities: Priorities, restaurant: int, count: CountRule, points: float
) -> None:
    is_own = game.openings[restaurant].owner == game.seat
    if count.regions and count.kind == book.ITS_TERRACES:
        pull_count(priorities, count, _FOR_THIS_RESTAURANT * points * is_own, w.majority_approach)
    elif count.kind in (book.ITS_TERRACES, book.NEIGHBOURS) or (count.kind == book.OWN_NEIGHBOURS and is_own):
        _pull(rules, game, priorities, restaurant, count.kind, points)
    elif is_own and count.kind not in (book.OWN_NEIGHBOURS, book.AT_CORNERS):
        pull_count(priorities, count, points, 0.0 if is_wide(count) else w.majority_approach)


@rare
def _weigh_power(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, restaurant: int, power: Power
) -> None:
    """An open restaurant's power pulls towards what it counts, and towards what sets it off."""
    opening = game.openings[restaurant]
    owner = game.seats[opening.owner]
    is_own = opening.owner == game.seat
    terms = power.terms
    each_time = _worth_each_time(rules, lookups, game, w, priorities, power, opening.kind)
    stake = each_time * _times_due(rules, game, priorities, power.when)
    if terms.every:
        counted = count_for(rules, game, owner, restaurant, terms.per, False)
        _pull_towards_count(rules, game, w, priorities, restaurant, terms.per, stake * pull_of_per(terms, counted))
    if terms.has_bounds:
        counted = count_for(rules, game, owner, restaurant, terms.only_if, False)
        points = stake * pull_of_bounds(terms, counted)
        _pull_towards_count(rules, game, w, priorities, restaurant, terms.only_if, points)
    if power.when in (book.END, book.ALWAYS, book.EACH_TURN):
        return

    each_time *= times_of(rules, game, opening.owner, restaurant, terms)
    if power.when == book.TERRACE_BUILT or (power.when == book.RIVAL_BUILDS and not is_own):
        _pull(rules, game, priorities, restaurant, book.ITS_TERRACES, each_time)
    elif power.when == book.RIVAL_OPENS_BESIDE and not is_own:
        _pull(rules, game, priorities, restaurant, book.NEIGHBOURS, each_time)
    elif is_own:
        priorities.count_pull[book.RESTAURANTS] += each_time * (power.when == book.YOU_OPEN)
        priorities.count_pull[book.CLAIMED] += each_time * (power.when == book.OBJECTIVE_CLAIMED)
        priorities.count_pull[book.PIGEONS_DRAWN] += each_time * (power.when == book.PIGEON_WON)


@rare
def _weigh_discounts(rules: Rules, lookups: Lookups, game: GameState, priorities: Priorities) -> None:
    """A row is priced at its best discount, and a terrace for any other of its restaurants loses the difference."""
    buildable = buildable_restaurants(rules, game, game.seats[game.seat])
    priced = 0
    for restaurant in members(buildable):
        row = row_of(rules, game, restaurant)
        discount = game.openings[restaurant].discount
        if (not priced >> row & 1 or discount > priorities.row_discount[row]) and plain_cells(game, restaurant):
            priorities.row_discount[row] = discount
            priced |= 1 << row
    for restaurant in members(buildable):
        dearer = priorities.row_discount[row_of(rules, game, restaurant)] - game.openings[restaurant].discount
        priorities.terrace_pull[restaurant] -= in_units(dearer * worth_of_money(lookups, priorities))


@rare
def weigh_powers(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> None:
    clear(priorities.terrace_pull)
    clear(priorities.neighbour_pull)
    for restaurant in range(game.opened):
        powers = rules.powers[game.openings[restaurant].kind]
        for slot in range(powers.size):
            if powers.of[slot].when != book.OPENED and not is_used_up(game, restaurant, powers.of[slot], slot):
                _weigh_power(rules, lookups, game, w, priorities, restaurant, powers.of[slot])
    if rules.kinds_acting[book.ALWAYS]:
        _weigh_discounts(rules, lookups, game, priorities)
