"""An experiment declares its arms, and an experimenter plays them into a study."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.experiments.study import MIXED, STRONG, Study
from analysis.measures.measure import Measure
from analysis.measures.measured_run import MeasuredRun
from sims.runs.plan import Plan


@dataclass(frozen=True)
class Arm:
    """One run of an experiment."""

    name: str  # what it stands for, such as a card
    plan: Plan
    games: int
    most_games: int = 0  # to which it may grow while its verdict is open; by default, those of strong play

    @classmethod
    def at_table(cls, name: str, plan: Plan, count: int, games: int, step: int | None = None) -> "Arm":
        """Makes an arm of one table of a plan, named `NAME/4p`. It can grow by `step` games and waste none."""
        plan = replace(plan.only(count), shard_games=step or max(games // 2, 1), detailed_games=0)
        return cls(f"{name}/{count}p", plan, games)


@dataclass(frozen=True)
class Experiment:
    """`declare` gives the arms that are known beforehand. `follow_up` then plays any that depend on results."""

    name: str
    declare: Callable[[Design], Iterable[Arm]] = lambda design: ()
    follow_up: Callable[["Experimenter"], None] = lambda experimenter: None
    results_only: bool = True  # most arms are judged by how their games end, so they log nothing else

    def arms(self, study: Study) -> dict[str, MeasuredRun]:
        return study.arms(self.name)


STRONG_PLAY = Experiment(STRONG, lambda design: [Arm(STRONG, design.strong, design.games)], results_only=False)
MIXED_PLAY = Experiment(
    MIXED, lambda design: [Arm(MIXED, design.mixed, design.share_of_games(2 / 3))], results_only=False
)


@dataclass
class Experimenter:
    """Plays the arms of experiments, and adds them to a study."""

    design: Design
    study: Study
    arms: dict[str, dict[str, Arm]] = field(default_factory=dict)  # by experiment and name, at their latest size

    def conduct(self, experiments: Iterable[Experiment], label: str) -> None:
        """Plays the declared arms of these experiments, and then their follow-ups.

        A reference that was beaten would mislead every experiment, so then only plain games are played.
        """
        if not self.study.can_give_verdicts:
            experiments = [experiment for experiment in experiments if experiment in (STRONG_PLAY, MIXED_PLAY)]
        declared = {experiment: list(experiment.declare(self.design)) for experiment in experiments}
        self.play(label, declared)
        for experiment in declared:
            experiment.follow_up(self)

    def play(self, label: str, arms: dict[Experiment, list[Arm]]) -> None:
        """Adds these arms to their experiments, or replaces those of the same names."""
        pairs = []
        wanted = []
        for experiment, its_arms in arms.items():
            for arm in its_arms:
                plan = replace(arm.plan, results_only=experiment.results_only)
                pairs.append((experiment, arm))
                wanted.append((experiment.name, plan, arm.games))

        for (experiment, arm), stored in zip(pairs, self.study.store.play(wanted, label)):
            self.arms.setdefault(experiment.name, {})[arm.name] = arm
            self.study.runs.setdefault(experiment.name, {})[arm.name] = stored


def examine(
    design: Design, experiments: Iterable[Experiment], tolerances: Tolerances, store: RunStore, label: str
) -> Study:
    """Plays these experiments into a new study, which has no folder of its own."""
    experimenter = Experimenter(design, Study(store, tolerances, standing=design.standing))
    experimenter.conduct(experiments, label)
    return experimenter.study


def effects(study: Study, experiment: Experiment, key: str, measures: dict[str, Measure]) -> list[Figures]:
    """Works out each measure's change in every arm against strong play.

    The keys of `measures` name the figures, and `key` says what the arms stand for.
    """
    if not study.has_strong_play:
        return []
    arms = experiment.arms(study)
    if not arms:
        return []

    changes = {name: arm.changes_from(study.reference, list(measures.values())) for name, arm in arms.items()}
    figures = []
    for name, measure in measures.items():
        by_arm = [tables[measure].assign(**{key: arm}) for arm, tables in changes.items()]
        table = pd.concat(by_arm, ignore_index=True)
        figures.append(Figures(name, measure.unit, (key,), table, "experiment", play="strong"))
    return figures
