"""Powers as a ruleset writes them: when, only if, what, and for each. A pigeon card is a power too."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sims.errors import quoted, unknown, whole_number
from sims.files.models import Folded, Label, Model, Whole
from sims.files.text import fold
from sims.rules.counts import Condition, Count, Per
from sims.rules.limits import MAX_DECK, MAX_POINTS, MAX_POWERS
from sims.rules.vocabulary import BUILDING_EFFECTS, EFFECTS, STANDING_EFFECTS, WHENS

BOXED_PIGEONS: dict[str, dict[str, Any]] = tomllib.loads(
    (Path(__file__).with_name("printed") / "pigeons.toml").read_text(encoding="utf-8")
)
MOMENTS = ("drawn", "action", "build", "opening")  # at which a pigeon card acts
WITHOUT_A_LIMIT = ("opened", "always", "end")  # the moments that do not come again and again
_SET_OFF_AGAIN_BY = {"terrace_built": "free_terraces", "pigeon_won": "pigeons"}


def _effects(given: Any) -> dict[str, int]:
    if not isinstance(given, dict) or not given:
        raise ValueError(f"should be a table of effects, such as {{ draw = 2 }}, not {quoted(given)}")
    for name in given:
        if name not in EFFECTS:
            raise unknown("effect", name, EFFECTS)
    numbers = {}
    for name, effect in EFFECTS.items():
        if name in given:
            least = -effect.most if effect.may_be_negative else 0
            numbers[name] = whole_number(name, given[name], least, effect.most)
    return numbers


def _when(given: Any) -> str:
    if not isinstance(given, str) or fold(given) not in WHENS:
        raise unknown("moment", given, WHENS)
    return fold(given)


def _listed(given: Any) -> Any:
    """Dotted keys number a card's powers from 1, and a lone power needs no brackets."""
    if not isinstance(given, dict):
        return given
    if all(str(key).isdecimal() for key in given):
        return [given[key] for key in sorted(given, key=int)]
    return [given]


Effects = Annotated[dict[str, int], BeforeValidator(_effects)]
Copies = Annotated[Whole, Field(ge=0, le=MAX_DECK)]


def _objection(when: str, effect: str) -> str:
    """Says why an effect makes no sense at a moment, or is empty."""
    if EFFECTS[effect].pays_for_an_opening and when == "opened":
        return "ingredients pay for an opening, and this one is already paid; shorten its cost"
    if EFFECTS[effect].pays_for_an_opening and when == "drawn":
        return 'ingredients pay for an opening, and none is under way when a card is drawn; write "kept"'
    if EFFECTS[effect].pays_for_an_opening and when == "kept":
        return ""
    if effect in STANDING_EFFECTS and when != "always":
        return f'{effect} is a lasting effect, so it needs a restaurant\'s power with when = "always"'
    if effect not in STANDING_EFFECTS and when == "always":
        return f'{effect} needs a moment, such as "each_turn" or "opened"; only {", ".join(STANDING_EFFECTS)} last'
    if effect != "points" and when == "end":
        return f"{effect} would come too late at the end, where only points count"
    if _SET_OFF_AGAIN_BY.get(when) == effect:
        return f"{effect} would set off {when!r} again, over and over; choose another moment"
    return ""


def is_a_drawback(effects: dict[str, int]) -> bool:
    """Whether none of them is for the good."""
    return all(number <= 0 or name == "discard" for name, number in effects.items()) and any(effects.values())


def makes_sense(when: str, effect: str) -> bool:
    return not _objection(when, effect)


def check_sense(power: "Power") -> None:
    """Refuses a power that has no sensible moment, or that would set itself off."""
    when = power.when
    for effect in filter(power.effects.get, power.effects):
        if not makes_sense(when, effect):
            raise ValueError(_objection(when, effect))
    if when != "end" and any(count.count == "money" for count in power.counts):
        raise ValueError("money includes the coins in a hand, which stay hidden until the end; count income")
    if power.limit and when in WITHOUT_A_LIMIT:
        raise ValueError(f"a limit is for a power that acts again and again, and {when!r} does not")


class Power(Model):
    when: Annotated[str, BeforeValidator(_when)]
    only_if: Condition | None = None
    effects: Effects
    per: Per | None = None
    limit: Annotated[Whole, Field(ge=1, le=MAX_POINTS)] | None = None  # on the times that it acts in a game

    @property
    def counts(self) -> list[Count]:
        counted = self.only_if.counted if self.only_if else None
        return [count for count in (counted, self.per) if count]

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        check_sense(self)
        return self


Powers = Annotated[tuple[Power, ...], BeforeValidator(_listed), Field(max_length=MAX_POWERS)]


class Bonus(Model):
    """The short form of a power that gives points at the end."""

    points: Annotated[Whole, Field(ge=-MAX_POINTS, le=MAX_POINTS)]
    per: Per


class Pigeon(Model):
    label: Label | None = None
    copies: Copies
    when: Annotated[Literal["drawn", "kept"], Folded]
    effects: Effects
    only_if: Condition | None = None
    per: Per | None = None
    points_if_kept: Annotated[Whole, Field(ge=-MAX_POINTS, le=MAX_POINTS)] | None = None  # to the end

    @property
    def power(self) -> Power:
        return Power.model_construct(when=self.when, only_if=self.only_if, effects=self.effects, per=self.per)

    @model_validator(mode="after")
    def _has_a_moment(self) -> Self:
        check_sense(self.power)
        if self.points_if_kept and self.when == "drawn":
            raise ValueError('points_if_kept are for a card that is never played, and a drawn one is; write "kept"')
        if not self.effects.get("ingredients"):
            return self
        for name in filter(self.effects.get, BUILDING_EFFECTS):
            raise ValueError(
                f"no moment suits both ingredients, which pay for an opening, and {name}, which need a build"
            )
        if self.per:
            raise ValueError("a card stands in for a fixed number of ingredients, so it takes no per")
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
        return self.model_dump(exclude={"label", "copies"}, exclude_none=True) in BOXED_PIGEONS.values()

    @property
    def claims(self) -> bool:
        """Like the boxed one, a kept card that only draws objectives may instead claim a second one after a claim."""
        only_draws_objectives = list(filter(self.effects.get, self.effects)) == ["objectives"]
        return self.when == "kept" and only_draws_objectives


def written_out(name: str, card: Any) -> Any:
    """A pigeon's entry as a table, with whatever it leaves out taken from the boxed card of that name."""
    return BOXED_PIGEONS.get(name, {}) | (card if isinstance(card, dict) else {"copies": card})
