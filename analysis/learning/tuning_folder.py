"""A tuning on disk: its generations, and the games that measure its gain on unseen deals."""

import json
from dataclasses import replace
from pathlib import Path

from analysis.experiments.comparison import CANDIDATE, Comparison
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.learning.tuning import Generation, Tuning
from analysis.measures.strategies import player_win_share
from sims.behaviour import FIRST_ENGINE
from sims.files.models import check_format
from sims.files.output import write_whole
from sims.players.player import Player
from sims.players.style import Style
from sims.players.weights import Case
from sims.runs.folder import digest
from sims.runs.plan import Plan, derived_seed
from sims.runs.workers import Workers

_FORMAT = 2


def job_folder(tuning: Tuning, folder: Path) -> Path:
    """Returns a folder named after all that the search depends on, so that no other search is ever resumed."""
    inputs: list[object] = [
        tuning.start.weights_for(tuning.ruleset, tuning.seats),
        tuning.ruleset.as_data(),
        tuning.pool_grows,
    ]
    inputs += list(tuning.pinned)
    if tuning.start.learned:
        inputs.append(tuning.start.learned.digest)
    opponents = [player.described() for player in tuning.opponents]
    name = digest([inputs, opponents, tuning.games, tuning.seed, tuning.first_step, FIRST_ENGINE])
    return folder / f"{tuning.seats}p-{name}"


def tuned(tuning: Tuning, folder: Path, workers: Workers) -> Style:
    """Runs a tuning, going on from any generations that are stored in its folder, and returns the tuned style."""
    path = job_folder(tuning, folder) / "generations.json"
    try:
        stored = json.loads(path.read_bytes())
        fitness = stored["fitness"]
    except (OSError, ValueError, KeyError, TypeError):
        stored = {}
        fitness = []
    check_format(stored, str(path), _FORMAT)
    stored_points = stored.get("points", [None] * len(fitness))
    history = [Generation(*generation) for generation in zip(stored_points, fitness)]

    def save() -> None:
        points, fitness = zip(*history)
        write_whole(path, json.dumps({"format": _FORMAT, "points": points, "fitness": fitness}))

    style = tuning.run(workers, history, save)
    if stored.get("format", _FORMAT) != _FORMAT:
        save()
    return style


def measure_gain(tuning: Tuning, style: Style, games: int, folder: Path, workers: Workers) -> Comparison:
    """Compares the starting style with the tuned one, each against tables of one opponent at a time."""
    store = RunStore(job_folder(tuning, folder), workers)
    runs = []
    for tested in (tuning.start, style):
        candidate = Player(CANDIDATE, tested.name, tested.model_copy(update={"budget": 0}))
        lineups = [[candidate, *[opponent] * (tuning.seats - 1)] for opponent in tuning.opponents]
        plan = Plan.of_lineups(tuning.ruleset, lineups, derived_seed(tuning.seed, 3))
        runs.append(store.play_one("gain", replace(plan, results_only=True), games, "Testing"))
    return Comparison(runs[0], runs[1])


def retuned(player: Player, design: Design, store: RunStore, pinned: tuple[str, ...] = ()) -> Style:
    """Adapts a good player to tables of the reference. Where a short search does not beat it, it stays as it was."""
    assert player.style
    ruleset = design.ruleset
    games = design.games
    cases = []
    folder = store.folder / "tuning"
    workers = store.workers
    for seats in design.counts:
        tuning = Tuning(
            player.style,
            ruleset,
            seats,
            [design.reference],
            pool_grows=False,
            games=games,
            seed=design.seed,
            first_step=0.5,
            pinned=pinned,
        )
        style = tuned(tuning, folder, workers)
        table = measure_gain(tuning, style, games // 10 + seats, folder, workers).changes([player_win_share])
        better = table[player_win_share].query("player == @CANDIDATE")["estimate"].sum() > 0
        weights = (style if better else player.style).weights_for(ruleset, seats)
        cases.append(Case(players=seats, build_for=ruleset.rules.build_for, weights=weights))
    return player.style.model_copy(update={"when": tuple(cases)})
