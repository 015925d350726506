"""The keys of a ruleset's table `rules`. Each is written here once, with its type, its help and its levels to try."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from sims.files.models import Folded, Model, Share, Whole
from sims.rules import limits
from sims.rules.vocabulary import END_REASONS, END_TIMINGS, TURN_ORDERS

Money = Annotated[Whole, Field(ge=0, le=limits.MAX_MONEY)]
Cards = Annotated[Whole, Field(ge=0, le=limits.MAX_HAND)]
if TYPE_CHECKING:  # a type checker cannot follow a Literal that is made from a list
    TurnOrder = str
    EndTiming = str
else:
    TurnOrder = Annotated[Literal[TURN_ORDERS], Folded]
    EndTiming = Annotated[Literal[END_TIMINGS], Folded]


@dataclass(frozen=True)
class Rule:
    """What is known of a rule beyond its key, its type and its default."""

    help: str  # for ruleset files. A stored workbook holds this very text, so it must not change
    levels: tuple[object, ...] = ()  # the values that a survey of the levers tries
    rulebook: str = ""  # the part of the browser table's rules that gets its sentence, where it is not at its default
    step: int = 0  # how far a survey moves the number, either way. With neither this nor levels, it is left alone


class Switches(Model):
    """A new rule needs a default that leaves the game as it was, since stored rulesets lack its key."""

    starting_income: Annotated[
        Money,
        Rule("The money that each player can spend on terraces in a turn, before any restaurant adds to it.", step=1),
    ]
    starting_hand: Annotated[Cards, Rule("The resource cards that each player is dealt.", step=1)]
    hand_limit: Annotated[Cards, Field(ge=1), Rule("The most resource cards that a player may hold.", step=1)]
    market_size: Annotated[
        Whole, Field(ge=0, le=limits.MAX_MARKET), Rule("The resource cards that lie face up.", step=1)
    ]
    market_refresh: Annotated[
        Whole,
        Field(ge=0, le=limits.MAX_MARKET),
        Rule("This many identical cards redeal the market. 0 never does.", step=1),
    ]
    actions_per_turn: Annotated[Whole, Field(ge=1, le=10), Rule("The actions that follow the first draw of a turn.")]
    build_for: Annotated[
        Literal["own", "any"],
        Folded,
        Rule("own or any: whose restaurants a player may build terraces for.", levels=("own", "any")),
    ]
    terrace_scoring: Annotated[
        Literal["row_total", "per_tile"],
        Folded,
        Rule("row_total scores a row's last points once. per_tile scores them for each of its tiles."),
    ]
    mirror_shapes: Annotated[
        bool, Rule("true or false: whether an objective's shape also counts when it is mirrored.", levels=(False, True))
    ]
    end_rows: Annotated[
        Whole,
        Field(ge=1, le=limits.MAX_ROWS),
        Rule("The game ends when one player has emptied this many rows.", step=1),
    ]
    end_full: Annotated[
        Literal["restaurants", "both"],
        Folded,
        Rule(
            "The game ends when no restaurant fits (restaurants), or when no restaurant and no terrace fits (both).",
            levels=("restaurants", "both"),
        ),
    ]
    end_timing: Annotated[
        EndTiming,
        Rule(
            "finish_round plays the last round out. one_more_round then plays another. immediate stops at once.",
            levels=END_TIMINGS,
        ),
    ]
    max_rounds: Annotated[
        Whole,
        Field(ge=1, le=limits.MAX_ROUNDS),
        Rule("A game that lasts this many rounds is stopped, and counts as stalled."),
    ]
    turn_order: Annotated[
        TurnOrder, Rule("clockwise, snake_first_round, rotating_start or lowest_score_first.", levels=TURN_ORDERS)
    ] = "clockwise"
    builds_per_turn: Annotated[
        Whole, Field(ge=1, le=10), Rule("The most actions of a turn that may build terraces.", step=1)
    ] = 1
    row_reading: Annotated[
        Literal["last_emptied", "next_unplaced"],
        Folded,
        Rule(
            "A row scores the last space that was emptied (last_emptied), or the one after it (next_unplaced).",
            levels=("last_emptied", "next_unplaced"),
        ),
    ] = "last_emptied"
    end_round: Annotated[
        Whole,
        Field(ge=0, le=limits.MAX_ROUNDS),
        Rule("The game ends after this round, if it has not ended before. 0 for no such round.", rulebook="end"),
    ] = 0
    objective_penalty: Annotated[
        Share,
        Rule(
            "The share of its points, from 0 to 1, that an unclaimed personal objective costs, rounded down.",
            levels=(0.0, 1.0),
        ),
    ] = 1.0

    @property
    def start_moves(self) -> bool:
        """No seat always plays first."""
        return self.turn_order in ("rotating_start", "lowest_score_first")

    @property
    def end_reasons(self) -> list[str]:
        """Those for which a game can end."""
        return [reason for reason in END_REASONS if reason != "rounds" or self.end_round]

    def penalty_for(self, points: int) -> int:
        """What an unclaimed personal objective of so many points costs. As a float, 0.29 of 100 would be 28."""
        return int(Decimal(str(self.objective_penalty)) * points)


def _rule_of(key: str) -> Rule:
    (rule,) = (detail for detail in Switches.model_fields[key].metadata if isinstance(detail, Rule))
    return rule


RULES = {key: _rule_of(key) for key in Switches.model_fields}
