"""Brings runs on disk up to their number of games, playing only the shards that they lack."""

import itertools
import logging
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sims
from sims.behaviour import engine_name
from sims.errors import InputError, whole_number
from sims.files.output import write_json, write_whole
from sims.interrupts import interrupts_held
from sims.players.style import SHIPPED
from sims.progress import Meter
from sims.runs import layout
from sims.runs.folder import held, refuse_another
from sims.runs.plan import MAX_GAMES, Plan
from sims.runs.run import Run, read_parquet
from sims.runs.workers import Workers


@dataclass(frozen=True)
class RunSpec:
    """A run that is wanted: so many games of a plan, in a folder."""

    plan: Plan
    games: int
    folder: Path
    command: str = ""  # what reproduces it, for the manifest and the report
    notes: dict[str, Any] = field(default_factory=dict)  # further keys of the manifest, written before any game


@dataclass(frozen=True)
class Shard:
    number: int
    deals: range
    games: range


def play_shard(plan: Plan, shard: Shard) -> dict[str, bytes]:
    """Runs on a worker. The files come back as bytes, since the worker may not share our disk."""
    from sims.runs.batches import play_deals
    from sims.runs.tables import parquet_tables

    return parquet_tables(plan, play_deals(plan, shard.deals, shard.games.stop, detailed=not plan.results_only))


def play_runs(specs: Sequence[RunSpec], workers: Workers, label: str = "Playing") -> list[Run]:
    """Each run has just the games that were asked for, even if its folder holds more."""
    with ExitStack() as locks:
        due = []
        for spec in specs:
            whole_number("games", spec.games, 1, MAX_GAMES)
            locks.enter_context(held(spec.folder, layout.MANIFEST))
            due += [(spec, shard) for shard in _prepare(spec, workers)]
        players = (player for spec in specs for player in spec.plan.players)
        results = workers.map(play_shard, ((spec.plan, shard) for spec, shard in due), len(due), players)
        games = sum(len(shard.games) for _, shard in due)
        with Meter(workers.progress, label, games) as meter, closing(results):
            for files, (spec, shard) in zip(results, due):
                store_shard(spec.folder, shard, files)
                meter.advance(len(shard.games))
        return [Run(spec.folder, spec.games) for spec in specs]


def shards_of(plan: Plan, games: int) -> Iterator[Shard]:
    for number in itertools.count():
        deals = range(number * plan.deals_per_shard, (number + 1) * plan.deals_per_shard)
        if (start := plan.first_game(deals.start)) >= games:
            return
        yield Shard(number, deals, range(start, min(plan.first_game(deals.stop), games)))


def _prepare(spec: RunSpec, workers: Workers) -> list[Shard]:
    """Writes the manifest, and returns the shards still to play."""
    folder, described, games, command = spec.folder, spec.plan.described(), int(spec.games), spec.command
    tables = layout.logged_tables(described["plan"])
    numbers = sorted(int(path.stem) for path in folder.glob("receipts/*.json") if path.stem.isdigit())
    stored = layout.read_manifest(folder) if (folder / layout.MANIFEST).exists() else {}
    if not numbers and not any(folder.glob("*/*.parquet")):
        stored = {}  # a run that failed before its first game binds nobody
    if stored and stored["engine"] != engine_name():
        described["players"] = _as_they_were(described["players"], stored["players"])
    if stored:
        refuse_another(folder, _identity(stored), _identity(described))
        if stored["engine"] == engine_name() and folder not in workers.verified:
            _refuse_changed_players(spec, numbers, tables)
        # Stored games are never thrown away, even when fewer are asked for.
        last = layout.read_receipt(folder, max(numbers, default=0), tables)
        if last and last["end"] > games:
            games, command = last["end"], stored.get("command", "")
            if spec.command:
                logging.getLogger(__name__).warning(f"{folder} already holds {games:,} games, and all are kept.")
    workers.verified.add(folder)
    due = [shard for shard in shards_of(spec.plan, games) if not _is_whole(folder, shard, tables)]
    if due and stored:
        refuse_another_engine(folder, stored)
    contents = {"command": command, "games": games} | spec.notes
    if due or any(stored.get(key) != value for key, value in contents.items()):
        header = {"format": layout.FORMAT, "version": sims.__version__, "engine": engine_name()}
        write_json(folder / layout.MANIFEST, header | stored | contents | described)
    return due


def _as_they_were(players: list[dict[str, Any]], stored: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A shipped player may have been tuned or trained again since another release played a run."""
    shipped = {(each.get("name"), each.get("source")): each for each in stored if each.get("source") in SHIPPED}
    return [shipped.get((each["name"], each["source"]), each) for each in players]


def refuse_another_engine(folder: Path, manifest: dict[str, Any]) -> None:
    if manifest["engine"] != engine_name():
        raise InputError(
            f"{folder} was played by another version of the engine (Banquete {manifest.get('version')}), and games "
            "of two versions are never mixed. Finish it with that version, or choose another folder"
        )


def _refuse_changed_players(spec: RunSpec, numbers: list[int], tables: tuple[str, ...]) -> None:
    """A user's player can change while its code does not, as when it is trained again. So a shard is played anew."""
    names = ", ".join(repr(player.name) for player in spec.plan.players if player.code)
    if not names:
        return
    for number in numbers:
        receipt = layout.read_receipt(spec.folder, number, tables)
        if receipt and not layout.damaged_file(spec.folder, number, receipt):
            break
    else:
        return
    *_, shard = shards_of(spec.plan, receipt["end"])
    table = "moves" if "moves" in tables else "seats"
    now = read_parquet(play_shard(spec.plan, shard)[table])
    if now.equals(read_parquet(layout.shard_path(spec.folder, table, number).read_bytes())):
        return
    if now.equals(read_parquet(play_shard(spec.plan, shard)[table])):
        raise InputError(
            f"{spec.folder} holds games that the player {names} no longer plays: it has changed, or a file "
            "that it reads has. Choose another folder with --out"
        )
    logging.getLogger(__name__).warning(
        f"{spec.folder} holds games of the player {names}, which never plays the same game twice. They are kept, "
        "but nothing shows that it is unchanged. To be sure, choose another folder, or take chance from view.rng."
    )


def _identity(manifest: dict[str, Any]) -> dict[str, Any]:
    players = [{key: value for key, value in player.items() if key != "source"} for player in manifest["players"]]
    return {"seed": manifest["seed"], "ruleset": manifest["ruleset"], "players": players, "plan": manifest["plan"]}


def _is_whole(folder: Path, shard: Shard, tables: tuple[str, ...]) -> bool:
    receipt = layout.read_receipt(folder, shard.number, tables)
    if receipt is None or receipt["end"] != shard.games.stop:
        return False
    return layout.damaged_file(folder, shard.number, receipt) is None


def store_shard(folder: Path, shard: Shard, files: dict[str, bytes]) -> None:
    checksums = {table: zlib.crc32(content) for table, content in files.items()}
    with interrupts_held():  # it may replace a shorter shard, which a finished study still reads
        for table, content in files.items():
            write_whole(layout.shard_path(folder, table, shard.number), content)
        write_json(layout.receipt_path(folder, shard.number), {"end": shard.games.stop, "crc32": checksums})
