"""`playtests`: people's games beside those of the bots."""

from pathlib import Path

from analysis.experiments.experiment import Arm, Design, conduct
from analysis.experiments.playtests.fit import BOTS, Fit, bots_arms
from analysis.experiments.playtests.reading import read_playtests
from analysis.experiments.playtests.results import FILE, Playtests
from banquete._jobs.command_line import command_line
from banquete._jobs.job import Job
from banquete._players import load_players
from banquete._run import Run
from reports.report import Report, report_experiment
from sims.files.output import write_json
from sims.players.style import NINE_STYLES
from sims.runs.folder import digest, held_for_study, output_folder


def playtests(job: Job, source: str | Path) -> Report:
    ruleset = job.ruleset()
    found = read_playtests(source, ruleset)
    design = Design(ruleset, load_players(NINE_STYLES), found.counts, job.games, job.seed)
    folder = output_folder(job.out, ["playtests", design.mixed.described(), found.model_dump(mode="json")])
    command = command_line("playtests", found.source, settings=job.settings, rules=job.rules, seed=job.seed)
    main = Arm("main", "", design.mixed, job.games, {BOTS: list(bots_arms(design, found.counts))})
    with job.workers, held_for_study(folder, {"command": "playtests"}):
        # Later playtests may have other table sizes or rules, and still go to the same folder.
        bots = folder / f"bots-{digest(design.mixed.described())}"
        evidence = conduct(main, design, job.audience.tolerances, bots, job.workers)
        keep_playtests(found, bots)
        return report_experiment("playtests", (Fit.of(evidence),), Run.of(evidence.run), job.audience, folder, command)


def keep_playtests(found: Playtests, folder: Path) -> None:
    write_json(folder / FILE, found.model_dump(mode="json"))
