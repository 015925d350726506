"""Banquete: a Monte Carlo strategy and balance analyzer.

>>> import banquete as bq
>>> run = bq.simulate(["balanced", "rusher", "gourmet"], games=300)
>>> len(run.seats)
900

The names in `__all__` are the public surface. The packages `sims`, `analysis` and `reports` are internal.
"""

import importlib
from typing import TYPE_CHECKING, Any

from banquete import _shadowing  # noqa: F401  (it must look before anything else is imported)

# isort: split
from banquete._chapters import (
    board,
    changes,
    endings,
    guide,
    levers,
    luck,
    majorities,
    metagame,
    objectives,
    seats,
    strategies,
    tension,
    trust,
)
from banquete._commands.advise import advise
from banquete._commands.balance import balance
from banquete._commands.compare import compare
from banquete._commands.export import export
from banquete._commands.play import play
from banquete._commands.players import players
from banquete._commands.playtests import playtests
from banquete._commands.price import price
from banquete._commands.prototype import prototype
from banquete._commands.replay import replay
from banquete._commands.report import report
from banquete._commands.rules import rules
from banquete._commands.simulate import simulate
from banquete._commands.study import study
from banquete._commands.sweep import sweep
from banquete._commands.tournament import tournament
from banquete._commands.train import train
from banquete._commands.tune import tune
from banquete._functions import batch, load, vectorised
from sims import __version__
from sims.errors import BanqueteError, InputError

if TYPE_CHECKING:
    from banquete._game.game import Game

__all__ = [
    "BanqueteError", "Game", "InputError", "__version__", "advise", "balance", "batch", "board", "changes", "compare",
    "endings", "export", "guide", "levers", "load", "luck", "majorities", "metagame", "objectives", "play", "players",
    "playtests", "price", "prototype", "replay", "report", "rules", "seats", "simulate", "strategies", "study", "sweep",
    "tension", "tournament", "train", "trust", "tune", "vectorised",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Imports `Game` or `env` when it is first used, since each loads the engine."""
    if name == "Game":
        return importlib.import_module("banquete._game.game").Game
    if name == "env":
        return importlib.import_module("banquete.env")
    raise AttributeError(f"module 'banquete' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
