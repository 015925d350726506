"""A run's sums, cached in its folder so that a report in another language or by other tolerances reads no games again.

If the file is missing or damaged, or the games or the measures have changed, it is passed over.
"""

import contextlib
import hashlib
import json
import sys
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from analysis.stats.sums import Sums
from sims.behaviour import engine_name
from sims.errors import BanqueteError
from sims.files.output import write_whole
from sims.runs.folder import digest
from sims.runs.run import Run

SUMS = "sums.json"
_FORMAT = 2


class RunCache:
    """What has been worked out from one run's games, as JSON's values. The name "" is never kept."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._fresh: dict[str, Any] = {}

    @cached_property
    def identity(self) -> str:
        """A digest of all that the run's sums depend on."""
        run = self._run
        return digest([run.checksum, len(run), run.manifest["ruleset"], run.players, engine_name(), _code()])

    def sums(self, name: str) -> list[Sums] | None:
        if name not in self._stored:
            return None
        return [
            Sums(names, columns, list(map(tuple, keys)), np.array(totals))
            for names, columns, keys, totals in self._stored[name]
        ]

    def keep_sums(self, name: str, parts: Iterable[Sums]) -> None:
        if name:
            self._fresh[name] = [[sums.names, sums.columns, sums.keys, sums.totals.tolist()] for sums in parts]

    def table(self, name: str) -> pd.DataFrame | None:
        return pd.DataFrame(self._stored[name]) if name in self._stored else None

    def keep_table(self, name: str, table: pd.DataFrame) -> None:
        if name and len(table):
            self._fresh[name] = table.to_dict("list")

    def save(self) -> None:
        """Adds to the file what it lacks."""
        if not self._fresh:
            return
        self._stored = dict(sorted((self._stored | self._fresh).items()))
        self._fresh = {}
        stored = {"format": _FORMAT, "seal": digest([self.identity, self._stored]), "sums": self._stored}
        with contextlib.suppress(BanqueteError):  # a folder that cannot be written only makes the next report slower
            write_whole(self._run.path / SUMS, json.dumps(stored))

    @cached_property
    def _stored(self) -> dict[str, Any]:
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            stored = json.loads((self._run.path / SUMS).read_bytes())
            if stored["format"] == _FORMAT and stored["seal"] == digest([self.identity, stored["sums"]]):
                return dict(stored["sums"])
        return {}


@cache
def _code() -> str:
    """Returns a digest of the source code that makes the sums."""
    root = Path(__file__).parents[1]
    sources = sorted([*root.glob("measures/*.py"), *root.glob("stats/*.py"), root.parent / "sims/rules/ranking.py"])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def name_in_cache(figure: Any, function: Callable[..., Any]) -> str:
    """Names a figure that this function works out. It is "" for one made elsewhere, whose code is not sealed."""
    module = function.__module__
    is_ours = module.startswith(f"{__package__}.") and getattr(sys.modules[module], figure.name, None) is figure
    return f"{module.rpartition('.')[2]}.{figure.name}" if is_ours else ""
