"""Improves the keyword arguments of a vectorised player, by the search that improves a style's weights."""

import math
import numbers
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from analysis.learning.tuning import Tuning, Vector
from sims.files.values import plain
from sims.players.player import Player, VectorisedCode

_DIGITS = 4


@dataclass(frozen=True)
class ParameterTuning(Tuning):
    """A parameter whose default is a float moves freely, and one whose default is an int moves in whole steps."""

    # There are few parameters, and a call of the player costs the less for each game the more games it has.
    candidates = 16
    most_generations = 50
    fewest_games = 100

    @property
    def code(self) -> VectorisedCode:
        assert isinstance(self.start.code, VectorisedCode)
        return self.start.code

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return self.code.defaults()

    @cached_property
    def numbers(self) -> dict[str, float]:
        """The parameters that the search moves, as they start."""
        values = self.defaults | self.code.parameters_for(self.ruleset, self.seats)
        return {name: value for name, value in values.items() if _is_finite(value)}

    @property
    def size(self) -> int:
        return max(len(self.numbers), 2)  # the library needs two dimensions

    def described(self) -> list[object]:
        return [plain(self.numbers), self.ruleset.as_data(), self.pool_grows, self.code.digest]

    def player_at(self, point: Vector, name: str) -> Player:
        values: dict[str, float] = {}
        for (key, start), step in zip(self.numbers.items(), point):
            usual = self.defaults[key] if _is_finite(self.defaults[key]) else start
            stride = max(abs(start), abs(usual)) / 2 or 0.5
            if isinstance(usual, numbers.Integral) and start == round(start):
                values[key] = round(float(start + step * max(stride, 1)))
            else:
                values[key] = float(f"{start + step * stride:.{_DIGITS}g}")
        return replace(self.start, name=name, code=self.code.using(values))

    def values_of(self, player: Player) -> dict[str, Any]:
        """Gives the tuned numbers, and any text or truth that was set, since they were tuned to go with it."""
        assert isinstance(player.code, VectorisedCode)
        values = player.code.parameters_for(self.ruleset, self.seats)
        return {name: value for name, value in values.items() if name in self.numbers or isinstance(value, str | bool)}


def _is_finite(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)
