"""`banquete study`"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import (
    Backend,
    Columns,
    File,
    IgnoreRows,
    Jobs,
    Lang,
    Number,
    Out,
    Players,
    Reference,
    Rules,
    Scheduler,
    Seats,
    Seed,
    Set,
    Title,
    Tolerance,
)
from sims.errors import unknown

if TYPE_CHECKING:
    from reports.report import Report

_BALANCE_SHARE = 0.6  # of a full study's games, as the `games` of its search for changes


def study(
    *,
    rules: Rules = "banquete",
    games: Number = 30_000,
    seed: Seed = 1,
    depth: Annotated[str, Parameter(metavar="quick|full")] = "quick",
    playtests: File = None,
    title: Title = None,
    column: Columns = None,
    ignore_rows: IgnoreRows = None,
    reference: Reference = None,
    players: Players = None,
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    out: Out = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Report":
    """Play strong and mixed tables at every player count, test each card, and write the balance report.

    Args:
        games: The games of the strong player, which pass the verdicts. Every experiment plays a fraction of this.
        depth: A full study plays every experiment, and searches for changes.
        playtests: People's games, for the report to compare with the bots'.
    """
    from analysis.checks.tolerances import load_tolerances
    from analysis.experiments.study_folder import check_folder, finish_study, start_study
    from analysis.levers.brief import Brief, with_locks_checked
    from analysis.playtests.fit import bots_for
    from analysis.playtests.questions import Answers
    from analysis.playtests.reading import read_playtests
    from analysis.study.depths import DEPTHS, play_study
    from analysis.variants.balance import Balancing
    from banquete._commands import designs
    from banquete._commands.command_line import command_line
    from banquete._commands.workers import warm_up_for_a_study, workers_for
    from banquete._players import FIELD, each_once, load_players
    from banquete._run import with_public_run
    from reports.report import report_study
    from reports.wording import Words
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import held, output_folder
    from sims.runs.layout import MANIFEST

    if depth not in DEPTHS:
        raise unknown("depth", depth, DEPTHS)
    ruleset = load_ruleset(rules, set)
    lang = Words(lang).lang
    tolerances = load_tolerances(tolerance)
    targets = with_locks_checked(tolerances, ruleset)
    named = None if players is None else load_players(players)
    pool = each_once(load_players(FIELD) if named is None else named)
    design = replace(designs.design_of(ruleset, pool, seats, games, seed, reference), depth=depth)
    answers = Answers(title, column, ignore_rows)
    people = None if playtests is None else read_playtests(playtests, ruleset, answers).playtests

    command = command_line(
        "study",
        rules=rules,
        players=named,
        seats=seats,
        games=games,
        seed=seed,
        depth=None if depth == "quick" else depth,
        playtests=people and people.source,
        reference=reference,
        settings=set,
        **(answers.as_flags() if people else {}),
    )
    workers = workers_for(jobs, backend, scheduler)
    work = [design.mixed.described(), design.games, depth, design.reference.described()]
    folder = output_folder(out, work, pool)

    with workers, held(folder, MANIFEST):
        warm_up_for_a_study(workers)
        check_folder(folder)
        evaluator = designs.evaluator_of(reference, targets, folder, workers)
        design = evaluator.referee.design_for(design)
        played = start_study(design, folder, command, targets, workers)
        play_study(played, design, evaluator, [bots_for(people)] if people else [])
        played.playtests = people.model_dump(mode="json") if people else None

        judged = [ruleset]
        written = []
        if depth == "full" and played.can_give_verdicts:
            trials = replace(design, players=(), games=max(int(design.games * _BALANCE_SHARE), 1))
            proposal = Balancing(trials, Brief.of(targets), evaluator).propose(played)
            played.proposal = proposal.as_data()
            written = proposal.write_rulesets(folder)
            judged.append(proposal.after.ruleset)
        written += evaluator.referee.store_adapted(judged, folder)

        finish_study(played)
        return with_public_run(report_study(played, lang), written)
