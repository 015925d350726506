"""`train`: a learned player in a file, with its learning curve and its gain."""

from pathlib import Path

from analysis.experiments.training.course import Course
from analysis.experiments.training.folder import trained
from banquete._jobs.job import Job
from banquete._players import load_player
from reports.chapter import Chapter
from reports.chapters import training as chapter
from reports.chapters.contents import written
from sims.errors import InputError, quoted
from sims.files.output import keep_a_copy, write_whole
from sims.files.values import user_path
from sims.players.learned import SUFFIX, Learned, read_learned
from sims.runs.folder import held_for_study


def train(job: Job, start: str | Path, broad: bool) -> Chapter:
    ruleset, style, path = job.ruleset(), load_player(start).style, user_path(job.out)
    if style is None or style.uniform:
        raise InputError(f"train builds on a style's weights, and {quoted(start)} uses none")
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"{path}: train writes a trained player, so its name must end in {SUFFIX}")
    if path.exists():
        read_learned(path)  # any other file is refused now, and not after the training
    course = Course(style, ruleset, job.counts_or_largest(ruleset), job.games, job.seed, bool(broad))
    folder = path.parent / f"{path.stem[:200]}.training"
    with job.workers, held_for_study(folder, {"command": "train"}):
        training = trained(course, folder, job.workers)
        assert training.style.learned
        _add_to(path, training.style.learned)
        run = training.test(min(max(job.games // 10, 400), 12_000), job.workers)
        return written("training", job.audience.evidence(run), job.audience.lang, chapter.write, training)


def _add_to(path: Path, learned: Learned) -> None:
    """The file keeps its other kinds of game. If it had one of these, the old file is kept beside it."""
    if path.exists():
        old = read_learned(path)
        learned, cases = old.with_cases(learned), len(old.header.when) + len(learned.header.when)
        if learned != old and len(learned.header.when) < cases:
            keep_a_copy(path)
    write_whole(path, learned.as_bytes())
