"""A training on disk: where it stands, and the games that measure its gain on unseen deals."""

import io
import time
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.experiments.comparison import CANDIDATE
from analysis.experiments.store import RunStore
from analysis.learning.network import FloatNetwork, widened_weights
from analysis.learning.training import Checkpoint, Test, TrainingPlan
from analysis.measures.measured_run import MeasuredRun
from analysis.stats.intervals import with_interval
from sims.behaviour import FIRST_ENGINE
from sims.files.models import check_format
from sims.files.output import keep_a_copy, write_whole
from sims.players.compiled.expert.shape import FORMAT, NETWORKS, widened
from sims.players.learned import NOTES, Learned, read_learned
from sims.players.player import Player
from sims.players.style import Style
from sims.runs.folder import digest
from sims.runs.plan import Plan, derived_seed
from sims.runs.workers import Workers

_SAVE_EVERY = 5.0  # seconds


@dataclass(frozen=True)
class Training:
    plan: TrainingPlan
    style: Style
    curve: pd.DataFrame  # by games trained and player count
    folder: Path

    def test(self, games: int, workers: Workers) -> MeasuredRun:
        """The trained player, as `CANDIDATE`, at each table of the one that it started from."""
        start = self.plan.start
        counts = self.plan.counts
        learner = Player(CANDIDATE, self.style.name, self.style)
        rival = Player("start", start.name, start.model_copy(update={"budget": 0}))
        lineups = [[learner, *[rival] * (count - 1)] for count in counts]
        contest = Plan.of_lineups(self.plan.ruleset, lineups, derived_seed(self.plan.seed, 3))
        store = RunStore(self.folder, workers)
        return store.play_one("gain", replace(contest, results_only=True), games * len(counts), "Testing")


def trained(plan: TrainingPlan, folder: Path, workers: Workers) -> Training:
    """Runs a training, or resumes it.

    It is kept in a folder named after everything that it depends on, so that no other is ever resumed.
    """
    start = plan.start.learned and plan.start.learned.digest
    header = plan.header.model_dump(exclude=NOTES) | {"format": 1}
    inputs = [header, start, plan.ruleset.as_data(), plan.games, plan.seed, plan.is_broad]
    folder /= f"{'-'.join(map(str, plan.counts))}p-{digest([inputs, FIRST_ENGINE])}"
    path = folder / "standing.npz"
    saved = time.monotonic()
    checkpoint = _read(path) or plan.begin()

    def save() -> None:
        nonlocal saved
        if checkpoint.rounds == plan.all_rounds or time.monotonic() - saved > _SAVE_EVERY:
            _write(path, checkpoint)
            saved = time.monotonic()

    style = Style.of_learned(plan.start.name, plan.run(checkpoint, workers, save))
    curve = pd.DataFrame(checkpoint.curve, columns=Test._fields)
    return Training(plan, style, with_interval(curve.assign(games=curve["deals"] * curve["players"]), "share"), folder)


def add_to_file(path: Path, learned: Learned) -> None:
    """Adds a trained player to a file, which keeps its other kinds of game. If one is replaced, a copy is kept."""
    if path.exists():
        old = read_learned(path)
        cases = len(old.header.when) + len(learned.header.when)
        learned = old.with_cases(learned)
        if learned != old and len(learned.header.when) < cases:
            keep_a_copy(path)
    write_whole(path, learned.as_bytes())


def _write(path: Path, checkpoint: Checkpoint) -> None:
    arrays = {"format": FORMAT, "rounds": checkpoint.rounds, "curve": np.array(checkpoint.curve, float)}
    for name, network in checkpoint.learner.items():
        parts = network.scaling | {
            "weights": network.weights,
            "squares": network.squares,
            "drift": checkpoint.drift[name],
        }
        arrays |= {f"{name}.{part}": array for part, array in parts.items()}
    file = io.BytesIO()
    np.savez(file, **arrays)  # type: ignore[arg-type]
    write_whole(path, file.getvalue())


def _read(path: Path) -> Checkpoint | None:
    """Returns the stored checkpoint, or None if it is missing or damaged."""
    try:
        with np.load(io.BytesIO(path.read_bytes())) as archive:
            arrays = dict(archive)
        version = int(arrays["format"])
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
        return None
    check_format({"format": version}, str(path), FORMAT)
    learner = {}
    drift = {}
    for name in NETWORKS:
        parts = FloatNetwork.blank(name).scaling
        scaling = {part: widened(f"{name}.{part}", arrays[f"{name}.{part}"]) for part in parts}
        weights = widened_weights(name, arrays[f"{name}.weights"], version)
        squares = widened_weights(name, arrays[f"{name}.squares"], version)
        drift[name] = widened_weights(name, arrays[f"{name}.drift"], version)
        learner[name] = FloatNetwork(name, scaling, weights, squares)

    curve = []
    for games, players, wins, error, deals in arrays["curve"].tolist():
        curve.append(Test(int(games), int(players), wins, error, int(deals)))
    return Checkpoint(learner, drift, int(arrays["rounds"]), curve)
