"""The workers that a command's arguments ask for."""

from reports.progress import progress_display
from sims.runs.workers import Workers


def workers_for(jobs: int | None, backend: str, scheduler: str | None) -> Workers:
    return Workers(jobs, backend, scheduler, progress_display())
