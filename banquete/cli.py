"""The command line: each command calls the function of the same name and prints the result."""

import atexit
import codecs
import gc
import json
import os
import sys
import unicodedata
from pathlib import Path
from typing import Annotated, Any

import typer

import banquete as bq
from sims.interrupts import ctrl_c_was_pressed, remember_ctrl_c

app = typer.Typer(
    help="A Monte Carlo strategy and balance analyzer. Start with: banquete study",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _option(help: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, **more)


_WHERE = {"rich_help_panel": "Where the work is done"}
Rules = Annotated[str, _option("A shipped ruleset (banquete, published) or a TOML file.", "R")]
Set = Annotated[list[str] | None, _option("Change one key of the ruleset; may be repeated.", "KEY=VALUE")]
Pool = Annotated[str | None, _option("Styles, TOML or trained files, or file.py:name, with commas between.", "P,P,…")]
Reference = Annotated[str | None, _option("The strong player behind the verdicts: champion, expert or a file.", "P")]
Seats = Annotated[str | None, _option("Player counts, such as 4 or 2,3,4.", "N,…")]
Games = Annotated[int, _option("How many games to play.")]
Seed = Annotated[int, _option("The same seed gives the same deals.")]
Lang = Annotated[str, _option("en or es.")]
Tolerance = Annotated[list[str] | None, _option("Such as seat=0.03, or a TOML file; may be repeated.", "KEY=VALUE")]
Out = Annotated[str, _option("The folder to write, resume or extend; {id} stands for a digest of the work.", "DIR")]
Jobs = Annotated[int | None, _option("Worker processes; every core by default.", **_WHERE)]
Backend = Annotated[str, _option("local or dask.", **_WHERE)]
Scheduler = Annotated[str | None, _option("A Dask scheduler; without one, a local cluster.", "ADDRESS", **_WHERE)]
AsJson = Annotated[bool, _option("Print JSON.", None, "--json")]


def _print_report(result: Any) -> None:
    print(result, "", *result.other_files, result.pdf, sep="\n")


@app.command()
def study(
    rules: Rules = "banquete",
    games: Games = 60_000,
    seed: Seed = 1,
    depth: Annotated[str, _option("quick, or full for every experiment and the changes to make.")] = "quick",
    playtests: Annotated[Path | None, _option("People's games, for the report to compare with the bots.", "F")] = None,
    reference: Reference = None,
    players: Pool = None,
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    out: Out = "runs/study-{id}",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Play strong and mixed tables at 2, 3 and 4 players, test each card, and write the balance report."""
    _print_report(bq.study(**locals()))


@app.command()
def simulate(
    players: Annotated[
        str, _option("One for each seat: styles, TOML files or file.py:name, each with any (key=value).", "P,P,…")
    ] = "balanced,rusher,gourmet,builder",
    games: Games = 10_000,
    seed: Seed = 1,
    rules: Rules = "banquete",
    set: Set = None,
    out: Out = "runs/simulate-{id}",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Play one line-up, with seats rotated on each deal, and store the games."""
    run = bq.simulate(**locals())
    from analysis.checks.evidence import Evidence
    from analysis.measures.strategies import player_win_share
    from reports.findings import Findings, told
    from reports.wording import Words
    from sims.files.values import shell_line

    shares = Findings(told(each, Words()) for each in Evidence(run).figures(player_win_share).estimates())
    print(shares, f"For more: banquete report {shell_line(run.path)}", "", run.path, sep="\n")


@app.command()
def report(
    run: Annotated[Path, typer.Argument(metavar="DIR")],
    lang: Lang = "en",
    tolerance: Tolerance = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Write the PDF and findings.json of a stored run."""
    _print_report(bq.report(**locals()))


@app.command()
def replay(
    source: Annotated[Path, typer.Argument(metavar="DIR | RECORD.json")],
    game: Annotated[int | None, _option("Which game of the run, from 0.")] = None,
    record: Annotated[Path | None, _option("Write the game as a record.", "F")] = None,
    html: Annotated[Path | None, _option("Write a page that steps through the game.", "F")] = None,
    as_json: AsJson = False,
    lang: Lang = "en",
) -> None:
    """Tell a logged game or check a record, move by move."""
    played = bq.replay(source, game, record=record, html=html, lang=lang)
    if as_json:
        print(json.dumps({"legal": played.legal, "result": played.result}))
    else:
        print("\n".join(str(file) for file in (record, html) if file) or played)


@app.command()
def advise(
    record: Annotated[Path, typer.Argument(metavar="RECORD.json | POSITION.json")],
    rollouts: Annotated[int, _option("Deals of the hidden cards for each of the best moves.")] = 1000,
    seed: Seed = 1,
    picture: Annotated[Path | None, _option("Write the board as .png, .svg or .pdf.", "F")] = None,
    as_json: AsJson = False,
    lang: Lang = "en",
) -> None:
    """Rank the moves and plan the turn in an unfinished game, or list a finished one's worst."""
    advice = bq.advise(record, rollouts=rollouts, seed=seed, picture=picture, lang=lang)
    tables = {"moves": advice.table.to_dict("records"), "plan": advice.plan.to_dict("records")}
    print(json.dumps({"format": 1} | tables) if as_json else advice)


@app.command()
def play(
    rules: Rules = "banquete",
    players: Annotated[
        str | None, _option("A number, or one for each seat, such as you,expert,champion.", "P,P,…")
    ] = None,
    set: Set = None,
    lang: Lang = "en",
    port: Annotated[int | None, _option("8765 by default, or any free one if that is taken.")] = None,
    out: Annotated[Path, _option("The folder of saved games.", "DIR")] = Path("runs/games"),
    browser: Annotated[bool, _option("Open the table in the browser.")] = True,
) -> None:
    """Play against the bots in a browser, or set up a real game's position and get advice."""
    bq.play(**locals())


@app.command()
def playtests(
    source: Annotated[Path, typer.Argument(metavar="SHEET | FOLDER")],
    rules: Rules = "banquete",
    seed: Seed = 1,
    set: Set = None,
    lang: Lang = "en",
    out: Out = "runs/playtests-{id}",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Compare people's games, from a sheet of results or a folder of records, with those of the bots."""
    _print_report(bq.playtests(**locals()))


@app.command()
def tournament(
    players: Pool = None,
    games: Games = 20_000,
    seed: Seed = 1,
    rules: Rules = "banquete",
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    out: Out = "runs/tournament-{id}",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Rate players over balanced line-ups: ratings, cycles and the meta-game."""
    _print_report(bq.tournament(**locals()))


@app.command()
def tune(
    style: Annotated[str, typer.Argument(help="The style to start from.")] = "balanced",
    out: Annotated[Path, _option("The style file to write.", "F")] = Path("tuned.toml"),
    rules: Rules = "banquete",
    seats: Annotated[int | None, _option("The player count; the largest by default.")] = None,
    against: Annotated[
        str | None, _option("Fixed opponents, in place of the styles and its own best.", "P,P,…")
    ] = None,
    games: Games = 200_000,
    seed: Seed = 1,
    set: Set = None,
    lang: Lang = "en",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Improve a style's weights, and measure the gain on unseen deals."""
    print(bq.tune(**locals()), "", out, sep="\n")


@app.command()
def train(
    player: Annotated[
        str, typer.Argument(help="A trained player to go on from, or a style to start afresh.")
    ] = "expert",
    out: Annotated[Path, _option("The player's file to write.", "F")] = Path("trained.npz"),
    rules: Rules = "banquete",
    seats: Annotated[str | None, _option("Player counts, such as 4 or 2,3,4; the largest by default.", "N,…")] = None,
    games: Annotated[int, _option("Games to play against itself.")] = 60_000,
    broad: Annotated[bool, _option("Also practise on variants that are made up at random.", None, "--broad")] = False,
    seed: Seed = 1,
    set: Set = None,
    lang: Lang = "en",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Teach a player by self-play, and measure the gain on unseen deals."""
    print(bq.train(**locals()), "", out, sep="\n")


@app.command()
def compare(
    before: Annotated[str, typer.Argument(help="A ruleset or a player.")] = "banquete",
    after: Annotated[str | None, typer.Argument(help="Another; or use --set.")] = None,
    players: Pool = None,
    games: Annotated[int | None, _option("For each arm: 20,000, or with --precision at most 2,000,000.")] = None,
    precision: Annotated[float | None, _option("Play until shares are known this closely, such as 0.01.")] = None,
    other_deals: Annotated[bool, _option("Give the second arm deals of its own.", None, "--other-deals")] = False,
    seed: Seed = 1,
    rules: Annotated[str | None, _option("The ruleset, when comparing players.", "R")] = None,
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    out: Out = "runs/compare-{id}",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Play two rulesets, or two players, on the same deals, and say what moved."""
    _print_report(bq.compare(**locals()))


@app.command()
def sweep(
    keys: Annotated[list[str], typer.Argument(help="One or two of KEY=5..9, KEY=0..20:5 or KEY=a,b,c.")],
    players: Pool = None,
    games: Games = 10_000,
    seed: Seed = 1,
    rules: Rules = "banquete",
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    out: Out = "runs/sweep-{id}",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Try a range of values for one key, or a grid of two."""
    _print_report(bq.sweep(**locals()))


@app.command()
def balance(
    rules: Rules = "banquete",
    targets: Annotated[
        list[str] | None, _option("A TOML file of targets and locks, or KEY=VALUE.", "F", "--targets", "--tolerance")
    ] = None,
    changes: Annotated[int, _option("The most keys to change.")] = 3,
    reference: Reference = None,
    games: Annotated[int, _option("Games in each trial.")] = 18_000,
    seed: Seed = 1,
    players: Pool = None,
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    out: Out = "runs/balance-{id}",
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> None:
    """Search for the fewest, smallest changes that meet the targets."""
    _print_report(bq.balance(**locals()))


@app.command()
def rules(
    source: Annotated[str, typer.Argument(metavar="[R]")] = "banquete",
    set: Set = None,
    new: Annotated[Path | None, _option("Write it to a commented file to start a variant from.", "F")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a ruleset and print it resolved."""
    from sims.rules.writing import as_toml

    data = bq.rules(source, set=set, new=new).as_data()
    print(new or (json.dumps(data, indent=1) if as_json else as_toml(data).rstrip()))


@app.command()
def players() -> None:
    """List the shipped players."""
    for name, summary in bq.players().items():
        print(f"{name:<11} {summary}")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    format: Annotated[str, _option("csv or xlsx.")] = "csv",
    out: Annotated[Path | None, _option("The folder to write; DIR/export by default.", "DIR")] = None,
) -> None:
    """Write a folder's tables and findings for a spreadsheet."""
    print(*bq.export(**locals()), sep="\n")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"Banquete {bq.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, _option("Print the version.", None, "--version", callback=_print_version)] = False,
) -> None:
    pass


def _nearest_letter(error: Any) -> tuple[bytes, int]:
    """For output in an encoding that lacks a letter. A minus sign above all must survive."""
    letter, alike = error.object[error.start], dict(zip("−–—×≈“”«»‘’→…", [*"---x~", *'""""', *"''", "->", "..."]))
    if "\udc80" <= letter <= "\udcff":  # a byte of a file's name
        return os.fsencode(letter), error.start + 1
    nearest = alike.get(letter) or unicodedata.normalize("NFKD", letter)
    return nearest.encode("ascii", "ignore") or b"?", error.start + 1


def main() -> None:
    gc.set_threshold(100_000)  # the usual sweeps for garbage slow the loading of the libraries
    # No work here gains from threaded linear algebra, and its idle threads spin on cores that games need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # a last scan of our libraries' objects would take a quarter of a short command
    codecs.register_error("nearest", _nearest_letter)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="nearest")  # type: ignore[union-attr]
    remember_ctrl_c()
    try:
        app()
    except BaseException as error:
        code = error.code if isinstance(error, SystemExit) else None
        if code == 130 or (ctrl_c_was_pressed() and code != 0):
            print("\nStopped. The games so far are kept: run the same command again to finish.", file=sys.stderr)
            sys.exit(130)
        if not isinstance(error, bq.BanqueteError):
            raise
        print(f"banquete: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, bq.InputError) else 1)
