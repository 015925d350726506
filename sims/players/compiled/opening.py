"""Whether to open a restaurant now."""

from sims.engine.hands import add_cards, cards_short, choose_payment
from sims.engine.pigeons import in_hand, most_stood_in
from sims.engine.rulebook import RESTAURANTS, Rules
from sims.engine.state import NOTHING, GameState, Hand
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.ending import may_hasten_end, worth_of_ending
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.powers import points_at_once
from sims.players.compiled.priorities import Priorities, may_build, next_budget, rounds_waited
from sims.players.compiled.spending import Baskets, Shop, add_row, copy_baskets, spare_money, worth_of_budget
from sims.players.compiled.weights import Weights

_URGENT = 100.0  # points, which outweigh any other action


@kernel
def _plans_spoiled(rules: Rules, game: GameState, wishlist: Wishlist, kind: int) -> float:
    """The appeal of the best restaurant that needs the same cards."""
    spent, spoiled = rules.kinds[kind].cost & game.seats[game.seat].hand.slots, 0.0
    for other in members(wishlist.kinds):
        if wishlist.of[other].worth > wishlist.of[kind].worth:
            shared = min(popcount(rules.kinds[other].cost & spent), 2)
            spoiled = max(spoiled, wishlist.of[other].appeal * shared / 2)
    return spoiled


@kernel
def _income_behind(rules: Rules, game: GameState) -> int:
    richest = 0
    for index in range(rules.players):
        richest = max(richest, game.seats[index].income * (index != game.seat))
    return richest - game.seats[game.seat].income


@kernel
def _worth_of_fresh_tiles(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, shop: Shop, kind: int
) -> float:
    """What the restaurant's row and income add to the next build, for which the shop is stocked."""
    builds_next = game.actions_left > 1 and may_build(rules, game)
    emphasis = w.fresh_tiles + w.fresh_tiles_now * builds_next
    if emphasis == 0 or (game.round == game.last_round and not builds_next):
        return 0.0
    printed, budget, baskets = rules.kinds[kind], next_budget(rules, game) + spare_money(rules, game), shop.baskets
    if not (shop.rows | game.seats[game.seat].bans.rows) >> printed.row & 1:
        baskets = local(Baskets)
        copy_baskets(baskets, shop.baskets)
        add_row(rules, lookups, game, w, priorities, printed.row, w.tile_promise, baskets)
    return emphasis * (worth_of_budget(baskets, budget + printed.income) - worth_of_budget(shop.baskets, budget))


@kernel
def _best_second_opening(rules: Rules, game: GameState, priorities: Priorities, wishlist: Wishlist, first: int) -> int:
    """The most points of a restaurant that the hand pays for after the first, or `NOTHING`."""
    seat, cost, payment, rest = game.seats[game.seat], rules.kinds[first].cost, local(Hand), local(Hand)
    choose_payment(rules, seat.hand, cost, payment)
    copy_into(rest, seat.hand)
    for card in members(payment.held):
        add_cards(rules, rest, card, -payment.count[card])
    pigeons_left = -int(payment.size < popcount(cost))
    for pigeon in members(in_hand(seat) & rules.opening_pigeons):
        pigeons_left += seat.playable[pigeon]
    best, stood_in = NOTHING, most_stood_in(rules, seat) * (pigeons_left > 0)
    for kind in members(wishlist.kinds):
        if game.supply[kind] > (kind == first) and cards_short(rules, rest, rules.kinds[kind].cost) <= stood_in:
            best = max(best, int(points_at_once(rules, game, priorities, kind)))
    return best


@kernel
def _worth_of_last_but_one(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, wishlist: Wishlist, kind: int
) -> float:
    """It hands the ending to a rival, unless the player can open the last one too."""
    second = _best_second_opening(rules, game, priorities, wishlist, kind) if game.actions_left > 1 else NOTHING
    if second == NOTHING:
        return w.last_but_one
    gain = points_at_once(rules, game, priorities, kind) + second + 2 * priorities.count_pull[RESTAURANTS]
    return w.last_but_one + w.double_opening * max(worth_of_ending(rules, lookups, game, w, priorities, gain, 2), 0.0)


@kernel
def worth_of_opening(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    wishlist: Wishlist, shop: Shop, kind: int,
) -> float:  # fmt: skip
    printed = rules.kinds[kind]
    seat = game.seats[game.seat]
    price = w.card_cost * popcount(printed.cost) * priorities.future
    worth = wishlist.of[kind].worth - price - w.saving * _plans_spoiled(rules, game, wishlist, kind)
    worth += _worth_of_fresh_tiles(rules, lookups, game, w, priorities, shop, kind)
    worth += w.open_full_hand * popcount(printed.cost) * (seat.hand.size >= seat.hand_limit)
    worth += _URGENT * (wishlist.overdue >> kind & 1)
    if not may_hasten_end(rules, game):
        return worth
    if game.opened + 1 < rules.end_restaurants:
        if game.opened + 2 == rules.end_restaurants:
            worth += _worth_of_last_but_one(rules, lookups, game, w, priorities, wishlist, kind)
        return worth + w.haste * _income_behind(rules, game) + abs(w.impatience) * max(rounds_waited(game) - 4, 0)
    gain = points_at_once(rules, game, priorities, kind) + priorities.count_pull[RESTAURANTS]
    worth += worth_of_ending(rules, lookups, game, w, priorities, gain, 1)
    # A game that ends at once should end on the turn's last action.
    return min(worth, 0.0) if rules.end_immediately and game.actions_left > 1 else worth
