"""`banquete advise`"""

from typing import TYPE_CHECKING

from banquete._commands.arguments import File, Lang, Number, RecordSource, Seed
from sims.errors import InputError, whole_number

if TYPE_CHECKING:
    from reports.one_game.advice import Advice


def advise(
    record: RecordSource, *, rollouts: Number = 1000, seed: Seed = 1, picture: File = None, lang: Lang = "en"
) -> "Advice":
    """Rank the moves and plan the turn in an unfinished game, or list a finished game's worst moves.

    Args:
        record: A record or a position.
        rollouts: How many deals of the hidden cards each of the best moves is tried in.
        picture: Write the board as .png, .svg or .pdf.
    """
    from analysis.advice.adviser import Adviser
    from reports.one_game.advice import tell_advice
    from reports.progress import progress_display
    from reports.wording import Words
    from sims.files.output import write_keeping_the_old
    from sims.files.values import user_path
    from sims.records.positions.reading import load_position
    from sims.records.reading import Reader
    from sims.records.record import is_position, load_record
    from sims.runs.plan import MAX_SEED

    kind = user_path(picture).suffix.lower().lstrip(".") if picture else "png"
    if kind not in ("png", "svg", "pdf"):
        raise InputError(f"{picture}: a picture's name must end in .png, .svg or .pdf")
    rollouts = whole_number("rollouts", rollouts, 30, 1_000_000)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    given = load_position(record, seed, to_advise=True) if is_position(record) else Reader(load_record(record))
    words = Words(lang, given.setup.ruleset)

    adviser = Adviser.of(given.setup, rollouts, seed, progress_display())
    analysed = adviser.advise(given) if isinstance(given, Reader) else adviser.rank(given.redealt(0))
    advice = tell_advice(analysed, words)
    if picture:
        write_keeping_the_old(user_path(picture), advice.picture(kind))
    return advice
