"""`study` and `balance`. A full study ends with a search for changes."""

import logging
from dataclasses import replace
from pathlib import Path

from analysis.checks.estimates import Estimate
from analysis.experiments.balance import Balancing
from analysis.experiments.experiment import Design
from analysis.experiments.playtests.fit import BOTS, bots_arms
from analysis.experiments.playtests.reading import read_playtests
from analysis.experiments.proposal import IN_A_STUDY, Proposal
from analysis.experiments.study import DEPTHS, play_study
from banquete._jobs import head_start
from banquete._jobs.job import Job
from banquete._jobs.playtests import keep_playtests
from banquete._run import Run
from reports.findings import told
from reports.report import Report, report_experiment, report_run
from reports.wording import Words
from sims.errors import unknown, whole_number
from sims.runs.folder import held, held_for_study, output_folder
from sims.runs.layout import MANIFEST

_TRIAL_SHARE = 0.3  # of a study's games, for each trial of its search for changes
_CHANGES_IN_A_STUDY = 6  # enough for a rule, and a bonus at each table size


def study(job: Job, depth: str, reference: str | Path | None, playtests: str | Path | None) -> Report:
    if depth not in DEPTHS:
        raise unknown("depth", depth, DEPTHS)
    design = replace(job.design(reference), depth=depth)
    folder = output_folder(job.out, [design.mixed.described(), job.games, depth, *_unusual(design)])
    people = None if playtests is None else read_playtests(playtests, design.ruleset)
    bots = [replace(BOTS, declare=lambda design: bots_arms(design, people.counts))] if people else []
    trials = replace(design, games=max(int(job.games * _TRIAL_SHARE), 1))
    balancing = _balancing(job, trials, _CHANGES_IN_A_STUDY, folder / IN_A_STUDY)
    command = job.command(
        "study",
        depth=None if depth == "quick" else depth,
        playtests=people and people.source,
        reference=reference,
    )
    with job.workers, held(folder, MANIFEST):
        head_start.before_a_study(job.workers)
        played, evidence = play_study(design, job.audience.tolerances, folder, job.workers, command, bots)
        if people:
            keep_playtests(people, folder)
        if depth == "full":
            replace(balancing, design=replace(played, games=trials.games)).run(evidence)
        return report_run(replace(evidence, run=Run.of(evidence.run)), job.audience.lang)


def balance(job: Job, changes: int, reference: str | Path | None) -> Report:
    design, changes, targets = job.design(reference), whole_number("changes", changes, 1, 10), job.audience.tolerances
    folder = output_folder(
        job.out, [[design.mixed.described(), targets.model_dump(mode="json")], job.games, changes, *_unusual(design)]
    )
    balancing = _balancing(job, design, changes, folder)
    with job.workers, held_for_study(folder, balancing.identity):
        ruleset = balancing.run()
        proposal, command = (
            Proposal(folder, targets),
            job.command("balance", changes=changes, reference=reference),
        )
        report = report_experiment("changes", (proposal,), Run.of(proposal.before.run), job.audience, folder, command)
    report.other_files.append(ruleset)
    return report


def _unusual(design: Design) -> list[str]:
    """What a reference that was asked for adds to a folder's name."""
    return [] if design.challenger else [design.suffix]


def _balancing(job: Job, design: Design, changes: int, folder: Path) -> Balancing:
    def announce(problem: Estimate) -> None:
        logging.getLogger(__name__).warning("Looking for a remedy: %s", told(problem, Words("en", design.ruleset)).text)

    return Balancing(design, job.audience.tolerances, changes, folder, job.workers, announce)
