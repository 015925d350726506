"""From the arguments of `study`, `price` and `balance` to what they play, and who plays it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analysis.checks.tolerances import Tolerances
from analysis.evaluation.evaluation import Evaluator, Scope
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.reference.referee import Referee
from banquete._players import load_player
from banquete._run import with_public_run
from reports.report import Report, report_standing
from sims.errors import InputError, whole_number
from sims.players.player import Player
from sims.rules.schema import Ruleset
from sims.runs.layout import EXPERIMENTS
from sims.runs.plan import MAX_GAMES, MAX_SEED, player_counts
from sims.runs.workers import Workers

_GAMES_OF_BEATEN = 2000  # enough to look at how it goes wrong


def design_of(
    ruleset: Ruleset,
    players: Sequence[Player],
    seats: int | str | list[int] | None,
    games: int,
    seed: int,
    reference: str | Path | None,
) -> Design:
    """Checks a command's arguments and gives its design, by default at every player count."""
    counts = player_counts(ruleset, seats) or ruleset.player_counts
    games = whole_number("games", games, 1, MAX_GAMES)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    design = Design(ruleset, players, counts, games, seed)
    if reference is None:
        return design
    named = named_reference(reference)
    named.check_fits(ruleset)
    return replace(design, reference=named)


def named_reference(source: str | Path) -> Player:
    strong = load_player(source)
    if strong.style is None or strong.style.uniform or strong.searches:
        raise InputError(f"the reference is a style or a trained player that does not look ahead, not {strong.name!r}")
    return strong


def evaluator_of(reference: str | Path | None, tolerances: Tolerances, folder: Path, workers: Workers) -> Evaluator:
    """Gives an evaluator that stores its games under the command's folder."""
    named = None if reference is None else named_reference(reference)
    return Evaluator(Referee(named, tolerances, workers), RunStore(folder / EXPERIMENTS, workers))


def report_of_beaten(design: Design, evaluator: Evaluator, command: str, folder: Path, lang: str) -> Report:
    """Writes the report of a command that stops because no reference could be shown to play the printed rules."""
    design = replace(design, games=min(design.games, _GAMES_OF_BEATEN))
    study = evaluator.evaluate(design, Scope.PLAY, "Playing").study
    report = report_standing(replace(study, command=command), folder, lang)
    adapted = evaluator.referee.store_adapted([design.ruleset], folder)
    return with_public_run(report, adapted)
