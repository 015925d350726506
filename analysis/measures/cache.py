"""A run's sums, cached in its folder so that a report in another language or by other tolerances reads no games again.

If the file is missing or damaged, or the games or the measures have changed, it is passed over.
"""

import contextlib
import hashlib
import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from analysis.measures.measure import Measure
from analysis.stats.sums import Sums
from sims.behaviour import engine_name
from sims.errors import BanqueteError
from sims.files.output import write_whole
from sims.runs.folder import digest
from sims.runs.run import Run

SUMS = "sums.json"
_FORMAT = 1


def cached_sums(run: Run, measures: list[Measure]) -> dict[Measure, Sums]:
    stored = _stored(run)
    sums = {}
    for measure in measures:
        name = _name(measure)
        if name in stored:
            sums[measure] = _from_data(*stored[name])
    return sums


def cache_sums(run: Run, sums: dict[Measure, Sums]) -> None:
    """Adds to a run's cache the sums that it lacks. A folder that cannot be written is no error."""
    stored = _stored(run)
    fresh = {}
    for measure, table in sums.items():
        name = _name(measure)
        if name and name not in stored:
            fresh[name] = _as_data(table)
    if fresh:
        tables = dict(sorted((stored | fresh).items()))
        with contextlib.suppress(BanqueteError):  # a folder that cannot be written only makes the next report slower
            write_whole(run.path / SUMS, json.dumps({"format": _FORMAT, "seal": _seal(run, tables), "sums": tables}))


def _stored(run: Run) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads((run.path / SUMS).read_bytes())
        if stored["format"] == _FORMAT and stored["seal"] == _seal(run, stored["sums"]):
            return dict(stored["sums"])
    return {}


def _seal(run: Run, tables: dict[str, Any]) -> str:
    """Returns a digest of the sums and of all that they depend on."""
    return digest([run.checksum, len(run), run.manifest["ruleset"], run.players, engine_name(), _code(), tables])


@cache
def _code() -> str:
    """Returns a digest of the source code that makes the sums."""
    root = Path(__file__).parents[1]
    sources = sorted([*root.glob("measures/*.py"), *root.glob("stats/*.py"), root.parent / "sims/rules/ranking.py"])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _name(measure: Measure) -> str:
    """Returns a measure's key in the cache, or "" for one made elsewhere or on the fly, whose code is not sealed."""
    module = measure.observe.__module__
    is_ours = module.startswith(f"{__package__}.") and getattr(sys.modules[module], measure.name, None) is measure
    return f"{module.rpartition('.')[2]}.{measure.name}" if is_ours else ""


def _as_data(sums: Sums) -> list[Any]:
    return [sums.names, sums.columns, sums.keys, sums.totals.tolist()]


def _from_data(names: list[str], columns: list[str], keys: list[Any], totals: list[Any]) -> Sums:
    return Sums(names, columns, list(map(tuple, keys)), np.array(totals))
