"""`tournament` and `report`, which each report on one run."""

from pathlib import Path

from banquete._jobs.job import FIELD, Job
from banquete._players import all_distinct, load_players
from banquete._run import Run
from reports.audience import Audience
from reports.report import Report, report_run, report_tournament
from sims.errors import InputError
from sims.files.values import user_path
from sims.runs.folder import held, output_folder
from sims.runs.layout import MANIFEST
from sims.runs.plan import Plan
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers


def tournament(job: Job) -> Report:
    ruleset, players = job.ruleset(), all_distinct(job.given or load_players(FIELD))
    if len(players) < 2:
        raise InputError("a tournament needs two players or more")
    plan = Plan.of_pool(ruleset, players, job.counts_or_largest(ruleset), job.seed)
    folder = output_folder(job.out, [plan.described(), job.games])
    with job.workers, held(folder, MANIFEST):
        (run,) = play_runs([RunSpec(plan, job.games, folder, job.command("tournament"))], job.workers)
        return report_tournament(job.audience.evidence(Run.of(run), job.workers), job.audience.lang)


def report(source: Run | str | Path, audience: Audience, workers: Workers) -> Report:
    folder = source.path if isinstance(source, Run) else user_path(source)
    if (folder / "experiment.json").exists():
        raise InputError(
            f"{folder} holds several runs: repeat its command to write its report, or name one run inside it"
        )
    run = Run(folder)
    with held(folder, MANIFEST):
        return report_run(audience.evidence(run, workers), audience.lang)
