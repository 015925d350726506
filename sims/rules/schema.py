"""What a ruleset file may hold, key by key. Checks that span several tables are in `playable`."""

import html
import re
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, field_validator, model_validator

from sims.errors import quoted
from sims.files.models import Folded, Label, Model, Name, Whole
from sims.rules import limits
from sims.rules.counts import Count, Decor, Half, Need, majority_name
from sims.rules.effects import BOXED_PIGEONS, Bonus, Copies, Effects, Pigeon, Power, Powers, check_sense, written_out
from sims.rules.square import LETTERS, Square
from sims.rules.switches import Cards, Money, Switches
from sims.rules.vocabulary import COIN, OBJECTIVE_KINDS, SCORE_PARTS

Points = Annotated[Whole, Field(ge=0, le=limits.MAX_POINTS)]
PlayerCount = Annotated[Whole, Field(ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS)]
Majority = Annotated[str, BeforeValidator(majority_name)]
# An error's place leaves out a tag in brackets.
PigeonEntry = Annotated[
    Annotated[Copies, Tag("[copies]")] | Annotated[Pigeon, Tag("[card]")],
    Discriminator(lambda entry: "[card]" if isinstance(entry, dict | Pigeon) else "[copies]"),
]
if TYPE_CHECKING:  # a type checker cannot follow a Literal that is made from a list
    ObjectiveKind = str
    TableSize = str
else:
    ObjectiveKind = Annotated[Literal[tuple(OBJECTIVE_KINDS)], Folded]
    # Pydantic 2.8 matches a Literal only with a plain string, which a folded key is not.
    TableSize = Annotated[Literal[tuple(map(str, limits.PLAYER_COUNTS))], BeforeValidator(str)]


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
    income: Annotated[Whole, Field(ge=-limits.MAX_MONEY, le=limits.MAX_MONEY)]
    points: Annotated[Whole, Field(ge=-limits.MAX_POINTS, le=limits.MAX_POINTS)]
    cost: Annotated[tuple[Name, ...], Field(min_length=1, max_length=limits.MAX_COST)]
    on_open: Effects | None = None
    bonus: Bonus | None = None
    powers: Powers | None = None

    @field_validator("on_open")
    @classmethod
    def _makes_sense(cls, effects: dict[str, int] | None) -> dict[str, int] | None:
        check_sense(Power.model_construct(when="opened", effects=effects or {}))
        return effects

    @field_validator("powers")
    @classmethod
    def _none_if_empty(cls, powers: tuple[Power, ...] | None) -> tuple[Power, ...] | None:
        return powers or None

    @property
    def all_powers(self) -> list[Power]:
        """With the short forms written out, in the order in which they act."""
        powers = list(self.powers or ())
        if self.on_open:
            powers.insert(0, Power.model_construct(when="opened", effects=self.on_open))
        if self.bonus:
            powers.append(Power.model_construct(when="end", effects={"points": self.bonus.points}, per=self.bonus.per))
        return powers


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

    def scores(self, rules: Switches) -> list[int]:
        """What the row scores once 0, 1, 2… tiles have been taken from it."""
        printed = [0]
        for space in self.points:
            printed.append(printed[-1] if space == "+" else space)
        if rules.row_reading == "next_unplaced":
            printed = [0, *printed[2:], printed[-1]]
        return [
            points * taken if rules.terrace_scoring == "per_tile" else points for taken, points in enumerate(printed)
        ]


class Objective(Model):
    label: Label | None = None
    points: Points
    kind: ObjectiveKind
    count: Annotated[Whole, Field(ge=1, le=limits.MAX_POINTS)] | None = None
    decor: Decor | None = None
    half: Half | None = None
    shape: tuple[str, ...] | None = None
    needs: Annotated[tuple[Need, ...], Field(min_length=1, max_length=limits.MAX_NEEDS)] | None = None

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
        for key in ("count", "decor", "half", "shape", "needs"):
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
    pigeons: dict[Name, PigeonEntry] = Field(default_factory=dict)
    restaurants: Annotated[dict[Name, Restaurant], Field(min_length=1, max_length=limits.MAX_RESTAURANT_KINDS)]
    rows: Annotated[dict[Name, Row], Field(min_length=1, max_length=limits.MAX_ROWS)]
    objectives: Annotated[dict[Name, Objective], Field(max_length=limits.MAX_OBJECTIVES)]
    majority_cards: Annotated[
        dict[Name, Annotated[tuple[Majority, ...], Field(min_length=1, max_length=limits.MAX_MAJORITIES)]],
        Field(min_length=1, max_length=limits.MAX_MAJORITY_CARDS),
    ]

    @field_validator("pigeons", mode="before")
    @classmethod
    def _with_the_boxed_keys(cls, pigeons: Any) -> Any:
        if not isinstance(pigeons, dict):
            return pigeons
        return {name: written_out(name, card) if isinstance(card, dict) else card for name, card in pigeons.items()}

    @field_validator("pigeons")
    @classmethod
    def _boxed_cards_as_copies(cls, pigeons: dict[str, int | Pigeon]) -> dict[str, int | Pigeon]:
        """So that a ruleset has one spelling."""
        return {
            name: card.copies
            if isinstance(card, Pigeon)
            and card.model_dump(exclude={"copies"}, exclude_none=True) == BOXED_PIGEONS.get(name)
            else card
            for name, card in pigeons.items()
        }

    @property
    def pigeon_cards(self) -> dict[str, Pigeon]:
        """Each written out, in the order in which they are numbered. A boxed card that is left out has no copies."""
        entries = dict.fromkeys(BOXED_PIGEONS, 0) | dict(sorted(self.pigeons.items()))
        return {
            name: card if isinstance(card, Pigeon) else Pigeon.model_construct(**written_out(name, card))
            for name, card in entries.items()
        }

    @property
    def pigeon_deck(self) -> dict[str, int]:
        """The copies of each card that has any."""
        copies = {name: card.copies if isinstance(card, Pigeon) else card for name, card in self.pigeons.items()}
        return {name: count for name, count in copies.items() if count}

    @property
    def powers(self) -> list[tuple[str, Power]]:
        """Those of every pigeon and restaurant, each with its card's dotted key."""
        found = [(f"pigeons.{name}", card.power) for name, card in self.pigeon_cards.items()]
        for name, card in self.restaurants.items():
            found += [(f"restaurants.{name}", power) for power in card.all_powers]
        return found

    def has_effect(self, effect: str) -> bool:
        return any(effect in power.effects for _, power in self.powers)

    @property
    def score_parts(self) -> tuple[str, ...]:
        """With `bonus` if a card gives points that count there."""
        has_bonus = self.has_effect("points") or any(card.points_if_kept for card in self.pigeon_cards.values())
        return (*SCORE_PARTS, "bonus") if has_bonus else SCORE_PARTS

    @property
    def counts(self) -> list[tuple[str, Count]]:
        """Everything that a card counts, with that card's dotted key."""
        found = [(key, count) for key, power in self.powers for count in power.counts]
        found += [(f"objectives.{name}", need) for name, card in self.objectives.items() for need in card.needs or ()]
        cards = self.majority_cards.items()
        return found + [(f"majority_cards.{name}", Count.named(each)) for name, card in cards for each in card]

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
        # Runs are known by this, so a switch that came later is left out while it has its default.
        switches = self.rules.model_dump(mode="json", exclude_defaults=True)
        return self.model_dump(mode="json", exclude_none=True) | {"rules": switches}

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r}>"

    def _repr_html_(self) -> str:
        """A table for the switches, and one for each kind of thing that has several keys."""
        import pandas as pd

        data = self.as_data()
        tables = {"rules": pd.DataFrame({"value": self.rules.model_dump()})}
        tables |= {name: pd.DataFrame(data[name]).T for name in ("players", "restaurants", "rows", "objectives")}
        tables["majority_cards"] = pd.DataFrame({"majorities": data["majority_cards"]})
        shown = (
            f"<details><summary>{name}</summary>{each.to_html(na_rep='')}</details>" for name, each in tables.items()
        )
        return f"<b>{html.escape(self.name)}</b>" + "".join(shown).replace("<details>", "<details open>", 1)
