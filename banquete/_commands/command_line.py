"""The command that does what a call did, for manifests and reports."""

import os
from typing import Any

from sims.files.values import plain, shell_line
from sims.players.player import Player
from sims.rules.keys import Settings, parse_settings, toml_value


def command_line(name: str, *arguments: object, settings: Settings = None, **flags: Any) -> str:
    """Gives the shell command with these arguments. A flag that is None, False or empty is left out."""
    words = ["banquete", name]
    words += [_typed(plain(argument)) for argument in arguments if argument is not None]
    for flag, value in plain(flags).items():
        if value in (None, [], ()) or value is False:
            continue
        if flag == "column":  # a heading may hold a comma, so the flag is repeated
            words += [word for answer in value for word in ("--column", answer)]
            continue
        words.append(f"--{flag.replace('_', '-')}")
        if value is not True:
            words.append(_typed(value))
    for key, value in parse_settings(settings).items():
        words += ["--set", f"{key}={toml_value(value)}"]
    return shell_line(*words)


def _typed(value: Any) -> str:
    """Gives a value as a user would type it."""
    if isinstance(value, list | tuple | range | set):
        return ",".join(map(_typed, value))
    if isinstance(value, Player):
        return value.source
    # A ruleset built in Python has no file; the manifest holds it whole.
    return str(value) if isinstance(value, str | int | float | os.PathLike) else "RULESET.toml"
