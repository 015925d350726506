"""Banquete: a Monte Carlo strategy and balance analyzer.

>>> import banquete as bq
>>> run = bq.simulate(["balanced", "rusher", "gourmet"], games=300)
>>> len(run.seats)
900

The names in `__all__` are the public surface. The packages `sims`, `analysis` and `reports` are internal.
"""

from banquete import _shadowing  # noqa: F401  (it must look before anything else is imported)

# isort: split
from banquete._chapters import (
    board,
    changes,
    endings,
    guide,
    luck,
    majorities,
    metagame,
    objectives,
    seats,
    strategies,
    tension,
    trust,
)
from banquete._commands import (
    advise,
    balance,
    batch,
    compare,
    export,
    load,
    players,
    replay,
    report,
    rules,
    simulate,
    study,
    sweep,
    tournament,
    tune,
)
from sims import __version__
from sims.errors import BanqueteError, InputError

__all__ = [
    "BanqueteError", "InputError", "__version__", "advise", "balance", "batch", "board", "changes", "compare",
    "endings", "export", "guide", "load", "luck", "majorities", "metagame", "objectives", "players", "replay",
    "report", "rules", "seats", "simulate", "strategies", "study", "sweep", "tension", "tournament", "trust", "tune",
]  # fmt: skip
