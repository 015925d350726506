"""`banquete sweep`"""

from dataclasses import replace
from typing import TYPE_CHECKING

from banquete._commands.arguments import (
    Axes,
    Backend,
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
    Tolerance,
)
from sims.errors import whole_number

if TYPE_CHECKING:
    from reports.report import Report


def sweep(
    keys: Axes,
    *,
    players: Players = None,
    reference: Reference = None,
    games: Number = 10_000,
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
    """Try a range of values for one key of the ruleset, or a grid of two.

    Args:
        keys: One or two of KEY=5..9, KEY=0..20:5 or KEY=a,b,c.
        games: The games at each setting.
    """
    from analysis.checks.tolerances import load_tolerances
    from analysis.experiments.study import Study
    from analysis.measures.measured_run import MeasuredRun
    from analysis.variants.sweep import Sweep, read_axes, settings_of
    from banquete._commands.command_line import command_line
    from banquete._commands.contenders import plans_for_rulesets, with_own_references
    from banquete._commands.designs import referee_of
    from banquete._commands.workers import workers_for
    from banquete._players import load_players
    from banquete._run import with_public_run
    from reports.report import report_sweep
    from reports.wording import Words
    from sims.rules.keys import toml_value
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import digest, held_for_command, output_folder
    from sims.runs.plan import MAX_GAMES
    from sims.runs.shards import RunSpec, play_runs

    axes, ruleset, lang = read_axes(keys), load_ruleset(rules, set), Words(lang).lang
    named, games = None if players is None else load_players(players), whole_number("games", games, 1, MAX_GAMES)
    settings, tolerances = settings_of(axes), load_tolerances(tolerance)
    plans = plans_for_rulesets([load_ruleset(ruleset, each) for each in settings], named, reference, seats, seed)
    plan = replace(plans[0], ruleset=ruleset)
    typed = [f"{key}={','.join(map(toml_value, values))}" for key, values in axes.items()]
    command = command_line(
        "sweep",
        *typed,
        rules=rules,
        players=named,
        reference=reference,
        seats=seats,
        games=games,
        seed=seed,
        settings=set,
    )
    workers = workers_for(jobs, backend, scheduler)
    identity = {"command": "sweep", "plan": digest(plan.described())}
    folder = output_folder(out, [identity, settings, games], plan.players)
    with workers, held_for_command(folder, identity):
        referee = referee_of(reference, plan.counts, tolerances, workers)
        refereed = [] if named else [each.ruleset for each in plans]
        if not named:
            plans = with_own_references(plans, referee)
        specs = [RunSpec(each, games, folder / f"setting-{digest(setting)}") for each, setting in zip(plans, settings)]
        studies = []
        for run in play_runs(specs, workers):
            study = Study.of_measured(MeasuredRun(run, workers), tolerances, not named, workers)
            standing = None if named else referee.reference_for(run.ruleset).standing
            studies.append(replace(study, command=command, standing=standing))
        report = report_sweep(Sweep(axes, studies), folder, lang)
        return replace(with_public_run(report), other_files=referee.store_adapted(refereed, folder))
