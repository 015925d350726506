"""Counts as a ruleset writes them: for an objective's needs, a majority, or a restaurant's bonus."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sims.errors import unknown
from sims.files.models import Folded, Model, Name, Whole
from sims.files.text import fold
from sims.rules.limits import MAX_POINTS
from sims.rules.vocabulary import COUNTS, DECOR, HALVES, MAJORITIES

if TYPE_CHECKING:  # a type checker cannot follow a Literal that is made from a list
    Decor = str
    Half = str
else:
    Decor, Half = (Annotated[Literal[tuple(names)], Folded] for names in (DECOR, HALVES))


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
        return self.half or self.decor or (f"{self.count}:{self.row}" if self.row else self.count)

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, data: Any) -> Any:
        data = {"count": data} if isinstance(data, str) else data
        if not (isinstance(data, dict) and isinstance(data.get("count"), str)):
            return data
        name, _, row = fold(data["count"]).partition(":")
        if name not in MAJORITIES:
            raise unknown("count", name, MAJORITIES)
        implied = {"half": name} if name in HALVES else {"decor": name} if name in DECOR else {}
        implied |= {"row": row.strip("_")} if row else {}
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


class Bonus(Model):
    points: Annotated[Whole, Field(ge=0, le=MAX_POINTS)]
    per: Count


def majority_name(given: Any) -> str:
    """A majority card lists names, or counts written out."""
    if isinstance(given, str) and fold(given).partition(":")[0] not in MAJORITIES:
        raise unknown("majority", given, MAJORITIES)
    return Count.checked(given, "").name
