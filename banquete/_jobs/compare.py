"""`compare` and `sweep`: several arms on the same deals."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.experiments.changed_cards import judge_changed_cards
from analysis.experiments.comparison import CANDIDATE, play_arms
from analysis.experiments.experiment import Design
from analysis.experiments.sweep import Sweep, read_axes, settings_of
from banquete._jobs.job import Job
from banquete._players import load_player, load_players, without_parameters
from banquete._run import Run
from reports.report import Report, report_experiment
from sims.errors import InputError, quoted
from sims.files.text import fold
from sims.files.toml import read_toml
from sims.files.values import plain, typed_path
from sims.players.learned import SUFFIX
from sims.players.player import Player
from sims.players.style import NINE_STYLES, SHIPPED
from sims.rules.keys import toml_value
from sims.rules.loading import load_ruleset
from sims.rules.schema import Ruleset
from sims.runs.folder import digest, held_for_study, output_folder
from sims.runs.plan import Plan, derived_seed, player_counts
from sims.runs.shards import RunSpec, play_runs

_MOST_FOR_CARDS = 60_000  # games, as in a study
_STYLE_KEYS = {"weights", "temperature", "budget", "uniform", "when"}


def compare(job: Job, before: Any, after: Any, precision: float | None, other_deals: bool) -> Report:
    precision = plain(precision)
    if precision is not None and not (isinstance(precision, int | float) and 0 < precision < 1):
        raise InputError(f"precision is a share between 0 and 1, such as 0.01, not {quoted(precision)}")
    plans = (_two_players if _is_player(before) else _two_rulesets)(job, before, after)
    if other_deals:
        plans[1] = replace(plans[1], seed=derived_seed(job.seed, 4))
    identity = {"command": "compare", "arms": [digest(plan.described()) for plan in plans]}
    folder = output_folder(job.out, [identity, job.games, precision])
    command = job.command("compare", before, after, precision=precision, other_deals=other_deals)
    with job.workers, held_for_study(folder, identity):
        comparison = play_arms(plans, job.games, precision, folder, job.workers)
        run, second = Run.of(comparison.after), plans[1]
        counts = sorted({len(lineups[0]) for lineups in second.tables})
        design = Design(second.ruleset, second.players, counts, min(len(run), _MOST_FOR_CARDS), job.seed)
        cards = judge_changed_cards(plans[0].ruleset, design, job.audience.tolerances, folder, job.workers)
        return report_experiment("comparison", (comparison, precision, cards), run, job.audience, folder, command)


def sweep(job: Job, keys: Any) -> Report:
    axes, base = read_axes(keys), job.ruleset()
    settings, plan = settings_of(axes), _plan(job, base)
    plans = [replace(plan, ruleset=load_ruleset(base, each)) for each in settings]
    identity = {"command": "sweep", "plan": digest(plan.described())}
    folder = output_folder(job.out, [identity, settings, job.games])
    command = job.command("sweep", *(f"{key}={','.join(map(toml_value, values))}" for key, values in axes.items()))
    with job.workers, held_for_study(folder, identity):
        specs = [RunSpec(plan, job.games, folder / f"setting-{digest(each)}") for plan, each in zip(plans, settings)]
        runs = play_runs(specs, job.workers)
        return report_experiment("sweep", (Sweep(axes, runs),), Run.of(runs[0]), job.audience, folder, command)


def _plan(job: Job, ruleset: Ruleset) -> Plan:
    return Plan.of_players(ruleset, job.given or load_players(NINE_STYLES), player_counts(ruleset, job.seats), job.seed)


def _two_rulesets(job: Job, before: Any, after: Any) -> list[Plan]:
    if after is None and not job.settings:
        raise InputError("compare needs a second ruleset, or a change such as --set rules.hand_limit=8")
    if job.rules is not None:
        raise InputError("--rules is for comparing two players; two rulesets are given as arguments")
    first = load_ruleset(before)
    second = load_ruleset(first if after is None else after, job.settings)
    plan = _plan(job, first)
    return [plan, replace(plan, ruleset=second)]


def _two_players(job: Job, before: Any, after: Any) -> list[Plan]:
    if after is None or not _is_player(after):
        raise InputError("compare takes two rulesets or two players, and the first of these is a player")
    ruleset = job.ruleset()
    counts = job.counts_or_largest(ruleset)
    tables = [job.given] if job.given else [load_players(["balanced"] * (count - 1)) for count in counts]
    candidates = [replace(load_player(each), name=CANDIDATE) for each in (before, after)]
    if any(rival.name == CANDIDATE for rivals in tables for rival in rivals):
        raise InputError(f"{CANDIDATE!r} names the player under comparison, so a rival needs another name")
    return [Plan.of_lineups(ruleset, [[each, *rivals] for rivals in tables], job.seed) for each in candidates]


def _is_player(source: Any) -> bool:
    if not isinstance(source, str | Path):
        return callable(source) or isinstance(source, Player)
    source = without_parameters(str(source))[0]
    if fold(str(source)) in SHIPPED or ".py:" in str(source) or source.lower().endswith(SUFFIX):
        return True
    data = read_toml(typed_path(source)) if str(source).lower().endswith(".toml") else {}
    parent = fold(str(data.get("extends")))
    return bool(_STYLE_KEYS & data.keys()) or parent in SHIPPED or str(data.get("extends")).lower().endswith(SUFFIX)
