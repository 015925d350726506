"""`advise`: from a record to its advice."""

from pathlib import Path

from analysis.experiments.advice import Adviser
from reports.one_game.advice import Advice, tell_advice
from reports.progress import progress_display
from reports.wording import Words
from sims.errors import InputError, whole_number
from sims.files.output import write_whole
from sims.files.values import user_path
from sims.players.heuristic import Heuristic
from sims.players.style import load_style
from sims.records.reading import Reader
from sims.records.record import RecordSource, load_record
from sims.runs.plan import MAX_SEED


def advise(source: RecordSource, rollouts: int, seed: int, picture: str | Path | None, lang: str) -> Advice:
    kind = user_path(picture).suffix.lower().lstrip(".") if picture else "png"
    if kind not in ("png", "svg", "pdf"):
        raise InputError(f"{picture}: a picture's name must end in .png, .svg or .pdf")
    rollouts, seed = whole_number("rollouts", rollouts, 30, 1_000_000), whole_number("seed", seed, 0, MAX_SEED)
    record = load_record(source)
    reader, words = Reader(record), Words(lang, record.ruleset)
    champion = Heuristic.of(load_style("champion"), reader.edition)
    advice = tell_advice(Adviser(champion, rollouts, seed, progress_display()).advise(reader), champion, words)
    if picture:
        write_whole(user_path(picture), advice.picture(kind))
    return advice
