"""`tune`: a better style in a file, and its gain."""

from pathlib import Path

from analysis.experiments.tuned_file import check_style_path, write_style
from analysis.experiments.tuning import Tuning
from analysis.experiments.tuning_folder import measure_gain, tuned
from banquete._jobs.job import Job
from banquete._players import each_once, load_player, load_players
from reports.chapter import Chapter
from reports.chapters import tuning as chapter
from reports.chapters.contents import written
from sims.errors import InputError, quoted
from sims.files.values import user_path
from sims.players.style import NINE_STYLES
from sims.runs.folder import held_for_study


def tune(job: Job, start: str | Path) -> Chapter:
    ruleset, style, path = job.ruleset(), load_player(start).style, user_path(job.out)
    if style is None or style.uniform:
        raise InputError(f"tune improves a style's weights, and {quoted(start)} uses none")
    if style.learned:
        raise InputError(f"{quoted(start)} is a trained player, which `banquete train` improves")
    count, *others = job.counts_or_largest(ruleset)
    if others:
        raise InputError("tune takes one player count at a time; the same --out collects them all")
    folder = path.parent / f"{path.stem[:200]}.tuning"
    check_style_path(path, folder)
    opponents = each_once(job.given or load_players(NINE_STYLES))
    tuning = Tuning(style, ruleset, count, opponents, not job.given, job.games, job.seed)
    with job.workers, held_for_study(folder, {"command": "tune"}):
        better = tuned(tuning, folder, job.workers)
        write_style(path, folder, tuning, better)
        gain = measure_gain(tuning, better, min(max(job.games // 20, 400), 20_000), folder, job.workers)
        return written("tuning", job.audience.evidence(gain.after), job.audience.lang, chapter.write, tuning, gain)
