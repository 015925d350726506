"""`advise`: from a record or a position to its advice."""

from pathlib import Path

from analysis.experiments.advice import Adviser
from reports.one_game.advice import Advice, tell_advice
from reports.progress import progress_display
from reports.wording import Words
from sims.errors import InputError, whole_number
from sims.files.output import write_whole
from sims.files.values import user_path
from sims.records.positions.reading import load_position
from sims.records.reading import Reader
from sims.records.record import RecordSource, is_position, load_record
from sims.runs.plan import MAX_SEED


def advise(source: RecordSource, rollouts: int, seed: int, picture: str | Path | None, lang: str) -> Advice:
    kind = user_path(picture).suffix.lower().lstrip(".") if picture else "png"
    if kind not in ("png", "svg", "pdf"):
        raise InputError(f"{picture}: a picture's name must end in .png, .svg or .pdf")
    rollouts, seed = whole_number("rollouts", rollouts, 30, 1_000_000), whole_number("seed", seed, 0, MAX_SEED)
    given = load_position(source, seed, to_advise=True) if is_position(source) else Reader(load_record(source))
    words, adviser = Words(lang, given.setup.ruleset), Adviser.of(given.setup, rollouts, seed, progress_display())
    found = adviser.advise(given) if isinstance(given, Reader) else adviser.rank(given.redealt(0))
    advice = tell_advice(found, adviser.player.heuristic, words)
    if picture:
        write_whole(user_path(picture), advice.picture(kind))
    return advice
