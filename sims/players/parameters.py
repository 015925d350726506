"""The parameters that follow a player's name in brackets, as in `balanced(pigeon=4)`."""

import ast
import re
from typing import Any

from sims.errors import InputError, quoted, within
from sims.rules.keys import split_setting

_LONGEST_NAME = 60


def without_parameters(source: str) -> tuple[str, str | None]:
    """`balanced(pigeon=4)` is `balanced` and `pigeon=4`."""
    match = re.fullmatch(r"(?is)(.+\.py\s*:\s*\w+|.+\.toml|.+\.npz|\w+)\s*\((.*)\)", source.strip())
    return (match[1], match[2]) if match else (source, None)


def parameters_of(source: str) -> dict[str, Any] | None:
    """None if it has no brackets. Values are as Python writes them; a bare word is text, since shells eat quotes."""
    _, text = without_parameters(source)
    if text is None:
        return None
    found = {}
    for part in split_at_commas(text):
        with within(source):
            key, value = split_setting(part)
            if not (key and value) or key in found:
                raise InputError(f"write each parameter once, as NAME=VALUE, and not {quoted(part)}")
        try:
            found[key] = ast.literal_eval(value)
        except (ValueError, SyntaxError, TypeError, RecursionError):
            found[key] = {"true": True, "false": False}.get(value, value)
    return found


def name_with(name: str, parameters: dict[str, Any] | None) -> str:
    """What a player with these parameters is called in the logs."""
    if parameters:
        listed = ", ".join(f"{key}={value}" for key, value in parameters.items())
        name = f"{name}({listed})"
    return name[:_LONGEST_NAME]


def split_at_commas(text: str) -> list[str]:
    """At those that are in no brackets or quotes."""
    parts = [""]
    depth = 0
    for piece in re.findall(r"""(?s)(?<==)"[^"]*"|(?<==)'[^']*'|.""", text):
        depth = max(depth + (piece in ("(", "[", "{")) - (piece in (")", "]", "}")), 0)
        if piece == "," and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]
