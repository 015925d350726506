"""The game's fixed lists, each written once. The schema, the kernels and the logs follow them.

Stored runs number pigeons and end reasons in this order, so a new one goes last.
"""

PIGEONS = ("free_terrace", "draw_two", "crowd", "ingredient", "objective", "coins")
END_REASONS = ("restaurants", "terraces", "board_full", "round_limit")
SCORE_PARTS = ("restaurants", "terraces", "objectives", "majorities")
COIN = "coin"

DECOR = {"fountain": "F", "band": "B", "flower_bed": "W", "lamp": "L"}  # with its letter on a map
HALVES = ("north", "east", "south", "west")
MAJORITIES = (*DECOR, *HALVES, "restaurants", "pigeons", "money")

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
}
