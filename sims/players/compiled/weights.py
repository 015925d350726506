"""A style as the kernels read it. `styles/balanced.toml` says what each weight is for."""

from typing import Annotated

from sims.native.structs import Array, Struct
from sims.rules.limits import MAX_COST

UNIFORM, WEIGHING, OUTSIDE, LEARNED = range(4)  # how a player chooses; an outside one is asked from Python


class Hopefulness(Struct):
    """What a restaurant keeps of its appeal, worked out once from the weights and the rules."""

    by_slot: Annotated[Array[Annotated[Array[float], 3]], 64]  # if that is filled, empty, or empty with a card on sale
    as_last_copy: Annotated[Array[float], MAX_COST + 1]  # by the cards missing


class Weights(Struct):
    hopefulness: Hopefulness
    method: int
    temperature: float

    horizon: float
    extra_turns: float
    rivals_cards: float
    stalemate: float
    income: float
    compounding: float
    rich: float
    restaurant_points: float
    opening: float
    opening_early: float
    new_row: float
    cheap_row: float
    card_cost: float
    saving: float
    fresh_tiles: float
    fresh_tiles_now: float
    open_full_hand: float
    last_but_one: float
    haste: float
    collecting: float
    last_card: float
    patience: float
    scarcity: float
    market: float
    breadth: float
    last_copy: float
    spare_card: float
    wild_card: float
    coin_card: float
    early_coin: float
    deck: float
    full_hand: float
    site_room: float
    site_aims: float
    site_pigeons: float
    site_snug: float
    building: float
    build: float
    build_last: float
    open_first: float
    build_to_claim: float
    tile_promise: float
    terrace_points: float
    tile: float
    income_ahead: float
    points_ahead: float
    follow_up: float
    keep_coin: float
    keep_crowd: float
    room: float
    blocking: float
    self_blocking: float
    squatting: float
    cover: float
    pigeon: float
    late_pigeon: float
    near_pigeon: float
    pigeon_in_reach: float
    majority: float
    majority_halves: float
    majority_others: float
    majority_spread: float
    majority_approach: float
    objective: float
    common_objective: float
    objective_approach: float
    shape: float
    shape_effort: float
    area_effort: float
    row_effort: float
    travel: float
    dawdling: float
    claiming: float
    claim_common: float
    claim_personal: float
    keeping: float
    caution: float
    objective_pigeon: float
    ending: float
    lead_needed: float
    closing: float
    double_opening: float
    impatience: float
