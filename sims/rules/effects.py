"""Effects as a ruleset writes them, and the pigeon cards that are made of them."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sims.errors import quoted, unknown, whole_number
from sims.files.models import Folded, Label, Model, Whole
from sims.rules.limits import MAX_DECK
from sims.rules.vocabulary import BUILDING_EFFECTS, EFFECTS

BOXED_PIGEONS: dict[str, dict[str, Any]] = tomllib.loads(
    (Path(__file__).with_name("printed") / "pigeons.toml").read_text(encoding="utf-8")
)
MOMENTS = ("drawn", "action", "build", "opening")  # at which a pigeon card acts


def _effects(given: Any) -> dict[str, int]:
    if not isinstance(given, dict) or not given:
        raise ValueError(f"should be a table of effects, such as {{ draw = 2 }}, not {quoted(given)}")
    for name in given:
        if name not in EFFECTS:
            raise unknown("effect", name, EFFECTS)
    return {name: whole_number(name, given[name], 0, effect.most) for name, effect in EFFECTS.items() if name in given}


Effects = Annotated[dict[str, int], BeforeValidator(_effects)]
Copies = Annotated[Whole, Field(ge=0, le=MAX_DECK)]


class Pigeon(Model):
    label: Label | None = None
    copies: Copies
    when: Annotated[Literal["drawn", "kept"], Folded]
    effects: Effects

    @model_validator(mode="after")
    def _has_a_moment(self) -> Self:
        if self.effects.get("ingredients") and self.when == "drawn":
            raise ValueError('ingredients pay for an opening, and none is under way when a card is drawn; write "kept"')
        for name in BUILDING_EFFECTS if self.effects.get("ingredients") else ():
            if self.effects.get(name):
                raise ValueError(
                    f"no moment suits both ingredients, which pay for an opening, and {name}, which need a build"
                )
        return self

    @property
    def moment(self) -> str:
        if self.when == "drawn":
            return "drawn"
        if self.effects.get("ingredients"):
            return "opening"
        return "build" if any(map(self.effects.get, BUILDING_EFFECTS)) else "action"

    @property
    def acts_as_boxed(self) -> bool:
        return {"when": self.when, "effects": self.effects} in BOXED_PIGEONS.values()

    @property
    def claims(self) -> bool:
        """Like the boxed one, a kept card that only draws objectives may instead claim a second one after a claim."""
        return self.when == "kept" and [name for name, number in self.effects.items() if number] == ["objectives"]


def written_out(name: str, card: Any) -> Any:
    """A pigeon's entry as a table, with whatever it leaves out taken from the boxed card of that name."""
    return BOXED_PIGEONS.get(name, {}) | (card if isinstance(card, dict) else {"copies": card})
