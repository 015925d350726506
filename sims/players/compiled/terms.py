"""How likely a power's condition is to hold, and how large its count is likely to be.

A `kind` is that of a restaurant that the player might open, or `NOTHING` for a pigeon.
"""

from sims.engine import rulebook as book
from sims.engine.counts import count_of, is_of_a_restaurant
from sims.engine.rulebook import ANY_PLACE, EVERY_ROW, CountRule, Rules, Terms
from sims.engine.scoring import places_of
from sims.engine.state import NOTHING, GameState
from sims.native.bits import popcount
from sims.native.compiler import kernel, rare
from sims.players.compiled.growth import added_by_opening, growth_of, tiles_for_one
from sims.players.compiled.priorities import Priorities, is_wide

_NEW_NEIGHBOURS = 0.8  # of a restaurant with both ends free, in a whole game
_MET_BY_A_TERRACE = 0.25  # decor, or rivals' restaurants


@rare
def _count_at_once(rules: Rules, game: GameState, count: CountRule, kind: int) -> float:
    """Just after the opening."""
    if kind != NOTHING and is_of_a_restaurant(count):
        return added_by_opening(rules, game, count.kind, kind)
    counted = float(count_of(rules, game, game.seats[game.seat], count, True))
    if kind == NOTHING:
        return counted
    printed = rules.kinds[kind]
    if count.kind in (book.INCOME, book.MONEY):
        return max(counted + printed.income + rules.powers[kind].sure_income, 0.0)
    if count.kind == book.CARDS_HELD:
        return max(counted - popcount(printed.cost), 0.0)
    if count.row in (EVERY_ROW, printed.row):
        return counted + added_by_opening(rules, game, count.kind, kind)
    return counted


@kernel
def _growth(rules: Rules, game: GameState, priorities: Priorities, count: CountRule, kind: int, now: float) -> float:
    if kind != NOTHING and count.kind == book.AT_CORNERS:
        return 0.0
    if kind != NOTHING and count.kind in (book.NEIGHBOURS, book.OWN_NEIGHBOURS):
        return _NEW_NEIGHBOURS * (2 - now) / 2
    if kind != NOTHING and count.kind == book.ITS_TERRACES and (is_wide(count) or not count.regions):
        return tiles_for_one(game, priorities)
    if kind != NOTHING and is_of_a_restaurant(count):
        return _MET_BY_A_TERRACE * tiles_for_one(game, priorities)
    return growth_of(rules, game, priorities, count)


@rare
def _odds_of_bounds(
    rules: Rules, game: GameState, priorities: Priorities, terms: Terms, kind: int, ahead: float
) -> float:
    """The count is taken to be spread evenly over a range."""
    low = _count_at_once(rules, game, terms.only_if, kind)
    high = low + 2 * ahead * _growth(rules, game, priorities, terms.only_if, kind, low)
    if ahead and terms.only_if.kind == book.CARDS_HELD:  # a hand shrinks too
        low = 0.0
        high = float(game.seats[game.seat].hand_limit)
    if is_of_a_restaurant(terms.only_if) and kind != NOTHING and low > terms.at_most:  # another site will do
        high -= low
        low = 0.0
    within = min(high, terms.at_most) - max(low, terms.only_if.at_least) + 1
    return max(within, 0.0) / (high - low + 1)


@rare
def likely_times(rules: Rules, game: GameState, priorities: Priorities, terms: Terms, kind: int, ahead: float) -> float:
    """How many times over effects act, on average, once the counts have made the share `ahead` of their growth."""
    times = 1.0
    if terms.every:
        now = _count_at_once(rules, game, terms.per, kind)
        later = now + ahead * _growth(rules, game, priorities, terms.per, kind, now)
        left_over = 0.5 * (terms.every - 1) if ahead else int(now) % terms.every
        times = min(max(later - left_over, 0.0) / terms.every, terms.most_times)
    if terms.has_bounds:
        times *= _odds_of_bounds(rules, game, priorities, terms, kind, ahead)
    if terms.place != ANY_PLACE:
        holds = places_of(rules, game, game.seat) >> terms.place & 1
        times *= (1 - ahead) * holds + ahead / rules.players
    return times


@kernel
def pull_of_per(terms: Terms, counted: int) -> float:
    """What one more of its `per` adds to the times that a power acts."""
    return (counted // terms.every < terms.most_times) / terms.every


@kernel
def pull_of_bounds(terms: Terms, counted: int) -> float:
    """What one more of its condition's count adds to the odds that a power acts."""
    gap = terms.only_if.at_least - counted
    if gap > 0:
        return 1 / (1.5 * gap - 0.5)
    return -1.0 if counted == terms.at_most else 0.0
