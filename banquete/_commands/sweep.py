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
    from analysis.measures.measured_run import MeasuredRun
    from analysis.variants.health import evaluate_drafts
    from analysis.variants.sweep import Sweep, label_of, read_axes, settings_of
    from banquete._commands.command_line import command_line
    from banquete._commands.contenders import plans_for_rulesets, with_own_references
    from banquete._commands.designs import evaluator_of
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

    axes = read_axes(keys)
    ruleset = load_ruleset(rules, set)
    lang = Words(lang).lang
    named = None if players is None else load_players(players)
    games = whole_number("games", games, 1, MAX_GAMES)
    settings = settings_of(axes)
    tolerances = load_tolerances(tolerance)
    drafts = [load_ruleset(ruleset, setting) for setting in settings]
    plans = plans_for_rulesets(drafts, named, reference, seats, seed)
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
        evaluator = evaluator_of(reference, tolerances, folder, workers)
        if not named:
            plans = with_own_references(plans, evaluator.referee)
        specs = [
            RunSpec(setting_plan, games, folder / f"setting-{digest(setting)}")
            for setting_plan, setting in zip(plans, settings)
        ]
        runs = [MeasuredRun(run, workers) for run in play_runs(specs, workers)]

        labels = [Words(lang).name("setting", label_of(setting)) for setting in settings]
        variants = evaluate_drafts(labels, runs, not named, plan.seed, evaluator)
        report = report_sweep(variants, Sweep(axes, [variant.study for variant in variants]), command, folder, lang)
        adapted = evaluator.referee.store_adapted([run.run.ruleset for run in runs], folder)
        return with_public_run(report, adapted)
