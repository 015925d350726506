"""Drawing, holding and playing pigeon cards."""

from sims.engine.chance import move_to, take_card
from sims.engine.rulebook import PIGEON_WON, Rules
from sims.engine.state import NOTHING, GameState, Seat
from sims.engine.triggers import set_off
from sims.native.bits import members
from sims.native.compiler import kernel


@kernel
def in_hand(seat: Seat) -> int:
    """The set of pigeons that it may play in this turn."""
    return seat.playable_kinds & ~seat.bans.pigeons & ~seat.barred_kinds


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
def most_stood_in(rules: Rules, seat: Seat) -> int:
    """The most ingredients that it need not pay: those that its powers waive, and those of one pigeon."""
    most = 0
    for pigeon in members(in_hand(seat) & rules.opening_pigeons):
        most = max(most, rules.pigeons[pigeon].ingredients)
    return most + seat.waived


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
    set_off(rules, game, PIGEON_WON, seat.restaurants)
    if not rules.drawn_pigeons >> pigeon & 1:
        keep_pigeon(seat, pigeon)
        return NOTHING
    seat.played[pigeon] += 1
    return NOTHING if seat.bans.pigeons >> pigeon & 1 else pigeon
