"""From a shipped name, a file or a dictionary to a checked ruleset."""

import copy
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted, unknown, within
from sims.files.models import check_format
from sims.files.text import fold, fold_keys, parse_toml, read_toml
from sims.rules.card_tables import CARD_TABLES, read_card_table
from sims.rules.limits import MAX_EXTENDS
from sims.rules.playable import check_playable
from sims.rules.schema import Ruleset

SHIPPED = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}

RulesSource = str | Path | Mapping[str, Any] | Ruleset
Settings = Mapping[str, Any] | Iterable[str] | str | None


def load_ruleset(source: RulesSource = "banquete", settings: Settings = None, folder: Path = Path()) -> Ruleset:
    """`settings` are dotted keys with new values, as a mapping or as `key=value` texts."""
    if isinstance(source, Ruleset) and not settings:
        return source
    data = source.as_data() if isinstance(source, Ruleset) else _resolve(source, folder, ())
    place = str(source) if isinstance(source, str | Path) else "ruleset"
    if changes := parse_settings(settings):
        place += " with --set"
        for key, value in changes.items():
            data = _merged(data, fold_keys(nested({key: value}), "--set"), f"--set {key}")
    ruleset = Ruleset.checked(data, place)
    check_playable(ruleset, place)
    return ruleset


def parse_settings(settings: Settings) -> dict[str, Any]:
    if isinstance(settings, Mapping):
        return {str(key): value for key, value in settings.items()}
    changes = {}
    for setting in [settings] if isinstance(settings, str) else settings or ():
        key, equals, text = setting.partition("=")
        if not (equals and key.strip() and text.strip()):
            raise InputError(f"--set {quoted(setting)}: write KEY=VALUE, such as rules.hand_limit=8")
        changes[key.strip()] = parse_value(text)
    return changes


def parse_value(text: str) -> Any:
    """A TOML value; a bare word is text, since shells eat quotes."""
    text = text.strip()
    try:
        return parse_toml(f"value = {text}", "--set")["value"]
    except InputError:
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [parse_value(item) for item in text[1:-1].split(",")]
        return text


def nested(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Dotted keys as nested tables."""
    tree: dict[str, Any] = {}
    for key, value in changes.items():
        *tables, last = (fold(part.strip("\"' ")) for part in key.split("."))
        branch = tree
        for table in tables:
            branch = branch.setdefault(table, {})
        branch[last] = value
    return tree


def dotted(data: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in data.items():
        flat |= dotted(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def differences(before: Ruleset, after: Ruleset) -> dict[str, tuple[Any, Any]]:
    """Each dotted key that differs, with its two values; None where a ruleset lacks it."""
    old, new = dotted(before.as_data()), dotted(after.as_data())
    pairs = {key: (old.get(key), new.get(key)) for key in old | new if key != "name"}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _resolve(source: str | Path | Mapping[str, Any], folder: Path, chain: tuple[Path, ...]) -> dict[str, Any]:
    if isinstance(source, Mapping):
        place, name, data = "ruleset", "custom", fold_keys(dict(source), "ruleset")
    else:
        path = _find(source, folder)
        if path.resolve() in chain:
            raise InputError(f"{path}: a loop of extends: " + " → ".join(file.name for file in (*chain, path)))
        if len(chain) > MAX_EXTENDS:
            raise InputError(f"{path}: more than {MAX_EXTENDS} files extend one another")
        place, name, data = str(path), path.stem[:60], read_toml(path)
        folder, chain = path.parent, (*chain, path.resolve())
    check_format(data, place)
    parent = data.pop("extends", None)
    if not isinstance(parent, str | None):
        raise InputError(f"{place}: extends: should be a ruleset's name or path, not {quoted(parent)}")
    with within(f"{place}: extends"):
        base = {} if parent is None else _resolve(parent, folder, chain)
    for table in CARD_TABLES:
        if isinstance(data.get(table), str):
            # A spreadsheet lists the whole deck, so it replaces the table that it would extend.
            base[table] = read_card_table(table, folder, data.pop(table))
    return _merged(base, {"name": name} | data | {"format": 1}, place)


def _find(source: object, folder: Path) -> Path:
    if not isinstance(source, str | Path):
        raise InputError(f"a ruleset is a name, a path or a table of rules, not {quoted(source)}")
    if isinstance(source, str) and fold(source) in SHIPPED:
        return SHIPPED[fold(source)]
    text = str(source).strip().replace("\\", "/")
    if "." not in text and "/" not in text and (len(text) > 200 or not (folder / text).is_file()):
        raise unknown("ruleset", source, SHIPPED)
    return folder / text


def _merged(base: dict[str, Any], changes: dict[str, Any], place: str, path: str = "") -> dict[str, Any]:
    merged = copy.deepcopy(base)
    for key, value in changes.items():
        if value is False and path.rstrip(".") in (*CARD_TABLES, "players"):
            if key not in merged:
                raise InputError(f"{place}: cannot remove {unknown(path.rstrip('.') + ' entry', key, merged)}")
            del merged[key]
        elif isinstance(value, dict) and isinstance(merged.get(key), dict):
            if path == "objectives." and fold(str(value.get("kind", ""))) not in ("", merged[key].get("kind")):
                # The old kind's keys mean nothing to the new one.
                merged[key] = {name: kept for name, kept in merged[key].items() if name in ("points", "label")}
            merged[key] = _merged(merged[key], value, place, f"{path}{key}.")
        elif path in ("objectives.", "restaurants.") and base and isinstance(value, dict) and _is_patch(value):
            raise InputError(f"{place}: {unknown(path.rstrip('s.'), key, base)} (a new one needs all its keys)")
        else:
            merged[key] = value
    return merged


def _is_patch(card: dict[str, Any]) -> bool:
    return not {"kind", "cost"} & card.keys()


def toml_value(value: Any) -> str:
    """A number, text, switch or list as TOML writes it, on one line."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False, default=str)


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)
