"""Every command as a function. Each imports what it needs when called, so that `import banquete` is instant.

Shared arguments: `rules` is a shipped name, a path or a dict; `set` maps dotted keys to new values; `tolerance`
is a dict or a TOML file; `out` is a folder, or None for a temporary one; `jobs=None` uses every core.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.checks.tolerances import TolerancesSource
    from banquete._jobs.job import Job
    from banquete._players import PlayerSource, PlayerSources
    from banquete._run import Run
    from reports.chapter import Chapter
    from reports.one_game.advice import Advice
    from reports.one_game.replay import Replay
    from reports.report import Report
    from sims.records.record import RecordSource
    from sims.rules.keys import Settings
    from sims.rules.loading import RulesSource
    from sims.rules.schema import Ruleset
    from sims.runs.workers import Workers

    Folder = str | Path | None
    Seats = int | str | list[int] | None


def simulate(
    players: PlayerSources,
    games: int = 10_000,
    *,
    seed: int = 1,
    rules: RulesSource = "banquete",
    set: Settings = None,
    out: Folder = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Run:
    """Plays one line-up of players, with seats rotated on each deal. The same `out` resumes or extends."""
    from banquete._jobs.simulate import simulate

    return simulate(players, games, _workers(locals()), seed=seed, rules=rules, settings=set, out=out)


def load(folder: str | Path) -> Run:
    """Opens a stored run. Its tables are DataFrames: `run.games`, `run.seats`, `run.objectives`…"""
    from banquete._run import Run

    return Run(folder)


def study(
    *,
    rules: RulesSource = "banquete",
    games: int = 60_000,
    seed: int = 1,
    depth: str = "quick",
    playtests: str | Path | None = None,
    reference: str | Path | None = None,
    players: PlayerSources | None = None,
    seats: Seats = None,
    set: Settings = None,
    lang: str = "en",
    tolerance: TolerancesSource = None,
    out: Folder = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Report:
    """Plays strong and mixed tables, tests each card, and writes the report. `depth="full"` also proposes changes."""
    from banquete._jobs.study import study

    return study(_job(locals()), depth, reference, playtests)


def report(
    run: Run | str | Path,
    *,
    lang: str = "en",
    tolerance: TolerancesSource = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Report:
    """Writes `report.pdf` and `findings.json` in a run's folder, from its stored games alone."""
    from banquete._jobs import head_start

    with _workers(locals()) as workers:
        head_start.before_a_report(workers, run)
        from banquete._jobs.one_run import report
        from reports.audience import Audience

        return report(run, Audience.of(lang, tolerance), workers)


def tournament(
    players: PlayerSources | None = None,
    games: int = 20_000,
    *,
    seed: int = 1,
    rules: RulesSource = "banquete",
    seats: Seats = None,
    set: Settings = None,
    lang: str = "en",
    tolerance: TolerancesSource = None,
    out: Folder = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Report:
    """Rates any set of players over balanced line-ups and seats."""
    from banquete._jobs.one_run import tournament

    return tournament(_job(locals()))


def compare(
    before: RulesSource | PlayerSource = "banquete",
    after: RulesSource | PlayerSource | None = None,
    *,
    players: PlayerSources | None = None,
    games: int | None = None,
    precision: float | None = None,
    other_deals: bool = False,
    seed: int = 1,
    rules: RulesSource | None = None,
    seats: Seats = None,
    set: Settings = None,
    lang: str = "en",
    tolerance: TolerancesSource = None,
    out: Folder = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Report:
    """Plays two rulesets, or two players, on the same deals. `set` changes the second ruleset.

    Each arm plays `games` (20,000); with `precision`, until the shares are that sharp or `games` (2,000,000) run out.
    """
    from banquete._jobs.compare import compare

    most = games if games is not None else 2_000_000 if precision else 20_000
    return compare(_job(locals(), games=most), before, after, precision, other_deals)


def sweep(
    keys: str | list[str] | dict[str, Any],
    *,
    players: PlayerSources | None = None,
    games: int = 10_000,
    seed: int = 1,
    rules: RulesSource = "banquete",
    seats: Seats = None,
    set: Settings = None,
    lang: str = "en",
    out: Folder = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Report:
    """Plays `games` at each value of one key, as in `"rules.hand_limit=5..9"`, or over a grid of two."""
    from banquete._jobs.compare import sweep

    return sweep(_job(locals()), keys)


def balance(
    *,
    rules: RulesSource = "banquete",
    targets: TolerancesSource = None,
    changes: int = 3,
    reference: str | Path | None = None,
    games: int = 18_000,
    seed: int = 1,
    players: PlayerSources | None = None,
    seats: Seats = None,
    set: Settings = None,
    lang: str = "en",
    out: Folder = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Report:
    """Searches for a few small changes that meet the targets, and writes them to `balanced.toml` in `out`."""
    from banquete._jobs.study import balance

    return balance(_job(locals(), tolerance=targets), changes, reference)


def tune(
    style: str | Path = "balanced",
    *,
    out: str | Path = "tuned.toml",
    rules: RulesSource = "banquete",
    seats: int | None = None,
    against: PlayerSources | None = None,
    games: int = 200_000,
    seed: int = 1,
    set: Settings = None,
    lang: str = "en",
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Chapter:
    """Improves a style and writes it to the file `out`. Without `against`, the opponents include its own best."""
    from banquete._jobs.tune import tune

    return tune(_job(locals(), players=against), style)


def train(
    player: str | Path = "expert",
    *,
    out: str | Path = "trained.npz",
    rules: RulesSource = "banquete",
    seats: Seats = None,
    games: int = 60_000,
    broad: bool = False,
    seed: int = 1,
    set: Settings = None,
    lang: str = "en",
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Chapter:
    """Teaches a player by self-play and writes it to the file `out`. With `broad`, it practises on variants too."""
    from banquete._jobs.train import train

    return train(_job(locals(), players=None), player, broad)


def replay(
    source: Run | RecordSource,
    game: int | None = None,
    *,
    record: str | Path | None = None,
    html: str | Path | None = None,
    lang: str = "en",
) -> Replay:
    """A record, or one game of a run, played again. `record` and `html` are files to write."""
    from analysis.experiments.swings import moments_of
    from reports.one_game.replay import Replay
    from reports.one_game.replay_page import replay_page
    from sims.files.output import json_text, write_keeping_the_old, write_whole
    from sims.files.values import user_path

    played = Replay.of(source, game, lang)
    if record:
        write_keeping_the_old(user_path(record), json_text(played.record))
    if html:
        write_whole(user_path(html), replay_page(played, moments_of(played.reader), lang))
    return played


def advise(
    record: RecordSource, *, rollouts: int = 1000, seed: int = 1, picture: str | Path | None = None, lang: str = "en"
) -> Advice:
    """Ranks the moves in a record or a position, and plans the turn; or lists a finished game's worst moves."""
    from banquete._jobs.advise import advise

    return advise(record, rollouts, seed, picture, lang)


def play(
    *,
    rules: RulesSource = "banquete",
    players: int | PlayerSources | None = None,
    set: Settings = None,
    lang: str = "en",
    port: int | None = None,
    out: str | Path = "runs/games",
    browser: bool = True,
) -> None:
    """Serves a table to this machine's browser, until Ctrl-C. Among `players`, `you` is a person."""
    from banquete._jobs.play import play
    from sims.rules.loading import load_ruleset

    play(load_ruleset(rules, set), players, lang, port, out, browser)


def playtests(
    source: str | Path,
    *,
    rules: RulesSource = "banquete",
    seed: int = 1,
    set: Settings = None,
    lang: str = "en",
    out: Folder = None,
    jobs: int | None = None,
    backend: str = "local",
    scheduler: str | None = None,
) -> Report:
    """Compares people's games, from a sheet of results or a folder of records, with those of the bots."""
    from banquete._jobs.playtests import playtests

    return playtests(_job(locals(), players=None, seats=None, games=300), source)


def rules(source: RulesSource = "banquete", *, set: Settings = None, new: str | Path | None = None) -> Ruleset:
    """Checks a ruleset and resolves it. `new` is a file to write it to, with comments, as a start for a variant."""
    from sims.files.values import user_path
    from sims.rules.loading import load_ruleset
    from sims.rules.writing import write_starter

    ruleset = load_ruleset(source, set)
    if new is not None:
        write_starter(ruleset, user_path(new))
    return ruleset


def players() -> dict[str, str]:
    """The shipped players, each with what it does."""
    from sims.players.style import SHIPPED, summary

    return {name: summary(name) for name in SHIPPED}


def export(folder: Run | str | Path, *, format: str = "csv", out: Folder = None) -> list[Path]:
    """Writes a folder's tables and findings as `csv` or `xlsx`, by default to its subfolder `export`."""
    from reports import spreadsheets
    from reports.progress import progress_display
    from sims.files.values import user_path

    source = user_path(getattr(folder, "path", folder))
    return spreadsheets.export(source, format, user_path(out) if out else None, progress_display())


def batch(function: Any) -> Any:
    """Marks a player that chooses for many games in one call: `(views, moves) -> choices`, all lists."""
    function.chooses_in_batches = True
    return function


def _workers(arguments: dict[str, Any]) -> Workers:
    from reports.progress import progress_display
    from sims.runs.workers import Workers

    return Workers(arguments["jobs"], arguments["backend"], arguments["scheduler"], progress_display())


def _job(arguments: dict[str, Any], **renamed: Any) -> Job:
    """From a command's own arguments, and any that it knows by another name."""
    from banquete._jobs.job import Job
    from reports.audience import Audience

    given = arguments | renamed
    shared = {name: given[name] for name in ("rules", "players", "seats", "games", "seed", "out")}
    audience = Audience.of(given["lang"], given.get("tolerance"))
    return Job(**shared, settings=given["set"], workers=_workers(given), audience=audience)
