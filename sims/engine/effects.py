"""What effects do. Those that need a decision or turn up a card are left due, for `turns` to settle."""

from sims.engine.rulebook import Effects, Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel
from sims.rules.limits import MAX_BUDGET, MAX_OBJECTIVES


@kernel
def add_income(game: GameState, income: int) -> int:
    """For the seat to move. Returns the change, since income stops at 0."""
    seat = game.seats[game.seat]
    change = max(min(income, MAX_BUDGET - seat.income), -seat.income)
    seat.income += change
    if change < 0 and game.seat == game.turn_of:
        game.income_used = min(game.income_used, seat.income)
    return change


@kernel
def apply_effects(rules: Rules, game: GameState, effects: Effects, times: int, restaurant: int, origin: int) -> None:
    """For the seat to move. Free terraces are for `restaurant`, and the logs say that objectives came from `origin`."""
    seat = game.seats[game.seat]
    is_own_turn = game.seat == game.turn_of
    game.draws_due += times * effects.draw
    game.blocks_due += times * effects.block
    game.steals_due += times * effects.steal
    game.pigeons_due += times * effects.pigeons
    seat.pardons = min(seat.pardons + times * effects.pardons, MAX_OBJECTIVES)
    seat.points_gained += times * effects.points
    income = add_income(game, times * effects.income)
    if is_own_turn:
        game.actions_left += times * effects.actions
    else:
        seat.saved_actions += times * effects.actions
    if is_own_turn and game.building:
        game.budget = max(min(game.budget + times * effects.money + income, MAX_BUDGET), 0)
        game.covers_waiting = min(game.covers_waiting + times * effects.covers, MAX_BUDGET)
    else:
        seat.saved_money = min(seat.saved_money + times * effects.money, MAX_BUDGET)
        seat.saved_covers = min(seat.saved_covers + times * effects.covers, MAX_BUDGET)
    if effects.free_terraces:
        game.free_terraces += times * effects.free_terraces
        game.free_terrace_for = restaurant
    if effects.objectives:
        game.objectives_due += times * effects.objectives
        game.objectives_origin = origin
    if effects.rivals_discard or effects.discard:
        game.has_discards_due = True
        for index in range(rules.players):
            cards = effects.discard if index == game.seat else effects.rivals_discard
            game.seats[index].discards_due += times * cards
