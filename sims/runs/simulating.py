"""From what a user asks for to a run on disk."""

import shlex
from pathlib import Path
from typing import Any

from sims.players.player import Player, PlayerSources, load_players
from sims.rules.loading import RulesSource, Settings, load_ruleset, parse_settings, toml_value
from sims.runs.folder import output_folder
from sims.runs.plan import Plan
from sims.runs.run import Run
from sims.runs.running import Order, fulfil
from sims.runs.workers import Workers


def command_line(name: str, *arguments: object, settings: Settings = None, **flags: Any) -> str:
    """The command that does what a call did, for manifests and reports."""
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


def simulate(
    players: PlayerSources, games: int, seed: int, rules: RulesSource, settings: Settings,
    out: str | Path | None, workers: Workers,
) -> Run:  # fmt: skip
    lineup = load_players(players)
    plan = Plan.of_lineups(load_ruleset(rules, settings), [lineup], seed)
    command = command_line("simulate", players=lineup, games=games, seed=seed, rules=rules, settings=settings)
    return fulfil([Order(plan, games, output_folder(out, [plan.described(), str(games)]), command)], workers)[0]
