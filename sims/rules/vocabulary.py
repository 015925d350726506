"""The game's fixed lists, each written once. The schema, the kernels and the logs follow them.

Stored runs number end reasons in this order, so a new one goes last.
"""

from sims.rules import limits

END_REASONS = ("restaurants", "terraces", "board_full", "round_limit", "rounds")
END_TIMINGS = ("finish_round", "immediate", "one_more_round")
SCORE_PARTS = ("restaurants", "terraces", "objectives", "majorities")
TURN_ORDERS = ("clockwise", "snake_first_round", "rotating_start", "lowest_score_first")
COIN = "coin"

# What a pigeon card or an opening can do, each with the largest number that it takes.
EFFECTS = {
    "draw": limits.MAX_HAND,
    "money": limits.MAX_MONEY,
    "income": limits.MAX_MONEY,
    "points": limits.MAX_POINTS,
    "free_terraces": limits.MAX_ROW_LENGTH,
    "actions": 10,
    "ingredients": limits.MAX_COST,
    "covers": limits.MAX_ROW_LENGTH,
    "objectives": 10,
    "rivals_discard": limits.MAX_HAND,
}
BUILDING_EFFECTS = ("money", "free_terraces", "covers")  # a kept card with any of these is played during a build

# What can be counted for a player, each with the keys that may narrow it.
COUNTS: dict[str, tuple[str, ...]] = {
    "tiles": ("half", "decor", "row"),
    "largest_group": (),
    "restaurants": ("row",),
    "restaurants_on_one_side": (),
    "restaurant_kinds": (),
    "restaurants_served": (),
    "income": (),
    "money": (),
    "pigeons": (),
    "objectives_claimed": (),
}

DECOR = {"fountain": "F", "band": "B", "flower_bed": "W", "lamp": "L"}  # with its letter on a map
HALVES = ("north", "east", "south", "west")
MAJORITIES = (*DECOR, *HALVES, *COUNTS)

# Each kind of objective, with the keys that it needs.
OBJECTIVE_KINDS = {
    "around_each": {"decor", "count"},
    "each_decor_type": {"count"},
    "in_half": {"half", "count"},
    "each_quarter": {"count"},
    "on_board": {"count"},
    "each_row": {"count"},
    "rows_emptied": {"count"},
    "shape": {"shape"},
    "counts": {"needs"},
}
