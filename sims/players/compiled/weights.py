"""A style as the kernels read it. `styles/balanced.toml` says what each weight is for."""

from sims.engine.native.structs import Struct

UNIFORM, WEIGHING, OUTSIDE = range(3)  # how a player chooses; an outside one is asked from Python


class Weights(Struct):
    method: int
    temperature: float

    horizon: float
    extra_turns: float
    rivals_cards: float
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
    impatience: float
