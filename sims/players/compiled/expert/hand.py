"""How close a hand is to the restaurants, which are told apart by the number of cards that they cost."""

from typing import Annotated

from sims.engine.hands import Matching, add_cards, cards_short, coins_in, unfilled
from sims.engine.hidden import Unseen, count_unseen
from sims.engine.pigeons import most_stood_in
from sims.engine.rulebook import Rules
from sims.engine.state import GameState, Hand
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import clear, copy_into, local
from sims.native.structs import Array, Struct
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.lookups import Lookups

COSTS = 5  # two cards or fewer, three, four, five, and more


class Prospects(Struct):
    ready: Annotated[Array[float], COSTS]
    nearly: Annotated[Array[float], COSTS]  # one card short at most
    odds: Annotated[Array[float], COSTS]
    best: float  # a restaurant's worth times its odds
    total: float
    best_ready: float


class HandSurvey(Struct):
    prospects: Prospects
    worth: Annotated[Array[float], COSTS]
    with_market: Annotated[Array[float], COSTS]
    coins: float
    wilds: float
    is_full: float
    use: float
    # The effects of the pigeons in hand.
    money: float
    covers: float
    ingredients: float
    objectives: float
    actions: float
    terraces: float
    points: float


@kernel
def _size_of(rules: Rules, kind: int) -> int:
    return min(max(popcount(rules.kinds[kind].cost) - 2, 0), COSTS - 1)


@kernel
def _chance_of_help(rules: Rules, unseen: Unseen, wanted: int) -> float:
    helpful = cards = 0
    for card in range(rules.resource_kinds):
        helpful += unseen.of[card] * (rules.pays_for[card] & wanted != 0)
        cards += unseen.of[card]
    return helpful / max(cards, 1)


@kernel
def read_prospects(
    rules: Rules, lookups: Lookups, game: GameState, wishlist: Wishlist, hand: Hand, draws_blind: bool, read: Prospects
) -> None:
    """Of this hand, or on average after it `draws_blind` from the deck."""
    matching, unseen, stood_in = local(Matching), local(Unseen), most_stood_in(rules, game.seats[game.seat])
    clear(read)
    if draws_blind:
        count_unseen(rules, game, game.seat, unseen)
    for kind in members(wishlist.kinds):
        wish, size, odds = wishlist.of[kind], _size_of(rules, kind), 1.0
        empty = unfilled(rules, hand, rules.kinds[kind].cost, matching)
        for slot in members(empty):
            odds *= 0.6 - 0.25 * lookups.slot_rarity[slot]
        missing = popcount(empty) - stood_in
        luck = _chance_of_help(rules, unseen, wish.wanted) if draws_blind else 0.0
        odds = 1.0 if missing <= 0 else min(odds * (1 + 0.7 * stood_in) * (1 + 0.7 * luck), 1.0)
        ready = (missing <= 0) + luck * (missing == 1)
        read.ready[size], read.odds[size] = max(read.ready[size], ready), max(read.odds[size], odds)
        read.nearly[size] = max(read.nearly[size], (missing <= 1) + luck * (missing == 2))
        read.best, read.best_ready = max(read.best, odds * wish.worth), max(read.best_ready, ready * wish.worth)
        read.total += odds * wish.worth


@kernel
def read_recipes(rules: Rules, lookups: Lookups, game: GameState, wishlist: Wishlist, read: HandSurvey) -> None:
    seat, richer = game.seats[game.seat], local(Hand)
    read_prospects(rules, lookups, game, wishlist, seat.hand, False, read.prospects)
    copy_into(richer, seat.hand)
    for place in range(game.market_size):
        add_cards(rules, richer, game.market[place], 1)
    for kind in members(wishlist.kinds):
        size, wish = _size_of(rules, kind), wishlist.of[kind]
        read.worth[size] = max(read.worth[size], wish.worth)
        if wish.missing <= 2 and cards_short(rules, richer, rules.kinds[kind].cost) <= most_stood_in(rules, seat):
            read.with_market[size] = max(read.with_market[size], 1.0 if wish.missing <= 1 else 0.5)


@kernel
def read_cards(rules: Rules, lookups: Lookups, game: GameState, read: HandSurvey) -> None:
    seat = game.seats[game.seat]
    read.coins, read.is_full = coins_in(rules, seat.hand), seat.hand.size >= seat.hand_limit
    for card in members(seat.hand.held):
        read.wilds += seat.hand.count[card] * (rules.wild_cards >> card & 1)
        read.use += lookups.card_use[card]
    for pigeon in members((seat.playable_kinds | seat.fresh_kinds) & ~seat.bans.pigeons):
        copies, effects = seat.playable[pigeon] + seat.fresh[pigeon], rules.pigeons[pigeon]
        read.money += copies * effects.money
        read.covers += copies * (effects.covers > 0)
        read.ingredients += copies * effects.ingredients
        read.objectives += copies * effects.objectives
        read.actions += copies * (effects.actions + 0.7 * effects.draw + 0.5 * effects.rivals_discard)
        read.terraces += copies * effects.free_terraces
        read.points += copies * (effects.points + 3 * effects.income)
