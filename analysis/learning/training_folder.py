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
    """It is kept in a folder named after everything that it depends on, so that no other is ever resumed."""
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
    """The file keeps its other kinds of game. If it had one of these, the old file is kept beside it."""
    if path.exists():
        old = read_learned(path)
        learned, cases = old.with_cases(learned), len(old.header.when) + len(learned.header.when)
        if learned != old and len(learned.header.when) < cases:
            keep_a_copy(path)
    write_whole(path, learned.as_bytes())


def _write(path: Path, checkpoint: Checkpoint) -> None:
    arrays = {"format": FORMAT, "rounds": checkpoint.rounds, "curve": np.array(checkpoint.curve, float)}
    for name, network in checkpoint.learner.items():
        own = network.scaling | {
            "weights": network.weights,
            "squares": network.squares,
            "drift": checkpoint.drift[name],
        }
        arrays |= {f"{name}.{part}": array for part, array in own.items()}
    np.savez(file := io.BytesIO(), **arrays)  # type: ignore[arg-type]
    write_whole(path, file.getvalue())


def _read(path: Path) -> Checkpoint | None:
    """None if there is none, or it is damaged."""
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
        weights, squares, drift[name] = (
            widened_weights(name, arrays[f"{name}.{part}"], version) for part in ("weights", "squares", "drift")
        )
        learner[name] = FloatNetwork(name, scaling, weights, squares)
    curve = [
        Test(int(games), int(n), wins, error, int(deals)) for games, n, wins, error, deals in arrays["curve"].tolist()
    ]
    return Checkpoint(learner, drift, int(arrays["rounds"]), curve)
