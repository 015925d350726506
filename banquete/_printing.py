"""What each command prints. Each function takes the command's result and its arguments."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from banquete._commands.tune import TUNED_FILE

if TYPE_CHECKING:
    from pandas import DataFrame

    from reports.chapter import Chapter
    from reports.one_game.advice import Advice
    from reports.one_game.replay import Replay
    from reports.report import Report
    from sims.rules.schema import Ruleset
    from sims.runs.run import Run

Arguments = Mapping[str, Any]


def report(result: "Report", arguments: Arguments) -> None:
    print(result, "", *result.other_files, result.pdf, sep="\n")


def playtests(result: "Report | DataFrame | Path", arguments: Arguments) -> None:
    from pandas import DataFrame

    from reports.cell_formats import as_printed_csv

    if isinstance(result, DataFrame):
        print(as_printed_csv(result), end="")
    elif isinstance(result, Path):
        print(result)
    else:
        report(result, arguments)


def run(result: "Run", arguments: Arguments) -> None:
    from analysis.checks.tolerances import Tolerances
    from analysis.experiments.study import Study
    from analysis.measures.strategies import player_win_share
    from reports.findings import told
    from reports.wording import Words
    from sims.files.values import shell_line

    for share in Study.of_run(result, Tolerances()).observe(player_win_share).estimates():
        print(told(share, Words()))
    print(f"For more: banquete report {shell_line(result.path)}", "", result.path, sep="\n")


def new_player(result: "Chapter", arguments: Arguments) -> None:
    print(result, "", arguments["out"] or TUNED_FILE, sep="\n")


def replay(result: "Replay", arguments: Arguments) -> None:
    if arguments["json"]:
        print(json.dumps({"legal": result.legal, "result": result.result}))
    else:
        written = [arguments[key] for key in ("record", "html") if arguments[key]]
        print("\n".join(written) or result)


def advice(result: "Advice", arguments: Arguments) -> None:
    if arguments["json"]:
        moves = result.table.to_dict("records")
        plan = result.plan.to_dict("records")
        print(json.dumps({"format": 1, "moves": moves, "plan": plan}))
    else:
        print(result)


def ruleset(result: "Ruleset", arguments: Arguments) -> None:
    from sims.rules.writing import as_toml

    if arguments["new"]:
        print(arguments["new"])
    elif arguments["json"]:
        print(json.dumps(result.as_data(), indent=1))
    else:
        print(as_toml(result.as_data()).rstrip())


def players(result: dict[str, str], arguments: Arguments) -> None:
    for name, summary in result.items():
        print(f"{name:<11} {summary}")


def files(result: list[Path], arguments: Arguments) -> None:
    print(*result, sep="\n")


def as_it_is(result: object, arguments: Arguments) -> None:
    print(result)


def nothing(result: None, arguments: Arguments) -> None:
    pass
