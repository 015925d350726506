"""A ruleset for one player count, laid out for the kernels. `encoding` fills it in."""

from typing import Annotated

from sims.native.bitboard import CELLS, Bitboard
from sims.native.structs import Array, Int8, Int16, Int32, Struct
from sims.rules import limits
from sims.rules.vocabulary import COUNTS, PLACES, TURN_ORDERS, WHENS

RESOURCE_KINDS = limits.MAX_RESOURCE_KINDS + 1
UNSEEN = limits.MAX_RESOURCE_KINDS  # the resource card that a record writes as "?"; it pays for nothing
PIGEON_KINDS = limits.MAX_PIGEON_KINDS
CROWD, INGREDIENT, OBJECTIVE, COINS = range(2, 6)  # the boxed cards that records have words of their own for
CLOCKWISE, SNAKE_FIRST_ROUND, ROTATING_START, LOWEST_SCORE_FIRST = range(len(TURN_ORDERS))

# A region is a set of cells in which tiles are counted: halves, quarters, the cells around each kind of
# decor, the whole board, then the cells around each decor element.
FIRST_HALF, FIRST_QUARTER, FIRST_DECOR, WHOLE_BOARD, FIRST_ELEMENT = 0, 4, 8, 12, 13
REGIONS = FIRST_ELEMENT + limits.MAX_DECOR_ELEMENTS

IN_REGIONS, EACH_ROW, ROWS_EMPTIED, SHAPE, NEEDS = range(5)

# A count that is added to the vocabulary and not here stops the import. The last is `tiles`, narrowed by row.
COUNT_KINDS = len(COUNTS) + 1
(
    TILES, LARGEST_GROUP, RESTAURANTS, ON_ONE_SIDE, KINDS_OWNED, SERVED, INCOME, MONEY, PIGEONS_DRAWN, CLAIMED,
    NEIGHBOURS, RIVALS_NEAR, LONGEST_LINE, ITS_TERRACES, CARDS_HELD, ROUND,
    SIDES_TAKEN, IN_CENTRE, DECOR_TOUCHED, RESTAURANTS_MET, AT_CORNERS, OWN_NEIGHBOURS, ROW_TILES,
) = range(COUNT_KINDS)  # fmt: skip
(
    OPENED, EACH_TURN, ALWAYS, TERRACE_BUILT, RIVAL_BUILDS, YOU_BUILD, YOU_OPEN, RIVAL_OPENS,
    RIVAL_OPENS_BESIDE, OBJECTIVE_CLAIMED, RIVAL_CLAIMS, PIGEON_WON, END,
) = range(len(WHENS))  # fmt: skip
ANY_PLACE, FIRST_PLACE, LAST_PLACE = range(1 + len(PLACES))
POWERS_OF_A_CARD = limits.MAX_POWERS + 2
EVERY_ROW = -1
NO_TILE = 1 << 14  # a price that no budget reaches


class Effects(Struct):
    draw: Int16
    money: Int16
    income: Int16
    points: Int16
    free_terraces: Int16
    actions: Int16
    ingredients: Int16
    covers: Int16
    objectives: Int16
    rivals_discard: Int16
    discard: Int16
    steal: Int16
    block: Int16
    pigeons: Int16
    pardons: Int16
    touching: Int16
    discount: Int16
    hand_limit: Int16


class CountRule(Struct):
    kind: Int16
    row: Int16
    at_least: Int16  # where it is a need or a condition
    regions: int  # tiles are summed over these


class Counts(Struct):
    """The majorities of a card, or the needs of an objective."""

    size: int
    of: Annotated[Array[CountRule], max(limits.MAX_MAJORITIES, limits.MAX_NEEDS)]


class Terms(Struct):
    """Whether effects act, and how many times over. One of all zeros means once."""

    place: Int16
    has_bounds: bool  # on `only_if`
    at_most: Int32
    every: Int16  # 0 if there is no `per`
    most_times: Int32
    only_if: CountRule
    per: CountRule


class Power(Struct):
    when: Int16
    limit: Int16  # on the times that it acts in a game; 0 for none
    effects: Effects
    terms: Terms


class Powers(Struct):
    """What a restaurant does beyond its points and income."""

    size: int
    sure_income: Int16  # what its opening gives on no condition
    sure_points: Int16
    of: Annotated[Array[Power], POWERS_OF_A_CARD]


class RestaurantKind(Struct):
    cost: int  # a set of slots; see `hands`
    copies: Int16
    row: Int16
    length: Int16
    income: Int16
    points: Int16


class RowRule(Struct):
    length: Int16
    price: Annotated[Array[Int16], limits.MAX_ROW_LENGTH + 3]  # `NO_TILE` beyond the last tile
    gives_income: Annotated[Array[Int8], limits.MAX_ROW_LENGTH]
    score: Annotated[Array[Int32], limits.MAX_ROW_LENGTH + 1]  # by tiles taken


class Pattern(Struct):
    """One orientation of a shape: where each of its tiles lies, from the north-west corner."""

    lines: Annotated[Array[Int8], limits.MAX_SHAPE_CELLS]
    columns: Annotated[Array[Int8], limits.MAX_SHAPE_CELLS]


class ObjectiveRule(Struct):
    kind: Int16
    points: Int16
    penalty: Int16  # if it is personal and never claimed
    count: Int16  # for a shape, its tiles
    orientations: Int16
    regions: int
    patterns: Annotated[Array[Pattern], 8]


class Cards(Struct):
    """An unshuffled deck. A card's identity comes from its name, so it keeps its luck when others change."""

    size: int
    cards: Annotated[Array[Int8], limits.MAX_DECK]
    identity: Annotated[Array[int], limits.MAX_DECK]
    copies: Annotated[Array[Int16], limits.MAX_OBJECTIVES]


class Rules(Struct):
    paving: Bitboard
    pigeon_cells: Bitboard
    ring_across: Bitboard
    ring_down: Bitboard

    players: int
    hand_limit: int
    market_size: int
    market_refresh: int
    actions_per_turn: int
    builds_per_turn: int
    turn_order: int
    ring: int
    build_for_any: bool
    end_immediately: bool
    rounds_after_end: int  # whole ones, after that in which it is set off
    end_round: int  # 0 for none
    end_needs_no_terrace: bool
    end_rows: int
    end_restaurants: int
    max_rounds: int
    majority_points: Annotated[Array[Int16], limits.MAX_PLAYERS]
    starting_hand: Annotated[Array[Int16], limits.MAX_PLAYERS]
    starting_income: Annotated[Array[Int16], limits.MAX_PLAYERS]
    bonus_points: Annotated[Array[Int16], limits.MAX_PLAYERS]

    resource_kinds: int
    coin: int
    wild_cards: int
    pays_for: Annotated[Array[int], RESOURCE_KINDS]  # the slots that each card can fill
    kind_count: int
    kinds: Annotated[Array[RestaurantKind], limits.MAX_RESTAURANT_KINDS]
    has_powers: bool  # a restaurant has one, or a pigeon needs more than the boxed ones do
    kinds_with_powers: int
    kinds_acting: Annotated[Array[int], len(WHENS)]  # for each moment, those with a power that acts then
    row_count: int
    rows: Annotated[Array[RowRule], limits.MAX_ROWS]
    objectives: Annotated[Array[ObjectiveRule], limits.MAX_OBJECTIVES]
    majority_cards: Annotated[Array[Counts], limits.MAX_MAJORITY_CARDS]
    regions_of: Annotated[Array[int], CELLS]
    needs: Annotated[Array[Counts], limits.MAX_OBJECTIVES]

    pigeons: Annotated[Array[Effects], PIGEON_KINDS]
    drawn_pigeons: int  # the set of those that act as they are drawn; the other sets are of kept cards
    action_pigeons: int
    build_pigeons: int
    opening_pigeons: int
    claim_pigeons: int  # those that may claim a second objective
    crowd_pigeons: int  # those that allow covers
    money_pigeons: int
    pigeons_with_terms: int
    scoring_pigeons: int  # those that give points if they are never played

    resource_deck: Cards
    objective_deck: Cards
    pigeon_deck: Cards
    majority_deck: Cards

    powers: Annotated[Array[Powers], limits.MAX_RESTAURANT_KINDS]
    centre: Bitboard
    ring_ends: Bitboard
    points_if_kept: Annotated[Array[Int16], PIGEON_KINDS]
    pigeon_terms: Annotated[Array[Terms], PIGEON_KINDS]
