"""A player as a run knows it: a name with a style, or with code of its own. Nothing here loads Numba."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from sims.errors import within
from sims.players.forgoing import forgone_cards
from sims.players.parameters import name_with, parameters_of, without_parameters
from sims.players.style import Style, load_style
from sims.rules.schema import Ruleset

if TYPE_CHECKING:
    from sims.engine.position import Position

Past = Iterable[tuple[int, int, int, int]]  # the round, seat, phase and code of each move so far


@dataclass(frozen=True)
class Decision:
    """A game that waits for a move. It holds the hidden cards too, which a chooser must not let count."""

    game: int  # its number in the run
    position: "Position"
    past: Callable[[], Past]


class Chooser(Protocol):
    """Any player that is asked from Python. It gets many games at once, and gives a legal move's code for each."""

    def __call__(self, decisions: Sequence[Decision], /) -> list[int]: ...


class Code(Protocol):
    """Travels to the workers, and makes a chooser there."""

    @property
    def digest(self) -> str:
        """Changes whenever its code does. Only playing a stored game again shows that its data has."""

    @property
    def travels(self) -> bool:
        """If not, its games are played in the caller's process."""

    def chooser(self, name: str) -> Chooser: ...


@runtime_checkable
class VectorisedCode(Code, Protocol):
    """Code that scores many games' moves in one call, and whose parameters a search can set."""

    def function_name(self) -> str: ...

    def defaults(self) -> dict[str, Any]:
        """Gives each of its parameters with its default."""

    def parameters_for(self, ruleset: Ruleset, players: int) -> dict[str, Any]:
        """Gives the values that have been set for this kind of game."""

    def using(self, values: dict[str, float]) -> "VectorisedCode": ...


@dataclass(frozen=True)
class Player:
    name: str
    source: str = ""  # as it is typed on the command line
    style: Style | None = None
    code: Code | None = None

    @classmethod
    def of_style(cls, source: str | Path) -> "Player":
        """A style's name or file, with any parameters in brackets."""
        parameters = parameters_of(str(source))
        style = load_style(source if parameters is None else without_parameters(str(source))[0])
        if parameters:
            style = style.with_values(parameters | {"name": name_with(style.name, parameters)}, str(source))
        return cls(style.name, str(source).strip(), style)

    @property
    def searches(self) -> bool:
        return self.style is not None and self.style.budget > 0 and not self.style.uniform

    @property
    def is_vectorised(self) -> bool:
        return self.code is not None and isinstance(self.code, VectorisedCode)

    @property
    def without(self) -> tuple[str, ...]:
        return self.style.without if self.style else ()

    def check_fits(self, ruleset: Ruleset) -> None:
        """The ruleset must have every card that it goes without."""
        if self.without:
            with within(f"{self.name}: without"):
                forgone_cards(self.without, ruleset)

    def described(self) -> dict[str, Any]:
        """For the manifest. It holds no code, so loading a run executes none."""
        what = self.style.model_dump(mode="json") if self.style else {"code": self.code and self.code.digest}
        if not self.without:
            what.pop("without", None)  # folders are named after this, and earlier releases had no such key
        if self.style and self.style.learned:
            what["learned"] = self.style.learned.digest
        return what | {"name": self.name, "source": self.source}
