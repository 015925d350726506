"""`banquete tune`"""

import uuid
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import (
    Backend,
    File,
    Jobs,
    Lang,
    Number,
    PlayerSource,
    PlayerSources,
    Rules,
    Scheduler,
    Seed,
    Set,
)
from sims.errors import InputError, quoted, whole_number

if TYPE_CHECKING:
    from reports.chapter import Chapter
    from sims.players.player import Player

TUNED_FILE = "tuned.toml"


def tune(
    style: PlayerSource = "balanced",
    *,
    out: File = None,
    rules: Rules = "banquete",
    seats: Number | None = None,
    against: Annotated[PlayerSources | None, Parameter(metavar="P,P,…")] = None,
    games: Number = 200_000,
    seed: Seed = 1,
    set: Set = None,
    lang: Lang = "en",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Chapter":
    """Improve a style's weights or a vectorised player's parameters, write them to a file, and measure the gain.

    Args:
        style: The style to start from, or a vectorised player as file.py:name.
        out: The file to write; tuned.toml by default.
        seats: The player count; the largest by default.
        against: Fixed opponents, in place of the styles and its own earlier best.
        games: How many games to play.
    """
    from analysis.checks.tolerances import Tolerances
    from analysis.experiments.study import Study
    from analysis.learning.parameter_tuning import ParameterTuning
    from analysis.learning.tuned_file import check_tuned_path, write_tuned
    from analysis.learning.tuning import StyleTuning, Tuning
    from analysis.learning.tuning_folder import measure_gain, tuned
    from banquete._commands.workers import workers_for
    from banquete._players import each_once, load_player, load_players
    from reports.chapters import tuning as chapter
    from reports.wording import Words
    from reports.writing.writer import ChapterWriter
    from sims.files.values import user_path
    from sims.players.style import NINE_STYLES
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import held_for_command
    from sims.runs.plan import MAX_GAMES, MAX_SEED, counts_or_largest

    ruleset = load_ruleset(rules, set)
    lang = Words(lang).lang
    start = load_player(style)
    games = whole_number("games", games, 1, MAX_GAMES)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    _refuse_untunable(start)

    count, *others = counts_or_largest(ruleset, seats)
    if others:
        raise InputError("tune takes one player count at a time; the same --out collects them all")
    named = [] if against is None else load_players(against)
    opponents = each_once(named or load_players(NINE_STYLES))
    tuning: Tuning
    if start.is_vectorised:
        # Each of its earlier selves would be one more function to call at every move.
        tuning = ParameterTuning(start, ruleset, count, opponents, pool_grows=False, games=games, seed=seed)
        if not tuning.numbers:
            raise InputError(f"{start.name!r} has nothing to tune. Give it a keyword argument, such as love=3.0")
    else:
        tuning = StyleTuning(start, ruleset, count, opponents, pool_grows=not named, games=games, seed=seed)

    path = user_path(TUNED_FILE if out is None else out)
    folder = path.parent / f"{path.stem[:200]}.tuning"
    check_tuned_path(path, folder, tuning)
    work = folder
    if out is None and any(player.code for player in tuning.players):
        work = folder / uuid.uuid4().hex[:8]  # nothing shows that a user's own player is unchanged

    with workers_for(jobs, backend, scheduler) as workers, held_for_command(folder, {"command": "tune"}):
        better = tuned(tuning, work, workers)
        test_games = min(max(games // 20, 400), 20_000)
        gain = measure_gain(tuning, better, test_games, work, workers)
        writer = ChapterWriter("tuning", Study.of_run(gain.after.run, Tolerances()), lang)
        chapter.write(writer, tuning, better, gain, path)
        write_tuned(path, folder, tuning, better)  # last, since the file may be the one that a rerun starts from
        return writer.done()


def _refuse_untunable(player: "Player") -> None:
    if player.is_vectorised:
        return
    named = quoted(player.source or player.name)
    if player.style is None:
        raise InputError(f"tune improves a style or a vectorised player, and {named} is not marked @bq.vectorised")
    if player.style.uniform:
        raise InputError(f"tune improves a style's weights, and {named} uses none")
    if player.without:
        raise InputError(f"tune a style with all its cards, and then play the result as {TUNED_FILE}(without=…)")
    if player.style.learned:
        raise InputError(f"{named} is a trained player, which `banquete train` improves")
