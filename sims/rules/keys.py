"""Dotted keys, such as `restaurants.grill.points`, and the values that are typed for them."""

import fnmatch
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from sims.errors import InputError, quoted
from sims.files.text import Key, fold
from sims.files.toml import parse_toml
from sims.files.values import plain
from sims.rules.effects import written_out
from sims.rules.naming import KINDS, meant
from sims.rules.schema import Ruleset

Settings = Mapping[str, Any] | Iterable[str] | str | None
_CARDS_WITH_KEYS = ("restaurants", "rows", "objectives")
_INNER_KEYS = {
    "restaurants": r"on_open(\.\w+)?|bonus(\.\w+){0,2}|powers(\.\w+){0,3}",
    "pigeons": r"(effects|only_if|per)(\.\w+)?|copies|when|label|points_if_kept",
}


def parse_settings(settings: Settings) -> dict[str, Any]:
    settings = plain(settings)
    if isinstance(settings, Mapping):
        return {str(key): value for key, value in settings.items()}
    changes = {}
    for setting in [] if settings is None else settings if is_list(settings) else [settings]:
        key, text = split_setting(setting) if isinstance(setting, str) else ("", "")
        if not (key and text):
            raise InputError(f"--set {quoted(setting)}: write KEY=VALUE, such as rules.hand_limit=8")
        changes[key] = parse_value(text)
    return changes


def is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def split_setting(text: str) -> tuple[str, str]:
    """At the first `=` that is not in quotes. Both are empty if there is none."""
    match = re.fullmatch(r'(?s)((?:"[^"]*"|[^=])*+)=(.*)', text)
    return (match[1].strip(), match[2].strip()) if match else ("", "")


def parse_value(text: str) -> Any:
    """A TOML value; a bare word is text, since shells eat quotes."""
    text = text.strip()
    try:
        return parse_toml(f"value = {text}", "--set")["value"]
    except InputError:
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [parse_value(item) for item in text[1:-1].split(",")]
        return text


def split_key(key: str, is_whole_card: bool = False) -> list[str]:
    """A card's name may hold dots. It is all that lies between its table and its own key."""
    table, dot, rest = key.partition(".")
    table = _unquoted(table)
    if table not in KINDS or not dot:
        return [_unquoted(part) for part in key.split(".")]
    if table in _INNER_KEYS and (inner := re.fullmatch(rf"(?is)(.+?)\. *({_INNER_KEYS[table]})", rest)):
        return [table, *map(_unquoted, [inner[1], *inner[2].split(".")])]
    has_key = table in _CARDS_WITH_KEYS and not is_whole_card
    return [table, *map(_unquoted, rest.rsplit(".", 1) if has_key else [rest])]


def with_card_key(key: str, ruleset: Ruleset) -> str:
    """With the card's own key in place of any other name for it."""
    for table, *rest in (split_key(key), split_key(key, is_whole_card=True)):
        if rest and table in KINDS and (name := meant(KINDS[table], rest[0], getattr(ruleset, table))):
            return ".".join([table, name, *rest[1:]])
    return key


def matches(key: str, pattern: str) -> bool:
    """Whether the pattern names the key, or a table that holds it. `*` stands for any text."""
    is_literal = f"{key}.".startswith(f"{pattern}.")  # a card's name may hold brackets
    return is_literal or any(fnmatch.fnmatchcase(key, fold(pattern) + ending) for ending in ("", ".*"))


def nested(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Dotted keys as nested tables."""
    tree: dict[str, Any] = {}
    for key, value in changes.items():
        *tables, last = split_key(key, is_whole_card=value is False or isinstance(value, Mapping))
        branch = tree
        for table in tables:
            if tables[0] == "pigeons" and isinstance(branch.get(table), int):
                branch[table] = {"copies": branch[table]}
            branch = branch.setdefault(table, {})
        is_copies = tables == ["pigeons"] and isinstance(branch.get(last), dict) and type(value) is int
        branch[last] = branch[last] | {"copies": value} if is_copies else value
    return tree


def dotted(data: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in data.items():
        value = numbered_powers(key, value)
        flat |= dotted(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def numbered_powers(key: str, value: Any) -> Any:
    """A card's list of powers as a table, from "1" on, so that each number has a dotted key. Other values stay."""
    if key == "powers" and isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        return {str(number): power for number, power in enumerate(value, 1)}
    return value


def spelled_out(ruleset: Ruleset, pigeons: Iterable[str] = ()) -> dict[str, Any]:
    """Its data with every switch, and with these pigeons as tables even where a number would do."""
    data = ruleset.as_data() | {"rules": ruleset.rules.model_dump(mode="json")}
    data["pigeons"] |= {name: written_out(name, data["pigeons"][name]) for name in pigeons if name in data["pigeons"]}
    return data


def values_by_key(ruleset: Ruleset) -> dict[str, Any]:
    """Under every dotted key by which one can be changed."""
    copies = {f"pigeons.{name}": card.copies for name, card in ruleset.pigeon_cards.items() if name in ruleset.pigeons}
    return dotted(spelled_out(ruleset, ruleset.pigeons)) | copies


def differences(before: Ruleset, after: Ruleset) -> dict[str, tuple[Any, Any]]:
    """Each dotted key that differs, with its two values; None where a ruleset lacks it."""
    tables = [name for each in (before, after) for name, card in each.pigeons.items() if not isinstance(card, int)]
    old, new = dotted(spelled_out(before, tables)), dotted(spelled_out(after, tables))
    pairs = {key: (old.get(key), new.get(key)) for key in old | new if key != "name"}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def toml_value(value: Any) -> str:
    """A number, text, switch or list as TOML writes it, on one line."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)


def _unquoted(part: str) -> str:
    return Key.of(re.sub(r"""(?s)^["'“‘](.*)["'”’]$""", r"\1", part.strip()))
