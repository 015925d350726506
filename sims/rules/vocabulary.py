"""The game's fixed lists, each written once. The schema, the kernels and the logs follow them.

Stored runs number end reasons in this order, so a new one goes last.
"""

from typing import NamedTuple

from sims.rules import limits

END_REASONS = ("restaurants", "terraces", "board_full", "round_limit", "rounds")
END_TIMINGS = ("finish_round", "immediate", "one_more_round")
SCORE_PARTS = ("restaurants", "terraces", "objectives", "majorities")
TURN_ORDERS = ("clockwise", "snake_first_round", "rotating_start", "lowest_score_first")
COIN = "coin"


class Effect(NamedTuple):
    most: int  # the largest number that it takes
    usual: int  # about the largest that a designer would print, up to which training tries it
    may_be_negative: bool = False
    needs_a_build: bool = False  # a kept card with it is played during a build
    pays_for_an_opening: bool = False  # a kept card with it is played with an opening
    is_standing: bool = False  # a power that acts `always` may have it, and no other power


# What a pigeon card or a restaurant's power can do.
EFFECTS = {
    "draw": Effect(limits.MAX_HAND, usual=3),
    "money": Effect(limits.MAX_MONEY, usual=5, needs_a_build=True),
    "income": Effect(limits.MAX_MONEY, usual=3, may_be_negative=True),
    "points": Effect(limits.MAX_POINTS, usual=8, may_be_negative=True),
    "free_terraces": Effect(limits.MAX_ROW_LENGTH, usual=3, needs_a_build=True),
    "actions": Effect(10, usual=1),
    "ingredients": Effect(limits.MAX_COST, usual=2, pays_for_an_opening=True, is_standing=True),
    "covers": Effect(limits.MAX_ROW_LENGTH, usual=2, needs_a_build=True),
    "objectives": Effect(10, usual=2),
    "rivals_discard": Effect(limits.MAX_HAND, usual=2),
    "discard": Effect(limits.MAX_HAND, usual=2),
    "steal": Effect(5, usual=2),
    "block": Effect(10, usual=2),
    "pigeons": Effect(5, usual=1),
    "pardons": Effect(10, usual=1),
    "touching": Effect(1, usual=1, is_standing=True),
    "discount": Effect(limits.MAX_MONEY, usual=2, may_be_negative=True, is_standing=True),
    "hand_limit": Effect(limits.MAX_HAND, usual=2, may_be_negative=True, is_standing=True),
}
BUILDING_EFFECTS = tuple(name for name, effect in EFFECTS.items() if effect.needs_a_build)
STANDING_EFFECTS = tuple(name for name, effect in EFFECTS.items() if effect.is_standing)

# When a restaurant's power acts.
WHENS = (
    "opened", "each_turn", "always", "terrace_built", "rival_builds", "you_build", "you_open", "rival_opens",
    "rival_opens_beside", "objective_claimed", "rival_claims", "pigeon_won", "end",
)  # fmt: skip
PLACES = ("first", "last")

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
    "neighbours": (),
    "rivals_near": (),
    "longest_line": (),
    "its_terraces": ("half", "decor"),
    "cards": (),
    "round": (),
    "sides": (),
    "centre": (),
    "decor_touched": (),
    "restaurants_met": (),
    "corners": (),
    "own_neighbours": (),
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
