"""Drawing and playing pigeon cards."""

from sims.engine.chance import move_to, take_card
from sims.engine.rulebook import DRAW_TWO, FREE_TERRACE
from sims.engine.state import NOTHING, Game, Seat
from sims.native.compiler import kernel

COINS_WORTH = 2
COVERS_PER_CROWD = 2


@kernel
def can_play(seat: Seat, pigeon: int) -> bool:
    return seat.playable[pigeon] > 0 and not seat.bans.pigeons >> pigeon & 1


@kernel
def play_pigeon(seat: Seat, pigeon: int) -> None:
    seat.playable[pigeon] -= 1
    seat.played[pigeon] += 1


@kernel
def draw_pigeon(game: Game, restaurant: int) -> None:
    """For a terrace of this restaurant on a pigeon cell."""
    if game.pigeons.size == 0:
        return
    seat = game.seats[game.seat]
    if seat.pigeons_drawn == 0 and seat.forced_pigeon != NOTHING:
        move_to(game.pigeons, seat.forced_pigeon, game.pigeons.size - 1)
    pigeon = take_card(game, game.pigeons, False)
    seat.pigeons_drawn += 1
    if pigeon != FREE_TERRACE and pigeon != DRAW_TWO:
        seat.fresh[pigeon] += 1
        return
    seat.played[pigeon] += 1
    if seat.bans.pigeons >> pigeon & 1:
        return
    if pigeon == FREE_TERRACE:
        game.free_terrace_for = restaurant
    else:
        game.draws_due += 2
