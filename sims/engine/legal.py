"""The verb *legal*: every distinct move of the player whose turn it is."""

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.hands import coins_in
from sims.engine.market import deck_has_cards
from sims.engine.moves import Moves, move_of, pigeon_move
from sims.engine.objectives import claimable
from sims.engine.pigeons import in_hand
from sims.engine.restaurants import affordable_kinds, sites
from sims.engine.rulebook import ALWAYS, Rules
from sims.engine.state import GameState
from sims.engine.terraces import (
    buildable_restaurants,
    next_price,
    plain_cells,
    price_at,
    takers_of_free_terrace,
    terrace_cells,
)
from sims.native.bitboard import Bitboard
from sims.native.bits import members
from sims.native.compiler import inlined, kernel, rare, shared
from sims.native.maps import list_cells


@kernel
def _offer_if(moves: Moves, verb: int, allowed: bool) -> None:
    moves.codes[moves.size] = move_of(verb, 0, 0)
    moves.size += allowed


@kernel
def _offer_cards(moves: Moves, verb: int, cards: int) -> None:
    size = moves.size
    for card in members(cards):
        moves.codes[size] = move_of(verb, card, 0)
        size += 1
    moves.size = size


@kernel
def _offer_pigeons(moves: Moves, pigeons: int) -> None:
    for pigeon in members(pigeons):
        moves.codes[moves.size] = pigeon_move(pigeon)
        moves.size += 1


@inlined
def offer_cells(moves: Moves, verb: int, subject: int, cells: Bitboard) -> None:
    moves.size = list_cells(moves.codes, moves.size, move_of(verb, subject, 0), cells)


@kernel
def market_cards(game: GameState) -> int:
    cards = 0
    for place in range(game.market_size):
        cards |= 1 << game.market[place]
    return cards


@kernel
def _offer_draws(game: GameState, moves: Moves) -> None:
    _offer_if(moves, verbs.DRAW_DECK, deck_has_cards(game))
    _offer_cards(moves, verbs.DRAW, market_cards(game))


@kernel
def _offer_actions(rules: Rules, game: GameState, moves: Moves) -> None:
    seat = game.seats[game.seat]
    _offer_draws(game, moves)
    _offer_if(moves, verbs.BUILD, game.builds < rules.builds_per_turn and buildable_restaurants(rules, game, seat) != 0)
    _offer_cards(moves, verbs.CLAIM, claimable(rules, game))
    for kind in members(affordable_kinds(rules, game)):
        offer_cells(moves, verbs.OPEN, kind, sites(rules, game, rules.kinds[kind].length))
    # Only a variant whose hands can hold every card leaves a player with no action at all.
    _offer_if(moves, verbs.DONE, moves.size == 0)
    idle = 0 if game.objectives.size else rules.claim_pigeons  # these would draw nothing
    _offer_pigeons(moves, in_hand(seat) & rules.action_pigeons & ~idle)


@rare
def _affordable_with_discounts(rules: Rules, game: GameState) -> int:
    affordable = 0
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat])):
        affordable |= (price_at(rules, game, restaurant) <= game.budget) << restaurant
    return affordable


@kernel
def affordable_restaurants(rules: Rules, game: GameState) -> int:
    """Those whose next tile the build can pay for. They may have no cell left."""
    if rules.kinds_acting[ALWAYS]:
        return _affordable_with_discounts(rules, game)
    seat, affordable = game.seats[game.seat], 0
    for row in members((1 << rules.row_count) - 1):  # LLVM would turn a range into slow vectors
        affordable |= game.of_row[row] & -(next_price(rules, seat, row) <= game.budget)
    return affordable & buildable_restaurants(rules, game, seat)


@kernel
def offer_terraces(rules: Rules, game: GameState, restaurants: int, moves: Moves) -> None:
    if game.covers_waiting or game.crowded:
        for restaurant in members(restaurants):
            offer_cells(moves, verbs.TERRACE, restaurant, terrace_cells(rules, game, restaurant))
    else:
        for restaurant in members(restaurants):
            offer_cells(moves, verbs.TERRACE, restaurant, plain_cells(game, restaurant))


@kernel
def offer_rest_of_build(rules: Rules, game: GameState, moves: Moves) -> None:
    """Its moves that are not terraces."""
    seat = game.seats[game.seat]
    _offer_if(moves, verbs.COIN, coins_in(rules, seat.hand) > 0)
    _offer_pigeons(moves, in_hand(seat) & rules.build_pigeons & ~rules.crowd_pigeons)
    _offer_pigeons(moves, 0 if game.covers_waiting else in_hand(seat) & rules.crowd_pigeons)
    _offer_if(moves, verbs.DONE, True)


@shared
def legal(rules: Rules, game: GameState, moves: Moves) -> None:
    moves.size = 0
    if game.phase == state.ACTING:
        _offer_actions(rules, game, moves)
    elif game.phase == state.BUILDING:
        offer_terraces(rules, game, affordable_restaurants(rules, game), moves)
        offer_rest_of_build(rules, game, moves)
    elif game.phase == state.DRAWING:
        _offer_draws(game, moves)
    elif game.phase == state.DISCARDING:
        _offer_cards(moves, verbs.DISCARD, game.seats[game.seat].hand.held)
    elif game.phase == state.PLACING_FREE:
        offer_terraces(rules, game, takers_of_free_terrace(rules, game), moves)
    elif game.phase == state.CHOOSING:
        _offer_cards(moves, verbs.KEEP, game.seats[game.seat].choice)
    elif game.phase == state.KEEPING:
        sharing_from = game.seats[game.seat].bans.sharing_from
        _offer_cards(moves, verbs.KEEP, (sharing_from == 0 or game.round < sharing_from) << game.offered)
        _offer_cards(moves, verbs.SHARE, (game.round >= sharing_from) << game.offered)
    elif game.phase == state.CLAIMING_AGAIN:
        _offer_cards(moves, verbs.PIGEON_CLAIM, claimable(rules, game))
        _offer_if(moves, verbs.DONE, True)
    elif game.phase == state.BLOCKING:
        offer_cells(moves, verbs.BLOCK, 0, game.free)
