"""The arguments that several commands share, each with its line of help."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter, Token

from sims.errors import within
from sims.files.numbers import whole

if TYPE_CHECKING:
    from analysis.checks.tolerances import TolerancesSource as TolerancesSource
    from analysis.playtests.questions import ColumnFlags
    from banquete._players import PlayerSource as PlayerSource
    from banquete._players import PlayerSources as PlayerSources
    from sims.records.record import RecordSource as RecordSource
    from sims.rules.keys import Settings
    from sims.rules.loading import RulesSource as RulesSource
    from sims.runs.run import Run

    UserPath = str | Path
    RunSource = Run | UserPath
    ReplaySource = Run | RecordSource
    TableSource = int | PlayerSources
    RulesSources = RulesSource | list[RulesSource]
    Counts = int | str | list[int]
    RowNumbers = Counts | list[str] | None
    Axes = str | list[str] | dict[str, Any]
    Contender = Any  # a ruleset or a player, in any of their forms
else:
    # In Python each of these may also be an object, such as a dict or a function. On the command line it is text.
    PlayerSource = PlayerSources = RecordSource = RulesSource = str
    UserPath = RunSource = ReplaySource = TableSource = Counts = Contender = str
    Settings = TolerancesSource = ColumnFlags = RowNumbers = list[str] | None
    Axes = RulesSources = list[str]


def _typed_number(_: type, tokens: Sequence[Token]) -> int:
    """Cyclopts alone would round 2.7, and take 10.000 for ten."""
    with within(tokens[-1].keyword or "a number"):
        return whole(tokens[-1].value)


_WHERE = Group("Where the work is done", sort_key=1)

Title = Annotated[
    str | None, Parameter(help="In a log of many games, the name that this one has there.", metavar="NAME")
]
Columns = Annotated[
    ColumnFlags,
    Parameter(help="What a sheet's column holds, as in score=VPs or Round=ignore; may be repeated.", metavar="A=B"),
]
IgnoreRows = Annotated[
    RowNumbers, Parameter(help="A sheet's rows that are no games, as in 7,9-12; may be repeated.", metavar="N,…")
]
Rules = Annotated[
    RulesSource, Parameter(help="A shipped ruleset (banquete, published), a TOML file or a workbook.", metavar="R")
]
Set = Annotated[Settings, Parameter(help="Change one key of the ruleset; may be repeated.", metavar="KEY=VALUE")]
Players = Annotated[
    PlayerSources | None,
    Parameter(help="Styles, TOML or trained files, or file.py:name, with commas between.", metavar="P,P,…"),
]
Reference = Annotated[
    UserPath | None,
    Parameter(help="The strong player behind the verdicts, if not expert: champion or a file.", metavar="P"),
]
Seats = Annotated[Counts | None, Parameter(help="Player counts, such as 4 or 2,3,4.", metavar="N,…")]
Number = Annotated[int, Parameter(metavar="N", converter=_typed_number)]
Seed = Annotated[Number, Parameter(help="The same seed gives the same deals.")]
Lang = Annotated[str, Parameter(help="The language: en or es.", metavar="L")]
Tolerance = Annotated[
    TolerancesSource, Parameter(help="Such as seat=0.03, or a TOML file; may be repeated.", metavar="KEY=VALUE")
]
Out = Annotated[
    UserPath | None,
    Parameter(help="The folder to write, resume or extend. {id} stands for a digest of the work.", metavar="DIR"),
]
File = Annotated[UserPath | None, Parameter(metavar="FILE")]
Jobs = Annotated[
    int | None,
    Parameter(help="Worker processes; every core by default.", metavar="N", converter=_typed_number, group=_WHERE),
]
Backend = Annotated[str, Parameter(help="local or dask.", metavar="B", group=_WHERE)]
Scheduler = Annotated[
    str | None, Parameter(help="A Dask scheduler; without one, a local cluster.", metavar="ADDRESS", group=_WHERE)
]
