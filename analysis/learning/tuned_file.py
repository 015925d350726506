"""The style file that `tune` writes and adds to. Whatever its owner has changed in it stays."""

import json
import logging
from pathlib import Path
from typing import Any

import tomlkit

from analysis.learning.tuning import Tuning
from sims.errors import InputError
from sims.files.output import keep_a_copy, write_json, write_whole
from sims.files.text import fold, read_text
from sims.files.toml import repaired
from sims.players.style import Style, load_style

_HEADER = "# Weights found by `banquete tune`, for each ruleset and player count that it was given.\n"
_LAST_WRITTEN = "weights.json"  # in the tuning's folder, to tell an edit from our own numbers

Weights = dict[str, float]


def check_style_path(path: Path, folder: Path) -> None:
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: tune writes a style file, so its name must end in .toml")
    if path.exists():
        if _HEADER not in read_text(path) and not (folder / _LAST_WRITTEN).exists():
            raise InputError(f"{path} was not written by tune, so it is left alone; choose another name")
        load_style(path)


def write_style(path: Path, folder: Path, tuning: Tuning, style: Style) -> None:
    """Adds this kind of game to a tuned style, or renews it there."""
    kind = {"players": tuning.seats, "build_for": tuning.ruleset.rules.build_for}
    name = "{players}p-{build_for}".format(**kind)
    written = _last_written(folder)
    start = f"{_HEADER}format = 1\ntemperature = {style.temperature}\n"
    document = tomlkit.parse(repaired(read_text(path)) if path.exists() else start)
    cases = load_style(path).when if path.exists() else ()
    known = [{key: getattr(case, key) for key in kind} for case in cases]
    if kind in known:
        index = known.index(kind)
        theirs = load_style(path).when[index].weights
        edited = _edited(path, theirs, written.get(name), style.weights)
        table = _entry(_entry(document, "when", tomlkit.aot())[index], "weights", {})
        spelled = {fold(key): key for key in table}
        for key, weight in style.weights.items():
            if key not in edited and theirs.get(key) != weight:
                table[spelled.get(key, key)] = weight
    else:
        _entry(document, "when", tomlkit.aot()).append(kind | {"weights": style.weights})
    write_whole(path, tomlkit.dumps(document))
    write_json(folder / _LAST_WRITTEN, {"format": 1, "cases": written | {name: style.weights}})


def _edited(path: Path, theirs: Weights, written: Weights | None, new: Weights) -> list[str]:
    """Returns the names of the weights that the file's owner has changed, and warns that they are kept."""
    edited = [key for key in new if theirs.get(key) != (written or new).get(key)]
    if written is None and len(edited) > len(new) / 2:  # another search's weights, and perhaps edits among them
        keep_a_copy(path)
        return []
    if edited:
        logging.getLogger(__name__).warning(
            "%s keeps your edits to %s. The gain is measured without them.", path.name, ", ".join(edited)
        )
    return edited


def _last_written(folder: Path) -> dict[str, Weights]:
    try:
        return dict(json.loads((folder / _LAST_WRITTEN).read_bytes())["cases"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _entry(table: Any, key: str, default: Any) -> Any:
    """Returns a table's entry for a key, however the file spells it. A missing one is set to `default`."""
    spelled = next((written for written in table if fold(written) == key), key)
    return table.setdefault(spelled, default)
