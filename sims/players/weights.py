"""The heuristic's weights as files give them, alone or for one kind of game. Nothing here loads Numba."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Protocol, TypeVar

from pydantic import Field, field_validator

from sims.errors import unknown
from sims.files.models import Folded, Model, Real
from sims.files.toml import read_toml
from sims.rules.schema import PlayerCount, Ruleset

STYLES = Path(__file__).parent / "styles"
MAX_WEIGHT = 1000


@cache
def default_weights() -> dict[str, float]:
    return read_toml(STYLES / "balanced.toml")["weights"]


class Weighted(Model):
    weights: dict[str, Annotated[Real, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]] = Field(default_factory=dict)

    @field_validator("weights")
    @classmethod
    def _known(cls, weights: dict[str, float]) -> dict[str, float]:
        for name in weights.keys() - default_weights().keys():
            raise unknown("weight", name, default_weights())
        return weights


class Case(Weighted):
    """Weights for one kind of game."""

    players: PlayerCount
    build_for: Annotated[Literal["own", "any"], Folded]


class KindOfGame(Protocol):
    @property
    def players(self) -> int: ...

    @property
    def build_for(self) -> str: ...


AnyCase = TypeVar("AnyCase", bound=KindOfGame)


def nearest_case(cases: Iterable[AnyCase], ruleset: Ruleset, players: int) -> AnyCase | None:
    """The same `build_for` first, then the closest player count."""
    build_for = ruleset.rules.build_for
    return min(cases, key=lambda case: (case.build_for != build_for, abs(case.players - players)), default=None)
