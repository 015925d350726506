"""The state of one game. A batch of games is an `Array[GameState]`, whose `data` is a NumPy array."""

from typing import Annotated

from sims.engine.rulebook import PIGEON_KINDS, POWERS_OF_A_CARD, REGIONS, RESOURCE_KINDS
from sims.native.bitboard import Bitboard
from sims.native.structs import Array, Int8, Int16, Int32, Struct
from sims.rules import limits
from sims.rules.vocabulary import END_REASONS

NOBODY = NOTHING = -1
ANY_RESTAURANT = -2  # free terraces are for the one that their player picks
TAPE = 256  # more cards than one move can take from a deck

# What the player to move is deciding.
PHASES = (
    "set_up", "draw", "discard", "action", "build", "free_terrace", "keep_or_share", "claim_again", "over", "block",
)  # fmt: skip
(
    CHOOSING, DRAWING, DISCARDING, ACTING, BUILDING, PLACING_FREE, KEEPING, CLAIMING_AGAIN, OVER, BLOCKING,
) = range(len(PHASES))  # fmt: skip
BY_RESTAURANTS, BY_TERRACES, BY_BOARD_FULL, BY_ROUND_LIMIT, BY_ROUNDS = range(len(END_REASONS))
NOT_IN_PLAY, AT_SET_UP, AFTER_CLAIM, BY_PIGEON, BY_OPENING = range(5)


class Deck(Struct):
    """Cards are taken from the end. Each passes over the tape, which a record writes ahead or reads behind."""

    stream: int
    taken: Int32
    size: Int16
    shuffles: Int16
    misdeal: Int32  # counting from 1, the first draw that a record asked for and the deck could not give
    cards: Annotated[Array[Int8], limits.MAX_DECK]
    tape: Annotated[Array[Int8], TAPE]


class Hand(Struct):
    held: int  # the set of cards with a count above 0
    slots: int  # those that the plain cards fill
    size: Int16
    count: Annotated[Array[Int8], RESOURCE_KINDS]


class Bans(Struct):
    """What an experiment forbids one seat."""

    restaurants: int
    at_first: int  # the kinds that may not be its first restaurant, while another is on offer
    first_until: Int16  # before this round, that holds for its later restaurants too
    rows: Int16
    sharing_from: (
        Int16  # above 0, it must keep the objectives that it draws before this round, and share the later ones
    )
    pigeons: Int32
    objectives: bool
    building_for_others: bool


class Forgone(Struct):
    """The cards that a seat's player goes without, or that a duel gives to the other side."""

    restaurants: int
    rows: Int16
    pigeons: Int32


class Score(Struct):
    failed: int  # the objectives that count against the seat
    restaurants: Int32
    terraces: Int32
    objectives: Int32
    majorities: Int32
    bonus: Int32
    total: Int32
    rank: Int8
    majority_count: Annotated[Array[Int16], limits.MAX_MAJORITIES]
    majority_points: Annotated[Array[Int16], limits.MAX_MAJORITIES]


class Seat(Struct):
    tiles: Bitboard
    hand: Hand
    shown: Annotated[Array[Int8], RESOURCE_KINDS]  # taken from the market in plain view, and surely still held
    stream: int
    choice: int  # the objectives to keep one of, at set-up
    spare: int  # the one not kept, until all have chosen
    personal: int
    claimed: int
    restaurants: int
    income: Int16
    tiles_taken: Int16
    rows_emptied: Int16
    turns: Int16
    taken: Annotated[Array[Int8], limits.MAX_ROWS]
    lost: Annotated[Array[Int8], limits.MAX_ROWS]  # to covers
    in_region: Annotated[Array[Int16], REGIONS]
    pigeons_drawn: Int16
    playable_kinds: Int32  # the set of pigeons with a count above 0 in `playable`
    fresh_kinds: Int32
    barred_kinds: Int32  # those whose condition it does not meet now
    playable: Annotated[Array[Int16], PIGEON_KINDS]
    fresh: Annotated[Array[Int16], PIGEON_KINDS]  # playable from the next turn
    played: Annotated[Array[Int16], PIGEON_KINDS]
    points_gained: Int32  # from effects
    saved_money: Int16  # from effects outside a build, for the next one
    saved_covers: Int16
    saved_actions: Int16  # from effects in a rival's turn, for its next one
    hand_limit: Int16
    waived: Int16  # the ingredients that its powers take off every cost
    discards_due: Int16
    pardons: Int16  # the personal objectives that may fail at no cost
    coins_spent: Int16
    covers: Int16
    covered: Int16
    built_for_others: Int16
    bans: Bans
    forced_pigeon: Int8  # what an experiment makes the seat's first pigeon card
    raise_in: Int16  # the round in which an experiment gives the seat one more income
    score: Score
    touching: int  # its restaurants whose terraces may touch rivals', as things stand
    stolen: Annotated[Array[Int16], RESOURCE_KINDS]  # from rivals


class Opening(Struct):
    kind: Int8
    owner: Int8
    cell: Int16
    round: Int16
    terraces: Int16
    boxed_in: bool  # set when the game is scored
    discount: Int16  # on its tiles, as things stand


class Plot(Struct):
    """The ground of one open restaurant."""

    terraces: Bitboard
    reach: Bitboard  # the cells that connect to it: beside its terraces or, with none, in front of it
    front: Bitboard


class Fate(Struct):
    """What became of one objective, for the logs."""

    origin: Int8
    dealt_to: Int8
    claimed_by: Int8
    kept: bool
    round_in: Int16
    round_claimed: Int16


class GameState(Struct):
    free: Bitboard  # paving without a terrace or a block
    free_ring: Bitboard
    touched: Bitboard  # beside a terrace
    contested: Bitboard  # beside terraces of two restaurants or more

    phase: Int8
    seat: Int8  # the one to move
    turn_of: Int8  # another seat, while an effect asks something of one of its rivals
    power_of: Int8  # the restaurant whose power is being settled, or `NOTHING`
    end_reason: Int8
    ended_by: Int8
    majority_card: Int8
    first_seat: Int8  # in this round
    round: Int16
    last_round: Int16  # at the latest
    opened: Int16
    decisions: Int32
    common: int
    on_offer: int  # the kinds of restaurant that are in supply and fit on the ring
    of_row: Annotated[Array[int], limits.MAX_ROWS]  # the open restaurants that build from each row
    supply: Annotated[Array[Int8], limits.MAX_RESTAURANT_KINDS]

    actions_left: Int16
    draws_due: Int16
    objectives_due: Int16
    objectives_origin: Int8
    has_discards_due: bool
    blocks_due: Int16
    steals_due: Int16
    pigeons_due: Int16
    awaits_first_draw: bool  # powers act at the start of the turn, before it
    powers_due: int  # the restaurants with a count above 0 in `times_due`
    builds: Int8  # begun in this turn
    building: bool
    may_claim_again: bool
    offered: Int8  # the objective just drawn
    free_terrace_for: Int8
    free_terraces: Int16
    covers_waiting: Int16  # for the restaurant of the next terrace
    income_used: Int16  # spent in this turn, or added by its income spaces
    budget: Int16
    crowded: int  # the restaurants with crowd rights in this build
    covers_left: Annotated[Array[Int16], limits.MAX_RESTAURANTS]

    tendered: bool  # a record has named the payment of the next opening
    stand_in: Int8  # the pigeon that makes up the payment
    payment: Hand
    scripted: bool  # a record dictates the draws
    has_unseen: bool  # and writes some resource cards as "?"

    market_size: Int8
    market: Annotated[Array[Int8], limits.MAX_MARKET]
    discards: Annotated[Array[Int16], RESOURCE_KINDS]
    discarded: Int16
    resources: Deck
    objectives: Deck
    pigeons: Deck

    seats: Annotated[Array[Seat], limits.MAX_PLAYERS]
    openings: Annotated[Array[Opening], limits.MAX_RESTAURANTS]
    fates: Annotated[Array[Fate], limits.MAX_OBJECTIVES]
    times_due: Annotated[Array[Annotated[Array[Int16], POWERS_OF_A_CARD]], limits.MAX_RESTAURANTS]
    times_used: Annotated[Array[Annotated[Array[Int16], POWERS_OF_A_CARD]], limits.MAX_RESTAURANTS]
    blocked: Bitboard
    plots: Annotated[Array[Plot], limits.MAX_RESTAURANTS]


class Deal(Struct):
    """All the chance of one game: its number, a stream for each source, and what an experiment forces."""

    number: int
    resources: int
    objectives: int
    pigeons: int
    majority: int
    players: int
    focal_seat: Int8  # the seat that the bans and the forced cards are for
    must_keep: Annotated[Array[Int8], limits.MAX_PLAYERS]  # each seat's objective, or `NOTHING` if it may choose
    forced_pigeon: Int8
    forced_majority: Int8
    raise_in: Int16
    bans: Bans
    forgone: Annotated[Array[Forgone], limits.MAX_PLAYERS]
