"""What the effects of a pigeon or an opening do. Those that need a decision are left due, for `step` to ask."""

from sims.engine.rulebook import Effects, Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel


@kernel
def apply_effects(rules: Rules, game: GameState, effects: Effects, restaurant: int, origin: int) -> None:
    """Free terraces are for `restaurant`, and the logs say that the objectives came from `origin`."""
    seat = game.seats[game.seat]
    game.draws_due += effects.draw
    game.actions_left += effects.actions
    seat.income += effects.income
    seat.points_gained += effects.points
    if game.building:
        game.budget += effects.money + effects.income
        game.covers_waiting += effects.covers
    else:
        seat.saved_money += effects.money
        seat.saved_covers += effects.covers
    if effects.free_terraces:
        game.free_terraces += effects.free_terraces
        game.free_terrace_for = restaurant
    if effects.objectives:
        game.objectives_due += effects.objectives
        game.objectives_origin = origin
    if effects.rivals_discard:
        game.rivals_must_discard = True
        for index in range(rules.players):
            game.seats[index].discards_due += effects.rivals_discard * (index != game.seat)
