"""A tuning on disk: its generations, the games that measure its gain on unseen deals, and the style's file."""

import json
from pathlib import Path

import tomli_w

from analysis.experiments.comparison import CANDIDATE, Comparison, play_arms
from analysis.experiments.experiment import Design
from analysis.experiments.tuning import Tuning
from analysis.measures.strategies import player_win_share
from sims.behaviour import engine_name
from sims.errors import InputError
from sims.files.output import write_json, write_whole
from sims.files.text import read_text
from sims.players.player import Player
from sims.players.style import Case, Style, load_style
from sims.runs.folder import digest
from sims.runs.plan import Plan, derived_seed
from sims.runs.workers import Workers

_HEADER = "# Weights found by `banquete tune`, for each ruleset and player count that it was given.\n"


def job_folder(tuning: Tuning, folder: Path) -> Path:
    """Named after everything that the search depends on, so that no other search is ever resumed."""
    inputs: list[object] = [
        tuning.start.weights_for(tuning.ruleset, tuning.seats),
        tuning.ruleset.as_data(),
        tuning.pool_grows,
    ]
    inputs += list(tuning.pinned)
    opponents = [player.described() for player in tuning.opponents]
    name = digest([inputs, opponents, tuning.games, tuning.seed, tuning.first_step, engine_name()])
    return folder / f"{tuning.seats}p-{name}"


def tuned(tuning: Tuning, folder: Path, workers: Workers) -> Style:
    path = job_folder(tuning, folder) / "generations.json"
    try:
        history = json.loads(path.read_bytes())["fitness"]
    except (OSError, ValueError, KeyError):
        history = []
    return tuning.run(workers, history, lambda: write_json(path, {"format": 1, "fitness": history}))


def measure_gain(tuning: Tuning, style: Style, games: int, folder: Path, workers: Workers) -> Comparison:
    """The starting style, then the tuned one, each against tables of one opponent at a time."""
    plans = []
    for each in (tuning.start, style):
        candidate = Player(CANDIDATE, each.name, each.model_copy(update={"budget": 0}))
        lineups = [[candidate, *[opponent] * (tuning.seats - 1)] for opponent in tuning.opponents]
        plans.append(Plan.of_lineups(tuning.ruleset, lineups, derived_seed(tuning.seed, 3)))
    return play_arms(plans, games, None, job_folder(tuning, folder), workers)


def retuned(player: Player, design: Design, folder: Path, workers: Workers, pinned: tuple[str, ...] = ()) -> Style:
    """A good player, adapted to a table of the reference. Where a short search does not beat it, it stays as it was."""
    assert player.style
    ruleset, games, cases = design.ruleset, design.games, []
    for seats in design.counts:
        tuning = Tuning(player.style, ruleset, seats, [design.reference], False, games, design.seed, 0.5, pinned)
        style = tuned(tuning, folder, workers)
        table = measure_gain(tuning, style, games // 10 + seats, folder, workers).changes([player_win_share])
        better = table[player_win_share].query("player == @CANDIDATE")["estimate"].sum() > 0
        weights = (style if better else player.style).weights_for(ruleset, seats)
        cases.append(Case(players=seats, build_for=ruleset.rules.build_for, weights=weights))
    return player.style.model_copy(update={"when": tuple(cases)})


def check_style_path(path: Path) -> None:
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: tune writes a style file, so its name must end in .toml")
    if path.exists() and not read_text(path).startswith(_HEADER):
        raise InputError(f"{path} was not written by tune, so it is left alone; choose another name")


def write_style(path: Path, tuning: Tuning, style: Style) -> None:
    """Adds this kind of game to a tuned style, or replaces it there."""
    case = Case(players=tuning.seats, build_for=tuning.ruleset.rules.build_for, weights=style.weights)
    cases = {(each.build_for, each.players): each for each in (*(load_style(path).when if path.exists() else ()), case)}
    data = {"format": 1, "temperature": style.temperature, "when": [cases[key].model_dump() for key in sorted(cases)]}
    write_whole(path, _HEADER + tomli_w.dumps(data))
