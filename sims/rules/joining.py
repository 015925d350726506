"""Joins the rulesets of a list that one file extends. Two files that set one key differently are refused."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sims.errors import InputError
from sims.rules.effects import written_out
from sims.rules.keys import numbered_powers, toml_value

Data = dict[str, Any]
Key = tuple[str, ...]


@dataclass(frozen=True)
class Layered:
    """A ruleset's data, with the files that it was made from."""

    data: Data = field(default_factory=dict)
    files: frozenset[str] = frozenset()
    set_by: dict[Key, str] = field(default_factory=dict)  # the last of them to set or remove each value

    def overlaid(self, data: Data, file: str, written: Data) -> "Layered":
        """With the `data` that results from one more file, which holds `written`."""
        old = _values(self.data)
        new = _values(data)
        keys = {key for key in old | new if old.get(key) != new.get(key)}
        keys |= _values(written, are_whole=False).keys() & new.keys()
        return Layered(data, self.files | {file}, self.set_by | dict.fromkeys(keys, file))


def joined(first: Layered, second: Layered) -> Layered:
    """Of two values, one stands if its ruleset already extends the file that set the other."""
    if not first.data:
        return second
    values = _values(first.data)
    others = _values(second.data)
    set_by = dict(first.set_by)
    for key, file in second.set_by.items():
        if file in first.files and key in set_by:
            continue
        if key in set_by and set_by[key] not in second.files and values.get(key) != others.get(key):
            one = f"{Path(set_by[key]).name} {_setting(values.get(key))}"
            raise InputError(
                f"{'.'.join(key)}: {one}, and {Path(file).name} {_setting(others.get(key))}. Make them agree"
            )
        set_by[key] = file
        values[key] = others.get(key)

    data: Data = {table: {} for table in first.data | second.data if table not in ("name", "format")}
    for (*tables, last), value in values.items():
        if value is not None:
            branch = data
            for table in tables:
                branch = branch.setdefault(table, {})
            branch[last] = value
    return Layered(data | {"format": 1}, first.files | second.files, set_by)


def _setting(value: Any) -> str:
    return "removes it" if value is None else f"sets it to {toml_value(value)[:60]}"


def _values(data: Data, are_whole: bool = True, tables: Key = ()) -> dict[Key, Any]:
    values: dict[Key, Any] = {}
    for name, value in data.items():
        if tables == ("pigeons",) and are_whole:
            value = written_out(name, value)
        elif tables == ("pigeons",) and not isinstance(value, dict):
            value = {"copies": value}
        value = numbered_powers(name, value)
        if isinstance(value, dict):
            values |= _values(value, are_whole, (*tables, str(name)))
        elif tables or name not in ("name", "format"):
            values[(*tables, name)] = value
    return values
