"""Drawing, holding and playing pigeon cards."""

from sims.engine.chance import move_to, take_card
from sims.engine.effects import apply_effects
from sims.engine.rulebook import Rules
from sims.engine.state import ANY_RESTAURANT, BY_PIGEON, NOTHING, GameState, Seat
from sims.native.bits import members
from sims.native.compiler import kernel


@kernel
def in_hand(seat: Seat) -> int:
    """The set of pigeons that it may play in this turn."""
    return seat.playable_kinds & ~seat.bans.pigeons


@kernel
def copies_held(seat: Seat, pigeons: int) -> int:
    copies = 0
    for pigeon in members(pigeons & (seat.playable_kinds | seat.fresh_kinds)):
        copies += seat.playable[pigeon] + seat.fresh[pigeon]
    return copies


@kernel
def keep_pigeon(seat: Seat, pigeon: int) -> None:
    seat.fresh[pigeon] += 1
    seat.fresh_kinds |= 1 << pigeon


@kernel
def ripen_pigeons(seat: Seat) -> None:
    for pigeon in members(seat.fresh_kinds):
        seat.playable[pigeon] += seat.fresh[pigeon]
        seat.fresh[pigeon] = 0
    seat.playable_kinds |= seat.fresh_kinds
    seat.fresh_kinds = 0


@kernel
def spend_pigeon(seat: Seat, pigeon: int) -> None:
    seat.playable[pigeon] -= 1
    seat.played[pigeon] += 1
    seat.playable_kinds &= ~((seat.playable[pigeon] == 0) << pigeon)


@kernel
def play_pigeon(rules: Rules, game: GameState, pigeon: int) -> None:
    spend_pigeon(game.seats[game.seat], pigeon)
    apply_effects(rules, game, rules.pigeons[pigeon], ANY_RESTAURANT, BY_PIGEON)


@kernel
def most_stood_in(rules: Rules, seat: Seat) -> int:
    """The most ingredients that one of its pigeons stands in for."""
    most = 0
    for pigeon in members(in_hand(seat) & rules.opening_pigeons):
        most = max(most, rules.pigeons[pigeon].ingredients)
    return most


@kernel
def smallest_stand_in(rules: Rules, seat: Seat, lacking: int) -> int:
    best = NOTHING
    for pigeon in members(in_hand(seat) & rules.opening_pigeons):
        ingredients = rules.pigeons[pigeon].ingredients
        if ingredients >= lacking and (best == NOTHING or ingredients < rules.pigeons[best].ingredients):
            best = pigeon
    return best


@kernel
def draw_pigeon(rules: Rules, game: GameState) -> int:
    """Returns the card if it is to act at once."""
    if game.pigeons.size == 0:
        return NOTHING
    seat = game.seats[game.seat]
    if seat.pigeons_drawn == 0 and seat.forced_pigeon != NOTHING:
        move_to(game.pigeons, seat.forced_pigeon, game.pigeons.size - 1)
    pigeon = take_card(game, game.pigeons, False)
    seat.pigeons_drawn += 1
    if not rules.drawn_pigeons >> pigeon & 1:
        keep_pigeon(seat, pigeon)
        return NOTHING
    seat.played[pigeon] += 1
    return NOTHING if seat.bans.pigeons >> pigeon & 1 else pigeon
