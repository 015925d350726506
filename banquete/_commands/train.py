"""`banquete train`"""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import Backend, Counts, Jobs, Lang, Number, Rules, Scheduler, Seed, Set, UserPath
from sims.errors import InputError, quoted, whole_number

if TYPE_CHECKING:
    from reports.chapter import Chapter


def train(
    player: UserPath = "expert",
    *,
    out: Annotated[UserPath, Parameter(metavar="FILE")] = "trained.npz",
    rules: Rules = "banquete",
    seats: Annotated[Counts | None, Parameter(metavar="N,…")] = None,
    games: Number = 60_000,
    broad: bool = False,
    seed: Seed = 1,
    set: Set = None,
    lang: Lang = "en",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Chapter":
    """Teach a player by self-play, write it to a file, and measure the gain on unseen deals.

    Args:
        player: A trained player to go on from, or a style to start afresh.
        out: The player's file to write.
        seats: Player counts, such as 4 or 2,3,4; the largest by default.
        games: How many games it plays against itself.
        broad: Also practise on variants that are made up at random.
    """
    from analysis.checks.tolerances import Tolerances
    from analysis.experiments.study import Study
    from analysis.learning.training import TrainingPlan
    from analysis.learning.training_folder import add_to_file, trained
    from banquete._commands.workers import workers_for
    from banquete._players import load_player
    from reports.chapters import training as chapter
    from reports.wording import Words
    from reports.writing.writer import ChapterWriter
    from sims.files.values import user_path
    from sims.players.learned import SUFFIX, read_learned
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import held_for_command
    from sims.runs.plan import MAX_GAMES, MAX_SEED, counts_or_largest

    ruleset = load_ruleset(rules, set)
    lang = Words(lang).lang
    start = load_player(player).style
    path = user_path(out)
    games = whole_number("games", games, 1, MAX_GAMES)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    if start is None or start.uniform:
        raise InputError(f"train builds on a style's weights, and {quoted(player)} uses none")
    if start.without:
        raise InputError(f"train a player with all its cards, and then play the result as {path.name}(without=…)")
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"{path}: train writes a trained player, so its name must end in {SUFFIX}")
    if path.exists():
        read_learned(path)  # any other file is refused now, and not after the training

    plan = TrainingPlan(start, ruleset, counts_or_largest(ruleset, seats), games, seed, bool(broad))
    folder = path.parent / f"{path.stem[:200]}.training"

    with workers_for(jobs, backend, scheduler) as workers, held_for_command(folder, {"command": "train"}):
        training = trained(plan, folder, workers)
        test_games = min(max(games // 10, 400), 12_000)
        test = training.test(test_games, workers)
        writer = ChapterWriter("training", Study.of_run(test.run, Tolerances()), lang)
        chapter.write(writer, training)
        assert training.style.learned
        add_to_file(path, training.style.learned)  # last, since the file may be the one that a rerun starts from
        return writer.done()
