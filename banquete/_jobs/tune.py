"""`tune`: a better style in a file, and its gain."""

from pathlib import Path

from analysis.experiments.tuning import Tuning
from analysis.experiments.tuning_folder import check_style_path, measure_gain, tuned, write_style
from banquete._jobs.job import Job
from banquete._players import each_once, load_player, load_players
from reports.chapter import Chapter
from reports.chapters import tuning as chapter
from reports.chapters.contents import written
from sims.errors import InputError, quoted
from sims.players.style import NINE_STYLES
from sims.runs.folder import held_for_study


def tune(job: Job, start: str | Path) -> Chapter:
    ruleset, style, path = job.ruleset(), load_player(start).style, Path(str(job.out))
    if style is None or style.uniform:
        raise InputError(f"tune improves a style's weights, and {quoted(start)} uses none")
    count, *others = job.counts_or_largest(ruleset)
    if others:
        raise InputError("tune takes one player count at a time; the same --out collects them all")
    check_style_path(path)
    opponents = each_once(job.given or load_players(NINE_STYLES))
    tuning = Tuning(style, ruleset, count, opponents, not job.given, job.games, job.seed)
    folder = path.with_suffix(".tuning")
    with job.workers, held_for_study(folder, {"command": "tune"}):
        better = tuned(tuning, folder, job.workers)
        write_style(path, tuning, better)
        gain = measure_gain(tuning, better, min(max(job.games // 20, 400), 20_000), folder, job.workers)
        return written("tuning", job.audience.evidence(gain.after), job.audience.lang, chapter.write, tuning, gain)
