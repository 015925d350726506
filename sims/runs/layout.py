"""What a run's folder holds, and how to tell that a shard is whole."""

import json
import zlib
from pathlib import Path
from typing import Any

from sims.errors import InputError
from sims.files.models import check_format
from sims.rules.names import Names
from sims.rules.schema import Ruleset

FORMAT = 2  # in format 1, every run had all the tables
MANIFEST = "manifest.json"
EXPERIMENTS = "experiments"  # a study's other runs are kept in this folder of its main run
TABLES = ("games", "seats", "objectives", "majorities", "restaurants", "rounds", "pigeons", "terraces", "moves")
DETAILED = ("rounds", "terraces")  # the tables that cover only the first games
WITH_GAPS = {"games": ("ended_by",), "objectives": ("seat", "round_claimed")}  # columns of whole numbers
RESULT_COLUMNS = ("game", "seat", "player", "majorities", "total", "rank", "win", "tiles")  # of `seats`
STATUSES = ("claimed", "failed", "unclaimed")
ORIGINS = ("set_up", "after_claim", "pigeon")


def categories(ruleset: Ruleset, players: list[str]) -> dict[str, list[str]]:
    """The values of each categorical column."""
    names = Names.of(ruleset)
    openings_draw = any(
        "objectives" in power.effects for card in ruleset.restaurants.values() for power in card.all_powers
    )
    return {
        "player": players,
        "majority_card": names.majority_cards,
        "end_reason": ruleset.rules.end_reasons,
        "objective": names.objectives,
        "status": list(STATUSES),
        "origin": [*ORIGINS, "opening"] if openings_draw else list(ORIGINS),
        "majority": sorted({majority for card in ruleset.majority_cards.values() for majority in card}),
        "restaurant": names.restaurants,
        "pigeon": names.pigeons,
    }


def logged_tables(plan: dict[str, Any]) -> tuple[str, ...]:
    """The tables of a run, from the plan in its manifest."""
    if not plan.get("results_only"):
        return TABLES
    return ("games", "seats", "objectives") if "objective" in plan["twist"] else ("games", "seats")


def shard_path(folder: Path, table: str, shard: int) -> Path:
    return folder / table / f"{shard:09}.parquet"


def receipt_path(folder: Path, shard: int) -> Path:
    """Written last, with each file's checksum: a shard exists once its receipt does."""
    return folder / "receipts" / f"{shard:09}.json"


def read_receipt(folder: Path, shard: int, tables: tuple[str, ...]) -> dict[str, Any] | None:
    try:
        receipt = json.loads(receipt_path(folder, shard).read_bytes())
        return {"end": int(receipt["end"]), "crc32": {table: receipt["crc32"][table] for table in tables}}
    except (OSError, ValueError, KeyError, TypeError):
        return None


def damaged_file(folder: Path, shard: int, receipt: dict[str, Any]) -> Path | None:
    for table, checksum in receipt["crc32"].items():
        path = shard_path(folder, table, shard)
        if not path.is_file() or zlib.crc32(path.read_bytes()) != checksum:
            return path
    return None


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder}: not a run: " + (f"it has no {MANIFEST}" if folder.is_dir() else "no such folder"))
    try:
        manifest = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: cannot read it: {error}") from None
    if not isinstance(manifest, dict):
        raise InputError(f"{path}: not the manifest of a run")
    check_format(manifest, str(path), FORMAT)
    kinds = {"engine": str, "games": int, "seed": int, "ruleset": dict, "players": list, "plan": dict}
    for key, kind in kinds.items():
        if not isinstance(manifest.get(key), kind):
            raise InputError(f"{path}: not the manifest of a run: {key} is missing or damaged")
    return manifest
