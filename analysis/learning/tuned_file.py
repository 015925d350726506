"""The file of weights or parameters that `tune` writes and adds to. Whatever its owner has changed in it stays."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit

from analysis.learning.parameter_tuning import ParameterTuning
from analysis.learning.tuning import Tuning
from sims.errors import InputError
from sims.files.output import keep_a_copy, write_json, write_whole
from sims.files.text import fold, read_text
from sims.files.toml import read_toml, repaired
from sims.players.parameter_file import ParameterCase, read_parameter_file
from sims.players.player import Player
from sims.players.style import load_style
from sims.players.weights import Case

_HEADER = "# {} found by `banquete tune`, for each ruleset and player count that it was given.\n"
_LAST_WRITTEN = "weights.json"  # in the tuning's folder, to tell an edit from our own numbers

Weights = dict[str, Any]  # a style's, or a vectorised player's parameters


def check_tuned_path(path: Path, folder: Path, tuning: Tuning) -> None:
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: tune writes a TOML file, so its name must end in .toml")
    if not path.exists():
        return
    has_header = any(_HEADER.format(what) in read_text(path) for what in ("Weights", "Parameters"))
    if not has_header and not (folder / _LAST_WRITTEN).exists():
        raise InputError(f"{path} was not written by tune, so it is left alone; choose another name")
    function = tuning.code.function_name() if isinstance(tuning, ParameterTuning) else None
    if read_toml(path).get("function") != function:
        raise InputError(f"{path} was tuned for another player, so it is left alone; choose another name")
    _stored_cases(path, tuning)


def write_tuned(path: Path, folder: Path, tuning: Tuning, better: Player) -> None:
    """Adds this kind of game to a tuned file, or renews it there."""
    own_keys: dict[str, Any]
    if isinstance(tuning, ParameterTuning):
        table_name = "parameters"
        own_keys = {"function": tuning.code.function_name()}
        values = {fold(key): value for key, value in tuning.values_of(better).items()}
    else:
        assert better.style
        table_name = "weights"
        own_keys = {"temperature": better.style.temperature}
        values = better.style.weights

    kind = {"players": tuning.seats, "build_for": tuning.ruleset.rules.build_for}
    name = "{players}p-{build_for}".format(**kind)
    written = _last_written(folder)
    start = _HEADER.format(table_name.capitalize()) + tomlkit.dumps({"format": 1} | own_keys)
    document = tomlkit.parse(repaired(read_text(path)) if path.exists() else start)
    cases = _stored_cases(path, tuning) if path.exists() else ()
    known = [{key: getattr(case, key) for key in kind} for case in cases]
    if kind in known:
        index = known.index(kind)
        theirs = getattr(cases[index], table_name)
        edited = _edited(path, theirs, written.get(name), values)
        table = _entry(_entry(document, "when", tomlkit.aot())[index], table_name, {})
        spelled = {fold(key): key for key in table}
        for key, value in values.items():
            if key not in edited and theirs.get(key) != value:
                table[spelled.get(key, key)] = value
        for key in written.get(name, {}).keys() - values.keys():  # a parameter that the player no longer has
            table.pop(spelled.get(key, key), None)
    else:
        _entry(document, "when", tomlkit.aot()).append(kind | {table_name: values})
    write_whole(path, tomlkit.dumps(document))
    write_json(folder / _LAST_WRITTEN, {"format": 1, "cases": written | {name: values}})


def _stored_cases(path: Path, tuning: Tuning) -> Sequence[Case | ParameterCase]:
    return read_parameter_file(path).when if isinstance(tuning, ParameterTuning) else load_style(path).when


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
