"""A stored run, read back. Nothing here loads Numba or executes a player."""

import hashlib
import itertools
import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sims.errors import InputError, unknown
from sims.files.values import shell_line, user_path
from sims.rules.playable import check_playable
from sims.rules.schema import Ruleset
from sims.runs.layout import (
    DETAILED,
    EXPERIMENTS,
    MANIFEST,
    TABLES,
    WITH_GAPS,
    categories,
    damaged_file,
    logged_tables,
    read_manifest,
    read_receipt,
    shard_path,
)
from sims.runs.plan import Intervention

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    import pyarrow as pa

STRETCH = 25_000  # games that are in memory at once
WORTH_SHARING = 4  # stretches; fewer are read sooner than a worker starts


def _table(name: str) -> "cached_property[pd.DataFrame]":
    return cached_property(lambda run: run.table(name))


@lru_cache(maxsize=32)
def _playable_ruleset(text: str) -> Ruleset:
    """The checks take most of the time of opening a small run, and a study has hundreds with the same rules."""
    ruleset = Ruleset.checked(json.loads(text), MANIFEST)
    check_playable(ruleset, MANIFEST)
    return ruleset


class Run:
    """The logs of one run. Each table is a pandas DataFrame, read when it is first used."""

    games = _table("games")
    seats = _table("seats")
    objectives = _table("objectives")
    majorities = _table("majorities")
    restaurants = _table("restaurants")
    rounds = _table("rounds")
    pigeons = _table("pigeons")
    terraces = _table("terraces")

    def __init__(self, folder: str | Path, games: int | None = None) -> None:
        """With `games`, it is the folder's first so many, which are what a run of that length would hold."""
        self.path = user_path(folder)
        self.manifest: dict[str, Any] = read_manifest(self.path)
        self._games: int = games or self.manifest["games"]
        place = str(self.path / MANIFEST)
        try:
            self.ruleset = _playable_ruleset(json.dumps(self.manifest["ruleset"]))
        except InputError as error:
            raise InputError(str(error).replace(MANIFEST, place, 1)) from None
        try:
            self.players: list[str] = [str(player["name"]) for player in self.manifest["players"]]
            self.withouts = [tuple(map(str, player.get("without", ()))) for player in self.manifest["players"]]
            self.detailed_games = min(len(self), int(self.manifest["plan"]["detailed_games"]))
            self.intervention = Intervention.checked(self.manifest["plan"]["twist"], place)
            self.logged = logged_tables(self.manifest["plan"])
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{place}: its players or plan are damaged") from None
        self.seed: int = self.manifest["seed"]
        self._shard_ends, self.checksum = self._checked_shards()
        self._packed: dict[tuple[str, int], bytes] = {}
        self._categories = categories(self.ruleset, self.players)

    def __len__(self) -> int:
        return self._games

    def __repr__(self) -> str:
        return f"<Run of {len(self):,} games of {self.ruleset.name!r}: {', '.join(self.players)}>"

    def whole(self) -> "Run":
        """With all the games that its folder holds."""
        return self if len(self) == self.manifest["games"] else Run(self.path)

    def table(self, name: str, games: range | None = None) -> "pd.DataFrame":
        """A table, or only its rows for a range of games."""
        frame = self.frame(name, games)
        return frame.astype(dict.fromkeys(WITH_GAPS.get(name, ()), "Int32"))

    def frame(self, name: str, games: range | None) -> "pd.DataFrame":
        """A column with gaps is of floats here, which NumPy can work on."""
        frame = self.arrow(name, range(len(self)) if games is None else games).to_pandas(use_threads=False)
        for column in frame.select_dtypes("category"):
            frame[column] = frame[column].cat.set_categories(self._categories[column])
        return frame

    def rows(self, name: str, numbers: "np.ndarray") -> "pa.Table":
        """A table's rows for an array of games' numbers, as Arrow. Only the shards that hold them are read."""
        import numpy as np

        rows = self._shards(name, np.unique(np.searchsorted(self._shard_ends, numbers, "right")).tolist())
        return rows.filter(np.isin(rows["game"].to_numpy(), numbers))

    def count_rows(self, name: str) -> int:
        import pyarrow as pa
        import pyarrow.parquet as pq

        files = (pa.BufferReader(self._file(name, shard)) for shard in range(len(self._shard_ends)))
        return sum(pq.read_metadata(file).num_rows for file in files)

    def stretches(self) -> list[range]:
        """All its games, in ranges of whole shards, and so of whole deals."""
        edges = [0]
        for end in self._shard_ends:
            if end - edges[-1] >= STRETCH or end >= len(self):
                edges.append(min(end, len(self)))
        return [range(*pair) for pair in itertools.pairwise(edges)]

    def bare(self) -> "Run":
        """A copy to send to a worker: it has none of the tables that were read."""
        bare = Run.__new__(Run)
        vars(bare).update({name: value for name, value in vars(self).items() if name not in TABLES})
        bare.path = self.path.absolute()
        return bare

    def packed(self, games: range) -> "Run":
        """A copy that brings these games' files along, for a worker that may not share our disk."""
        packed = self.bare()
        # Moves are the bulk, and only the first games are ever played again.
        names = [name for name in self.logged if name != "moves" or games.start == 0]
        packed._packed = {(name, shard): self._file(name, shard) for name in names for shard in self._holding(games)}
        return packed

    def _holding(self, games: range) -> range:
        ends = self._shard_ends
        return range(bisect_right(ends, games.start), min(bisect_left(ends, games.stop) + 1, len(ends)))

    def _file(self, name: str, shard: int) -> bytes:
        return self._packed.get((name, shard)) or shard_path(self.path, name, shard).read_bytes()

    def arrow(self, name: str, games: range, columns: Sequence[str] | None = None) -> "pa.Table":
        """A table's rows for a range of games, as Arrow: all its columns, or else `game` and those that are named."""
        is_empty = name in DETAILED and games.start >= self.detailed_games  # one shard then gives the columns
        rows = self._shards(name, self._holding(games)[: 1 if is_empty else None], columns and ["game", *columns])
        start, stop = rows["game"].to_numpy().searchsorted([min(games.start, len(self)), min(games.stop, len(self))])
        return rows[start:stop]

    def _shards(self, name: str, shards: Sequence[int], columns: Sequence[str] | None = None) -> "pa.Table":
        import pyarrow as pa

        if name not in TABLES:
            raise unknown("table", name, TABLES)
        if name not in self.logged:
            raise InputError(f"{self.path} is an experiment that logs only {' and '.join(self.logged)}, and no {name}")
        return pa.concat_tables(read_parquet(self._file(name, shard), columns) for shard in shards or [0])

    def _checked_shards(self) -> tuple[list[int], str]:
        """Where each shard ends, and a digest of them all."""
        ends: list[int] = []
        checksum = hashlib.sha256()
        while not ends or ends[-1] < len(self):
            receipt = read_receipt(self.path, len(ends), self.logged)
            if receipt is None:
                missing = max(ends, default=0)
                raise self._incomplete(f"the run is unfinished: the shard from game {missing:,} is missing")
            if path := damaged_file(self.path, len(ends), receipt):
                raise self._incomplete(f"the shard {path.relative_to(self.path)} is missing or damaged")
            ends.append(receipt["end"])
            checksum.update(repr(receipt).encode())
        return ends, checksum.hexdigest()

    def _incomplete(self, cause: str) -> InputError:
        study = self.path.parent.parent
        folder = study if self.path.parent.name == EXPERIMENTS and (study / MANIFEST).exists() else self.path
        command = read_manifest(folder).get("command")
        advice = f": {command} {shell_line('--out', folder)}" if command else " the command that made it again"
        return InputError(f"{self.path}: {cause}. To play what it lacks, run{advice}")


def read_parquet(content: bytes, columns: Sequence[str] | None = None) -> "pa.Table":
    """From bytes, since Arrow takes a path with a colon for an address."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    return pq.ParquetFile(pa.BufferReader(content)).read(columns, use_threads=False)


def stretches(runs: Sequence[Run], size: int = STRETCH) -> Iterator[list[range]]:
    """Cuts runs into ranges of about `size` games that hold the same whole deals in each run."""
    import numpy as np

    starts = [0] * len(runs)
    while all(start < len(run) for start, run in zip(starts, runs)):
        deals = [run.table("games", range(start, start + size))["deal"].to_numpy() for start, run in zip(starts, runs)]
        # A deal at the edge of a range may go on beyond it, so it waits for the next.
        stop = min(each[-1] + (start + size >= len(run)) for each, start, run in zip(deals, starts, runs))
        ends = [start + int(np.searchsorted(each, stop)) for start, each in zip(starts, deals)]
        yield [range(start, end) for start, end in zip(starts, ends)]
        starts = ends
