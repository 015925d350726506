"""`banquete playtests`"""

from typing import TYPE_CHECKING

from banquete._commands.arguments import (
    Backend,
    Columns,
    File,
    IgnoreRows,
    Jobs,
    Lang,
    Out,
    Rules,
    Scheduler,
    Seed,
    Set,
    Title,
    UserPath,
)
from sims.errors import InputError

if TYPE_CHECKING:
    from pathlib import Path

    from pandas import DataFrame

    from reports.report import Report

_MIXED_GAMES = 450  # they only give the report a run; the tables of bots have their own sizes


def playtests(
    source: UserPath | None = None,
    *,
    rules: Rules = "banquete",
    check: bool = False,
    title: Title = None,
    column: Columns = None,
    ignore_rows: IgnoreRows = None,
    new: File = None,
    seed: Seed = 1,
    set: Set = None,
    lang: Lang = "en",
    out: Out = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Report | DataFrame | Path":
    """Compare people's games with those of the bots.

    Args:
        source: A sheet of results, an export of BoardGameGeek or BG Stats, or a folder of records.
        check: Play nothing. Give the games as they were read, and say what was left out.
        new: Write an empty sheet of results to this .xlsx or .csv file, to fill in.
    """
    from analysis.playtests.questions import Answers
    from analysis.playtests.reading import read_playtests
    from sims.files.values import user_path
    from sims.rules.loading import load_ruleset

    ruleset = load_ruleset(rules, set)
    if new is not None and source is None:
        from reports.box.score_sheet import write_score_sheet
        from reports.wording import Words

        return write_score_sheet(ruleset, Words(lang), user_path(new))
    if new is not None or source is None:
        raise InputError("name a file of results, or else write an empty one with --new scores.xlsx")
    answers = Answers(title, column, ignore_rows)
    reading = read_playtests(source, ruleset, answers)
    if check:
        return reading.as_table()

    from analysis.checks.tolerances import Tolerances
    from analysis.experiments.design import Design
    from analysis.experiments.experiment import MIXED_PLAY, examine
    from analysis.experiments.store import RunStore
    from analysis.playtests.fit import Fit, bots_figures, bots_for
    from banquete._commands.command_line import command_line
    from banquete._commands.workers import workers_for
    from banquete._players import load_players
    from banquete._run import with_public_run
    from reports.report import report_playtests
    from reports.wording import Words
    from sims.players.style import NINE_STYLES
    from sims.runs.folder import held_for_command, output_folder
    from sims.runs.layout import EXPERIMENTS

    people = reading.playtests
    lang = Words(lang).lang
    design = Design(ruleset, load_players(NINE_STYLES), people.counts, _MIXED_GAMES, seed)
    workers = workers_for(jobs, backend, scheduler)
    folder = output_folder(out, ["playtests", design.mixed.described(), people.model_dump(mode="json")])

    with workers, held_for_command(folder, {"command": "playtests"}):
        store = RunStore(folder / EXPERIMENTS, workers)
        study = examine(design, [MIXED_PLAY, bots_for(people)], Tolerances(), store, "Playing")
        study.command = command_line(
            "playtests", people.source, rules=rules, seed=seed, settings=set, **answers.as_flags()
        )
        fit = Fit(people, bots_figures(study), study.ruleset)
        return with_public_run(report_playtests(study, fit, folder, lang))
