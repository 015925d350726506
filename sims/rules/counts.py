"""Counts as a ruleset writes them: for an objective's needs, a majority, or a power."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sims.errors import unknown
from sims.files.models import Folded, Model, Name, Whole
from sims.files.text import fold
from sims.rules.limits import MAX_POINTS
from sims.rules.vocabulary import COUNTS, DECOR, HALVES, MAJORITIES, PLACES

if TYPE_CHECKING:  # a type checker cannot follow a Literal that is made from a list
    Decor = str
    Half = str
    Place = str
else:
    Decor, Half, Place = (Annotated[Literal[tuple(names)], Folded] for names in (DECOR, HALVES, PLACES))


def _place(name: str) -> dict[str, str]:
    if name in HALVES:
        return {"half": name}
    return {"decor": name} if name in DECOR else {}


class Count(Model):
    """Each has one name: `north` and `lamp` are the tiles there, and `restaurants:small` is narrowed to a row."""

    count: str
    half: Half | None = None
    decor: Decor | None = None
    row: Name | None = None

    @classmethod
    def named(cls, name: str) -> "Count":
        return Count.model_validate(name)

    @property
    def name(self) -> str:
        place = self.half or self.decor
        if place and self.count == "tiles":
            return place
        return ":".join(filter(None, (self.count, place or self.row)))

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, data: Any) -> Any:
        data = {"count": data} if isinstance(data, str) else data
        if not (isinstance(data, dict) and isinstance(data.get("count"), str)):
            return data
        name, _, narrowing = (part.strip("_") for part in fold(data["count"]).partition(":"))
        if name not in MAJORITIES:
            raise unknown("count", name, MAJORITIES)
        implied = _place(name)
        if narrowing:
            takes_no_row = "row" not in COUNTS.get(name, ())
            implied |= (takes_no_row and _place(narrowing)) or {"row": narrowing}
        for key in implied.keys() & data.keys():
            raise ValueError(f"{data['count']!r} already says which {key}")
        return data | implied | {"count": name if name in COUNTS else "tiles"}

    @model_validator(mode="after")
    def _narrowed_once(self) -> Self:
        given = [key for key in ("half", "decor", "row") if getattr(self, key)]
        for key in given:
            if key not in COUNTS[self.count]:
                raise ValueError(f"the count {self.count!r} cannot be narrowed by {key!r}")
        if len(given) > 1:
            raise ValueError(f"a count is narrowed by one key, and this has {' and '.join(given)}")
        return self


class Need(Count):
    at_least: Annotated[Whole, Field(ge=1, le=MAX_POINTS)]


class Per(Count):
    """Makes effects count once for every so many of something."""

    every: Annotated[Whole, Field(ge=1, le=MAX_POINTS)] | None = None
    up_to: Annotated[Whole, Field(ge=1, le=MAX_POINTS)] | None = None  # times


class Condition(Model):
    """Asks for a count within bounds, for a place in the points on show, or for both."""

    count: str | None = None
    half: Half | None = None
    decor: Decor | None = None
    row: Name | None = None
    at_least: Annotated[Whole, Field(ge=1, le=MAX_POINTS)] | None = None
    at_most: Annotated[Whole, Field(ge=0, le=MAX_POINTS)] | None = None
    place: Place | None = None

    @property
    def counted(self) -> Count | None:
        keys = self.model_dump(include=set(Count.model_fields), exclude_none=True)
        return Count.model_construct(**keys) if keys else None

    @model_validator(mode="before")
    @classmethod
    def _with_its_count_spelled_out(cls, data: Any) -> Any:
        keys = {key: data[key] for key in Count.model_fields if data.get(key)} if isinstance(data, dict) else {}
        return data | Count.checked(keys, "").model_dump() if keys else data

    @model_validator(mode="after")
    def _can_be_told(self) -> Self:
        has_bound = self.at_least is not None or self.at_most is not None
        if self.counted is None and (has_bound or not self.place):
            raise ValueError('needs a count with its bound, or a place, as in { place = "last" }')
        if self.count and not has_bound:
            raise ValueError(f"the count {self.count!r} needs at_least or at_most")
        if self.at_most is not None and self.at_most < (self.at_least or 0):
            raise ValueError(f"no number is at least {self.at_least} and at most {self.at_most}")
        return self


def majority_name(given: Any) -> str:
    """A majority card lists names, or counts written out."""
    if isinstance(given, str) and fold(given).partition(":")[0] not in MAJORITIES:
        raise unknown("majority", given, MAJORITIES)
    count = Count.checked(given, "")
    if count.count == "round":
        raise ValueError("the round is the same for every player, so nobody can have a majority of it")
    return count.name
