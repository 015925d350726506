"""A player as a run knows it: a name with a style, or with code of its own. Nothing here loads Numba."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from sims.players.style import Style, load_style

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


@dataclass(frozen=True)
class Player:
    name: str
    source: str = ""  # as it is typed on the command line
    style: Style | None = None
    code: Code | None = None

    @classmethod
    def of_style(cls, source: str | Path) -> "Player":
        style = load_style(source)
        return cls(style.name, str(source).strip(), style)

    @property
    def searches(self) -> bool:
        return self.style is not None and self.style.budget > 0 and not self.style.uniform

    def described(self) -> dict[str, Any]:
        """For the manifest. It holds no code, so loading a run executes none."""
        what = self.style.model_dump(mode="json") if self.style else {"code": self.code and self.code.digest}
        if self.style and self.style.learned:
            what["learned"] = self.style.learned.digest
        return what | {"name": self.name, "source": self.source}
