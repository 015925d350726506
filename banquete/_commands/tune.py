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
    PlayerSources,
    Rules,
    Scheduler,
    Seed,
    Set,
    UserPath,
)
from sims.errors import InputError, quoted, whole_number

if TYPE_CHECKING:
    from reports.chapter import Chapter

TUNED_FILE = "tuned.toml"


def tune(
    style: UserPath = "balanced",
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
    """Improve a style's weights, write them to a file, and measure the gain on unseen deals.

    Args:
        style: The style to start from.
        out: The style file to write; tuned.toml by default.
        seats: The player count; the largest by default.
        against: Fixed opponents, in place of the styles and its own earlier best.
        games: How many games to play.
    """
    from analysis.checks.tolerances import Tolerances
    from analysis.experiments.study import Study
    from analysis.learning.tuned_file import check_style_path, write_style
    from analysis.learning.tuning import Tuning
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
    start = load_player(style).style
    games = whole_number("games", games, 1, MAX_GAMES)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    if start is None or start.uniform:
        raise InputError(f"tune improves a style's weights, and {quoted(style)} uses none")
    if start.without:
        raise InputError(f"tune a style with all its cards, and then play the result as {TUNED_FILE}(without=…)")
    if start.learned:
        raise InputError(f"{quoted(style)} is a trained player, which `banquete train` improves")

    count, *others = counts_or_largest(ruleset, seats)
    if others:
        raise InputError("tune takes one player count at a time; the same --out collects them all")
    named = [] if against is None else load_players(against)
    opponents = each_once(named or load_players(NINE_STYLES))
    tuning = Tuning(start, ruleset, count, opponents, pool_grows=not named, games=games, seed=seed)

    path = user_path(TUNED_FILE if out is None else out)
    folder = path.parent / f"{path.stem[:200]}.tuning"
    check_style_path(path, folder)
    work = folder
    if out is None and any(player.code for player in named):
        work = folder / uuid.uuid4().hex[:8]  # nothing shows that a user's own player is unchanged

    with workers_for(jobs, backend, scheduler) as workers, held_for_command(folder, {"command": "tune"}):
        better = tuned(tuning, work, workers)
        test_games = min(max(games // 20, 400), 20_000)
        gain = measure_gain(tuning, better, test_games, work, workers)
        writer = ChapterWriter("tuning", Study.of_run(gain.after.run, Tolerances()), lang)
        chapter.write(writer, tuning, gain)
        write_style(path, folder, tuning, better)  # last, since the file may be the one that a rerun starts from
        return writer.done()
