"""A user's function that scores many moves at once, with the values of its parameters. Nothing here loads Numba."""

import inspect
import numbers
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted, unknown, within
from sims.files.text import fold
from sims.files.values import typed_path
from sims.players.parameter_file import ParameterCase, read_parameter_file
from sims.players.parameters import name_with
from sims.players.weights import nearest_case
from sims.rules.schema import Ruleset


@dataclass(frozen=True, eq=False)
class Vectorised:
    function: Callable[..., Any]
    bare_name: str
    defaults: dict[str, Any]
    given: dict[str, Any] = field(default_factory=dict)  # these win over the cases
    cases: tuple[ParameterCase, ...] = ()
    file_name: str = ""  # where the cases came from

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Vectorised":
        if isinstance(function, Vectorised):
            return function
        if not callable(function) or isinstance(function, type):
            raise InputError(f"vectorised takes a function of the moves, or a callable object, not {quoted(function)}")
        named = function.func if isinstance(function, partial) else function
        name = str(getattr(function, "name", None) or getattr(named, "__name__", type(named).__name__))
        signature = inspect.signature(function)
        try:
            signature.bind("moves")
        except TypeError:
            raise InputError(
                f"{name}: a vectorised player takes the moves, and then only parameters with defaults, as in "
                f"{name}(moves, love=3.0), and not {signature}"
            ) from None

        _, *others = signature.parameters.values()
        defaults = {other.name: other.default for other in others if other.default is not other.empty}
        if "parameters" in defaults:
            raise InputError(f"{name}: rename `parameters`, which stands for the file that tune writes")
        return cls(function, name, defaults)

    @property
    def name(self) -> str:
        from_file = {"parameters": self.file_name} if self.cases else {}
        return name_with(self.bare_name, from_file | self.given)

    def using(self, /, parameters: str | Path | None = None, **values: Any) -> "Vectorised":
        """The same player with the parameters of a file that `tune` wrote, or with these values, or both."""
        player = self if parameters is None else self._with_file(typed_path(parameters))
        with within(self.bare_name):
            return replace(player, given=player.given | self._checked(values))

    def parameters_for(self, ruleset: Ruleset, players: int) -> dict[str, Any]:
        """The values that have been set for this kind of game. The other parameters keep their defaults."""
        nearest = nearest_case(self.cases, ruleset, players)
        return (nearest.parameters if nearest else {}) | self.given

    def __call__(self, moves: Any, /, **values: Any) -> Any:
        """Scores the moves, as it does when it plays."""
        setup = moves._setup
        return self.function(moves, **self.parameters_for(setup.ruleset, setup.players) | values)

    def __repr__(self) -> str:
        return f"<vectorised player {self.name}>"

    def _with_file(self, path: Path) -> "Vectorised":
        spelled = {fold(name): name for name in self.defaults}  # a file's keys are read without their capitals
        cases = []
        for case in read_parameter_file(path).when:
            values = {spelled.get(key, key): value for key, value in case.parameters.items()}
            with within(f"{path}: {self.bare_name}"):
                cases.append(case.model_copy(update={"parameters": self._checked(values)}))
        in_file = {name for case in cases for name in case.parameters}
        given = {name: value for name, value in self.given.items() if name not in in_file}
        return replace(self, given=given, cases=tuple(cases), file_name=path.name)

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        for name, value in values.items():
            if name not in self.defaults:
                raise unknown("parameter", name, self.defaults)
            if is_number(self.defaults[name]) and not (is_number(value) or value is None):
                raise InputError(f"{name} should be a number, not {quoted(value)}")
        return values


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def as_vectorised(player: Any) -> Vectorised | None:
    """Gives the player if it is vectorised, with the keywords of any `functools.partial` round it."""
    if isinstance(player, partial) and isinstance(player.func, Vectorised):
        return player.func.using(**player.keywords)
    return player if isinstance(player, Vectorised) else None
