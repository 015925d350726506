"""`banquete tournament`"""

from typing import TYPE_CHECKING

from banquete._commands.arguments import (
    Backend,
    Jobs,
    Lang,
    Number,
    Out,
    Players,
    Rules,
    Scheduler,
    Seats,
    Seed,
    Set,
    Tolerance,
)
from sims.errors import InputError, whole_number

if TYPE_CHECKING:
    from reports.report import Report


def tournament(
    players: Players = None,
    games: Number = 20_000,
    *,
    seed: Seed = 1,
    rules: Rules = "banquete",
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    out: Out = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Report":
    """Rate players over balanced line-ups and seats: their ratings, their cycles, and the mix that is hardest to beat.

    Args:
        games: How many games to play.
    """
    from analysis.checks.tolerances import load_tolerances
    from analysis.experiments.study import Study
    from banquete._commands.command_line import command_line
    from banquete._commands.workers import workers_for
    from banquete._players import FIELD, all_distinct, load_players
    from banquete._run import with_public_run
    from reports.report import report_tournament
    from reports.wording import Words
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import held, output_folder
    from sims.runs.layout import MANIFEST
    from sims.runs.plan import MAX_GAMES, Plan, counts_or_largest
    from sims.runs.shards import RunSpec, play_runs

    ruleset = load_ruleset(rules, set)
    lang = Words(lang).lang
    tolerances = load_tolerances(tolerance)
    named = None if players is None else load_players(players)
    games = whole_number("games", games, 1, MAX_GAMES)
    field = all_distinct(named or load_players(FIELD))
    if len(field) < 2:
        raise InputError("a tournament needs two players or more")

    plan = Plan.of_pool(ruleset, field, counts_or_largest(ruleset, seats), seed)
    command = command_line("tournament", rules=rules, players=named, seats=seats, games=games, seed=seed, settings=set)
    workers = workers_for(jobs, backend, scheduler)
    folder = output_folder(out, [plan.described(), games], field)

    with workers, held(folder, MANIFEST):
        (run,) = play_runs([RunSpec(plan, games, folder, command)], workers)
        study = Study.of_run(run.whole(), tolerances, workers)
        return with_public_run(report_tournament(study, lang))
