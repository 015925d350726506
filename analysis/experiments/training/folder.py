"""A training on disk: where it stands, and the games that measure its gain on unseen deals."""

import io
import time
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.experiments.comparison import CANDIDATE
from analysis.experiments.subject import with_interval
from analysis.experiments.training.course import Course, Standing, Test
from analysis.experiments.training.network import FloatNetwork
from sims.behaviour import engine_name
from sims.files.models import check_format
from sims.files.output import write_whole
from sims.players.compiled.expert.shape import NETWORKS
from sims.players.player import Player
from sims.players.style import Style
from sims.runs.folder import digest
from sims.runs.plan import Plan, derived_seed
from sims.runs.run import Run
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

_FORMAT = 1
_SAVE_EVERY = 5.0  # seconds


@dataclass(frozen=True)
class Training:
    course: Course
    style: Style
    curve: pd.DataFrame  # by games trained and player count
    folder: Path

    def test(self, games: int, workers: Workers) -> Run:
        """The trained player, as `CANDIDATE`, at each table of the one that it started from."""
        course = self.course
        pupil = Player(CANDIDATE, self.style.name, self.style)
        rival = Player("start", course.start.name, course.start.model_copy(update={"budget": 0}))
        lineups = [[pupil, *[rival] * (count - 1)] for count in course.counts]
        plan = replace(Plan.of_lineups(course.ruleset, lineups, derived_seed(course.seed, 3)), detailed_games=0)
        folder = self.folder / f"gain-{digest(plan.described()['players'])}"
        return play_runs([RunSpec(plan, games * len(course.counts), folder)], workers, "Testing")[0]


def trained(course: Course, folder: Path, workers: Workers) -> Training:
    """It is kept in a folder named after everything that it depends on, so that no other is ever resumed."""
    start = course.start.learned and course.start.learned.digest
    inputs = [course.header.model_dump(), start, course.ruleset.as_data(), course.games, course.seed, course.is_broad]
    folder /= f"{'-'.join(map(str, course.counts))}p-{digest([inputs, engine_name()])}"
    path, saved = folder / "standing.npz", time.monotonic()
    standing = _read(path) or course.begin()

    def save() -> None:
        nonlocal saved
        if standing.rounds == course.all_rounds or time.monotonic() - saved > _SAVE_EVERY:
            _write(path, standing)
            saved = time.monotonic()

    style = Style.of_learned(course.start.name, course.run(standing, workers, save))
    curve = pd.DataFrame(standing.curve, columns=Test._fields)
    return Training(
        course, style, with_interval(curve.assign(games=curve["deals"] * curve["players"]), "share"), folder
    )


def _write(path: Path, standing: Standing) -> None:
    arrays = {"format": _FORMAT, "rounds": standing.rounds, "curve": np.array(standing.curve, float)}
    for name, network in standing.pupil.items():
        own = network.scaling | {"weights": network.weights, "squares": network.squares, "drift": standing.drift[name]}
        arrays |= {f"{name}.{part}": array for part, array in own.items()}
    np.savez(file := io.BytesIO(), **arrays)  # type: ignore[arg-type]
    write_whole(path, file.getvalue())


def _read(path: Path) -> Standing | None:
    """None if there is none, or it is damaged."""
    try:
        with np.load(io.BytesIO(path.read_bytes())) as archive:
            arrays = dict(archive)
        version = int(arrays["format"])
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
        return None
    check_format({"format": version}, str(path), _FORMAT)
    pupil = {}
    for name in NETWORKS:
        scaling = {part: arrays[f"{name}.{part}"] for part in FloatNetwork.blank(name).scaling}
        pupil[name] = FloatNetwork(name, scaling, arrays[f"{name}.weights"], arrays[f"{name}.squares"])
    curve = [
        Test(int(games), int(n), wins, error, int(deals)) for games, n, wins, error, deals in arrays["curve"].tolist()
    ]
    return Standing(pupil, {name: arrays[f"{name}.drift"] for name in NETWORKS}, int(arrays["rounds"]), curve)
