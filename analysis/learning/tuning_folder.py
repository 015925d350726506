"""A tuning on disk: its generations, and the games that measure its gain on unseen deals."""

import json
from dataclasses import replace
from pathlib import Path

from analysis.experiments.comparison import CANDIDATE, Comparison
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.learning.tuning import Generation, StyleTuning, Tuning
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
    opponents = [player.described() for player in tuning.opponents]
    name = digest([tuning.described(), opponents, tuning.games, tuning.seed, tuning.first_step, FIRST_ENGINE])
    return folder / f"{tuning.seats}p-{name}"


def tuned(tuning: Tuning, folder: Path, workers: Workers) -> Player:
    """Runs a tuning, going on from any generations that are stored in its folder, and returns the tuned player."""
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

    player = tuning.run(workers, history, save)
    if stored.get("format", _FORMAT) != _FORMAT:
        save()
    return player


def measure_gain(tuning: Tuning, better: Player, games: int, folder: Path, workers: Workers) -> Comparison:
    """Compares the starting player with the tuned one, each against tables of one opponent at a time."""
    store = RunStore(job_folder(tuning, folder), workers)
    runs = []
    for tested in (tuning.start, better):
        style = tested.style and tested.style.model_copy(update={"budget": 0})
        candidate = Player(CANDIDATE, (tested.style or tested).name, style, tested.code)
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
        tuning = StyleTuning(
            player,
            ruleset,
            seats,
            [design.reference],
            pool_grows=False,
            games=games,
            seed=design.seed,
            first_step=0.5,
            pinned=pinned,
        )
        found = tuned(tuning, folder, workers)
        assert found.style
        table = measure_gain(tuning, found, games // 10 + seats, folder, workers).changes([player_win_share])
        is_better = table[player_win_share].query("player == @CANDIDATE")["estimate"].sum() > 0
        weights = (found.style if is_better else player.style).weights_for(ruleset, seats)
        cases.append(Case(players=seats, build_for=ruleset.rules.build_for, weights=weights))
    return player.style.model_copy(update={"when": tuple(cases)})
