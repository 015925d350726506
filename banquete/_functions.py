"""The public functions that are no command."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from banquete._players.vectorised import Vectorised
    from banquete._run import PublicRun

Function = TypeVar("Function", bound=Callable[..., object])


def load(folder: str | Path) -> "PublicRun":
    """Open a stored run. Its tables are DataFrames: `run.games`, `run.seats`, `run.objectives`…"""
    from banquete._run import PublicRun

    return PublicRun(folder)


def vectorised(function: Callable[..., object]) -> "Vectorised":
    """Make a player of a function that scores the legal moves of many games at once: `(moves, love=3.0) -> scores`.

    Each game's best move is played. Its keyword arguments are parameters, which `using` sets and `tune` improves.
    """
    from banquete._players.vectorised import Vectorised

    return Vectorised.of(function)


def batch(function: Function) -> Function:
    """Mark a player that chooses for many games in one call: `(views, moves) -> choices`, all lists."""
    function.chooses_in_batches = True  # type: ignore[attr-defined]
    return function
