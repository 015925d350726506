"""The command that does what a call did, for manifests and reports."""

import shlex
from pathlib import Path
from typing import Any

from sims.players.player import Player
from sims.rules.loading import Settings, parse_settings, toml_value


def command_line(name: str, *arguments: object, settings: Settings = None, **flags: Any) -> str:
    words = ["banquete", name, *(_typed(argument) for argument in arguments if argument is not None)]
    for flag, value in flags.items():
        if value not in (None, [], ()) and value is not False:
            words += [f"--{flag.replace('_', '-')}", *([] if value is True else [_typed(value)])]
    for key, value in parse_settings(settings).items():
        words += ["--set", f"{key}={toml_value(value)}"]
    return shlex.join(words)


def _typed(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_typed, value))
    if isinstance(value, Player):
        return value.source
    # A ruleset built in Python has no file; the manifest holds it whole.
    return str(value) if isinstance(value, str | int | float | Path) else "RULESET.toml"
