"""What a ruleset file may hold, key by key. Checks that span several tables are in `playable`."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from sims.errors import quoted
from sims.files.models import Folded, Label, Model, Name, Whole
from sims.rules import limits
from sims.rules.square import LETTERS, Square
from sims.rules.vocabulary import COIN, DECOR, HALVES, MAJORITIES, OBJECTIVE_KINDS

Points = Annotated[Whole, Field(ge=0, le=limits.MAX_POINTS)]
Money = Annotated[Whole, Field(ge=0, le=limits.MAX_MONEY)]
Copies = Annotated[Whole, Field(ge=0, le=limits.MAX_DECK)]
Cards = Annotated[Whole, Field(ge=0, le=limits.MAX_HAND)]
PlayerCount = Annotated[Whole, Field(ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS)]
if TYPE_CHECKING:  # a type checker cannot follow a Literal that is made from a list
    Decor = str
    Half = str
    Majority = str
    ObjectiveKind = str
    TableSize = str
else:
    Decor, Half, Majority, ObjectiveKind = (
        Annotated[Literal[tuple(names)], Folded] for names in (DECOR, HALVES, MAJORITIES, OBJECTIVE_KINDS)
    )
    TableSize = Literal[tuple(map(str, limits.PLAYER_COUNTS))]


class Switches(Model):
    starting_income: Money
    starting_hand: Cards
    hand_limit: Annotated[Cards, Field(ge=1)]
    market_size: Annotated[Whole, Field(ge=0, le=limits.MAX_MARKET)]
    market_refresh: Annotated[Whole, Field(ge=0, le=limits.MAX_MARKET)]
    actions_per_turn: Annotated[Whole, Field(ge=1, le=10)]
    build_for: Annotated[Literal["own", "any"], Folded]
    terrace_scoring: Annotated[Literal["row_total", "per_tile"], Folded]
    mirror_shapes: bool
    end_rows: Annotated[Whole, Field(ge=1, le=limits.MAX_ROWS)]
    end_full: Annotated[Literal["restaurants", "both"], Folded]
    end_timing: Annotated[Literal["finish_round", "immediate"], Folded]
    max_rounds: Annotated[Whole, Field(ge=1, le=limits.MAX_ROUNDS)]


class Table(Model):
    """What depends on the number of players."""

    ring: Annotated[Whole, Field(ge=0, le=limits.MAX_SIDE // 2)]
    end_restaurants: Annotated[Whole, Field(ge=1, le=limits.MAX_DECK)]
    majority_points: tuple[Points, ...]
    bonus_points: tuple[Points, ...] = ()
    bonus_cards: tuple[Cards, ...] = ()
    bonus_income: tuple[Money, ...] = ()


class Board(Model):
    map: str

    @field_validator("map", mode="before")
    @classmethod
    def _tidy(cls, text: Any) -> str:
        if isinstance(text, list) and all(isinstance(line, str) for line in text):
            text = "\n".join(text)
        if not isinstance(text, str):
            raise ValueError("should be text, with one line for each row of cells")
        lines = ["".join(line.split()).upper().replace("P", "p") for line in text.splitlines() if line.strip()]
        width = len(lines[0]) if lines else 0
        if not (3 <= len(lines) <= limits.MAX_SIDE and 3 <= width <= limits.MAX_SIDE):
            raise ValueError(f"is {width}×{len(lines)}; each side must be 3 to {limits.MAX_SIDE} cells")
        for y, line in enumerate(lines):
            if len(line) != width:
                raise ValueError(f"is ragged: row {y + 1} has {len(line)} cells, and row 1 has {width}")
            if stray := re.search(f"[^{LETTERS}]", line):
                raise ValueError(
                    f"row {y + 1}, column {stray.start() + 1}: {stray[0]!r} is none of {' '.join(LETTERS)}"
                )
        return "\n".join(lines) + "\n"


class Restaurant(Model):
    label: Label | None = None
    copies: Annotated[Whole, Field(ge=0, le=limits.MAX_RESTAURANTS)]
    row: Name
    length: Annotated[Whole, Field(ge=1, le=limits.MAX_SIDE - 2)]
    income: Money
    points: Points
    cost: Annotated[tuple[Name, ...], Field(min_length=1, max_length=limits.MAX_COST)]


def _space(value: Any) -> int | str:
    text = str(value).strip()
    if text != "+" and not (re.fullmatch(r"[0-9]{1,4}", text) and int(text) <= limits.MAX_POINTS):
        raise ValueError(f'should be "+" or points from 0 to {limits.MAX_POINTS}, not {quoted(value)}')
    return text if text == "+" else int(text)


class Row(Model):
    cost: Annotated[tuple[Money, ...], Field(min_length=1, max_length=limits.MAX_ROW_LENGTH)]
    points: tuple[Annotated[int | Literal["+"], BeforeValidator(_space)], ...]

    @model_validator(mode="after")
    def _same_length(self) -> Self:
        if len(self.cost) != len(self.points):
            raise ValueError(f"has {len(self.cost)} costs but {len(self.points)} points")
        return self

    def scores(self, per_tile: bool) -> list[int]:
        """What the row scores once 0, 1, 2… tiles have been taken from it."""
        scores, printed = [0], 0
        for taken, space in enumerate(self.points, 1):
            printed = printed if space == "+" else space
            scores.append(printed * taken if per_tile else printed)
        return scores


class Objective(Model):
    label: Label | None = None
    points: Points
    kind: ObjectiveKind
    count: Annotated[Whole, Field(ge=1, le=limits.MAX_POINTS)] | None = None
    decor: Decor | None = None
    half: Half | None = None
    shape: tuple[str, ...] | None = None

    @field_validator("shape")
    @classmethod
    def _tidy(cls, shape: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if shape is None:
            return None
        rows = tuple(row.strip() for row in shape)
        if set("".join(rows)) - set("#.") or len({len(row) for row in rows}) != 1:
            raise ValueError('should be rows of equal length, drawn with "#" and "."')
        if max(len(rows), len(rows[0])) > limits.MAX_SHAPE_SIDE:
            raise ValueError(f"should fit in {limits.MAX_SHAPE_SIDE}×{limits.MAX_SHAPE_SIDE} cells")
        if not 1 <= "".join(rows).count("#") <= limits.MAX_SHAPE_CELLS:
            raise ValueError(f"should have 1 to {limits.MAX_SHAPE_CELLS} tiles")
        return rows

    @model_validator(mode="after")
    def _keys_fit_kind(self) -> Self:
        for key in ("count", "decor", "half", "shape"):
            needed, given = key in OBJECTIVE_KINDS[self.kind], getattr(self, key) is not None
            if needed != given:
                raise ValueError(f"kind {self.kind!r} {'needs a' if needed else 'takes no'} {key!r}")
        return self


class Ruleset(Model):
    """A ruleset with everything that it extends filled in."""

    format: Literal[1] = 1
    name: Label = "custom"
    rules: Switches
    players: Annotated[dict[TableSize, Table], Field(min_length=1)]
    board: Board
    resources: Annotated[dict[Name, Copies], Field(min_length=1, max_length=limits.MAX_RESOURCE_KINDS)]
    pigeons: dict[Name, Copies] = Field(default_factory=dict)
    restaurants: Annotated[dict[Name, Restaurant], Field(min_length=1, max_length=limits.MAX_RESTAURANT_KINDS)]
    rows: Annotated[dict[Name, Row], Field(min_length=1, max_length=limits.MAX_ROWS)]
    objectives: Annotated[dict[Name, Objective], Field(max_length=limits.MAX_OBJECTIVES)]
    majority_cards: Annotated[
        dict[Name, Annotated[tuple[Majority, ...], Field(min_length=1, max_length=limits.MAX_MAJORITIES)]],
        Field(min_length=1, max_length=limits.MAX_MAJORITY_CARDS),
    ]

    @property
    def player_counts(self) -> list[int]:
        return sorted(map(int, self.players))

    @property
    def ingredients(self) -> list[str]:
        return list(dict.fromkeys(part for card in self.resources if card != COIN for part in card.split("/")))

    def table(self, players: int) -> Table:
        return {int(count): table for count, table in self.players.items()}[players]

    def square(self, players: int) -> Square:
        return Square(self.board.map, self.table(players).ring)

    def most_needed(self, ingredient: str) -> int:
        return max(restaurant.cost.count(ingredient) for restaurant in self.restaurants.values())

    def as_data(self) -> dict[str, Any]:
        """The contents of a ruleset file that gives this ruleset."""
        return self.model_dump(mode="json", exclude_none=True)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r}>"
