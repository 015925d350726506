"""`banquete report`"""

from typing import TYPE_CHECKING

from banquete._commands.arguments import Backend, Jobs, Lang, RunSource, Scheduler, Tolerance
from sims.errors import InputError

if TYPE_CHECKING:
    from reports.report import Report


def report(
    run: RunSource,
    *,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Report":
    """Write report.pdf and findings.json for a stored run or study, from its games alone.

    Args:
        run: Its folder.
    """
    from banquete._commands.workers import warm_up_for_a_report, workers_for
    from sims.files.values import user_path
    from sims.runs.folder import SEVERAL_RUNS, held
    from sims.runs.layout import MANIFEST, read_manifest

    folder = user_path(getattr(run, "path", run))
    if (folder / SEVERAL_RUNS).exists():
        raise InputError(
            f"{folder} holds several runs: repeat its command to write its report, or name one run inside it"
        )
    games = read_manifest(folder)["games"]
    with workers_for(jobs, backend, scheduler) as workers, held(folder, MANIFEST):
        warm_up_for_a_report(workers, games)  # the workers get ready while these are imported
        from analysis.checks.tolerances import load_tolerances
        from analysis.experiments.study_folder import load_study
        from banquete._run import with_public_run
        from reports.report import report_study

        study = load_study(folder, load_tolerances(tolerance), workers)
        return with_public_run(report_study(study, lang))
