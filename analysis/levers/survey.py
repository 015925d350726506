"""One designed experiment at one table size: every game tests every lever, since each is moved at random."""

from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from analysis.checks.estimates import Play
from analysis.checks.tolerances import Tolerances
from analysis.evaluation.audience import id_prefix, measures_at, plan_at
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.levers.moves import Move, felt_at
from analysis.levers.pooled import PooledLogs, play_trials
from analysis.measures.endings import MOVE_SECONDS
from analysis.pricing.reprints import Changes
from analysis.stats.screening import main_effects
from sims.behaviour import engine_name
from sims.errors import InputError
from sims.files.models import Model, check_format
from sims.files.output import write_json
from sims.files.text import MAX_SAVED_BYTES, read_json
from sims.progress import Meter
from sims.runs.folder import digest

_AT_ONCE = 12  # levers that are moved in an average trial. With more, they would no longer add up
_MOST_OFTEN = 0.2  # the share of trials in which a lever is moved one way
_FEWEST_TRIALS = 40
_FEWEST_DEALS = 8  # in a trial
_TRIALS_FOR_A_WAY = 2
_TRIALS_IN_A_TASK = 12


class Survey(Model):
    """What each move does to each figure. A move whose effect could not be told has no error."""

    format: Literal[1] = 1
    players: int
    trials: int
    games: int
    moves: list[Move]
    effects: dict[str, list[float]]  # by a figure's id, and then by move
    errors: dict[str, list[float | None]]

    @classmethod
    def from_stored(cls, stored: dict[str, Any], place: str) -> "Survey":
        check_format(stored, place)
        return cls.checked(stored, place)

    def on(self, figure: str) -> tuple[np.ndarray, np.ndarray]:
        """Returns every move's effect on a figure, and its error, which is infinite where nothing is known."""
        unknown = [None] * len(self.moves)
        effects = np.array(self.effects.get(figure, unknown), float)
        errors = np.array(self.errors.get(figure, unknown), float)
        return np.nan_to_num(effects), np.nan_to_num(errors, nan=np.inf)

    def only(self, figures: Collection[str]) -> "Survey":
        effects = {figure: effects for figure, effects in self.effects.items() if figure in figures}
        errors = {figure: self.errors[figure] for figure in effects}
        return self.model_copy(update={"effects": effects, "errors": errors})


@dataclass
class Surveyor:
    targets: Tolerances
    store: RunStore
    levels: Sequence[Play] = ("strong",)

    def survey(self, design: Design, moves: list[Move], count: int, games: int) -> Survey:
        """Plays about so many games round the design's rules. The result is kept, so a stopped command resumes."""
        design = replace(design, counts=[count])
        moves = [move for move in moves if felt_at(count, move.changes)]
        work = [design.strong.described(), moves, games, self.levels, engine_name()]
        name = digest([work, self.targets.model_dump(mode="json", exclude_unset=True)])
        path = self.store.folder / "trials" / f"survey-{name}.json"
        with suppress(InputError):
            return Survey.from_stored(read_json(path, MAX_SAVED_BYTES), str(path))

        survey = self._played(design, moves, games)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_json(path, survey.model_dump(mode="json"))
        return survey

    def _played(self, design: Design, moves: list[Move], games: int) -> Survey:
        ways = list(dict.fromkeys((move.lever, move.way) for move in moves))
        size = max(min(_TRIALS_FOR_A_WAY * max(len(ways), 50), games // _FEWEST_DEALS), _FEWEST_TRIALS)
        deals = max(games // size, _FEWEST_DEALS)
        trials = _trials(moves, size, design.seed)
        changes = [{key: new for move in trial for key, new in move.changes.items()} for trial in trials]
        were_played, figures = self._figures(design, changes, deals)

        settings = np.zeros((size, len(ways)))
        for number in np.flatnonzero(were_played):
            for move in trials[number]:
                settings[number, ways.index((move.lever, move.way))] = move.steps
        columns = [ways.index((move.lever, move.way)) for move in moves]
        steps = np.array([move.steps for move in moves])

        effects = {}
        errors = {}
        for figure, values in figures.items():
            is_known = ~np.isnan(values)
            if is_known.sum() >= _FEWEST_TRIALS / 2 and ways:
                effect, error = main_effects(settings[is_known], values[is_known])
                effects[figure] = [_rounded(number) for number in effect[columns] * steps]
                errors[figure] = [_rounded(number) if number < np.inf else None for number in error[columns] * steps]
        count = design.counts[0]
        return Survey(players=count, trials=size, games=size * deals, moves=moves, effects=effects, errors=errors)

    def _figures(self, design: Design, trials: list[Changes], deals: int) -> tuple[list[bool], dict[str, np.ndarray]]:
        """Returns whether each trial could be played, and each figure's value in each."""
        plans = [plan_at(level, design) for level in self.levels]
        starts = range(0, len(trials), _TRIALS_IN_A_TASK)
        tasks = [(plans, trials[start : start + _TRIALS_IN_A_TASK], start, deals) for start in starts]
        workers = self.store.workers
        results = workers.map(play_trials, tasks, len(tasks), [design.reference])
        rulesets = []
        parts = []
        with Meter(workers.progress, "Moving the levers", len(trials) * deals) as meter, closing(results):
            for more_rulesets, tables in results:
                rulesets += more_rulesets
                parts.append(tables)
                meter.advance(len(more_rulesets) * deals)

        played = [ruleset or design.ruleset for ruleset in rulesets]
        figures: dict[str, np.ndarray] = {}
        for level, plan, tables in zip(self.levels, plans, zip(*parts)):
            means = PooledLogs(plan, list(tables), played, deals).by_trial(measures_at(level, self.targets))
            means[means.filter(regex="^minutes/").columns] *= self.targets.move_seconds / MOVE_SECONDS
            figures |= {id_prefix(level) + figure: means[figure].to_numpy() for figure in means}
        return [ruleset is not None for ruleset in rulesets], figures


def _trials(moves: list[Move], size: int, seed: int) -> list[list[Move]]:
    """Spreads the moves over the trials as a Latin hypercube. Of two moves that set one key, a trial gets the first."""
    from scipy.stats import qmc  # slow to import, and workers do without it

    by_lever: dict[str, list[Move]] = {}
    for move in moves:
        by_lever.setdefault(move.lever, []).append(move)
    ways = {lever: len({move.way for move in own}) for lever, own in by_lever.items()}
    often = min(_AT_ONCE / max(sum(ways.values()), 1), _MOST_OFTEN)

    trials = []
    for point in qmc.LatinHypercube(len(by_lever), seed=seed).random(size):
        trial = []
        keys: set[str] = set()
        for (lever, own), chance in zip(by_lever.items(), point):
            place = int(chance / min(often * ways[lever], 3 * _MOST_OFTEN) * len(own))
            if place < len(own) and keys.isdisjoint(own[place].changes):
                trial.append(own[place])
                keys |= own[place].changes.keys()
        trials.append(trial)
    return trials


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")
