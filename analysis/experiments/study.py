"""A study is named runs, and the tolerances that they are judged by."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from analysis.checks.estimates import Estimate, Figures, Play
from analysis.checks.observing import checked, observed
from analysis.checks.tolerances import Tolerances
from analysis.experiments.standing import Standing
from analysis.experiments.store import RunStore, StoredRun
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived, MeasuredRun
from sims.rules.schema import Ruleset
from sims.runs.layout import EXPERIMENTS
from sims.runs.run import Run
from sims.runs.workers import Workers

# These name two experiments, each with one arm of the same name.
STRONG = "strong"
MIXED = "mixed"

NamedRuns = dict[str, dict[str, StoredRun]]  # by experiment, and then by arm


@dataclass
class Study:
    """A run of a user's own is a study too, with no experiments."""

    store: RunStore
    tolerances: Tolerances
    runs: NamedRuns = field(default_factory=dict)
    own_run: MeasuredRun | None = None  # the run that is the study's folder itself
    command: str = ""  # what reproduces it
    standing: Standing | None = None  # how its reference fared, if that was challenged
    playtests: dict[str, Any] | None = None  # people's games, as `Playtests` stores them
    survey: dict[str, Any] | None = None  # what each lever moves, as `Survey` stores it
    prices: dict[str, Any] | None = None  # what to print on the cards that are problems, as `Prices` stores it
    proposal: dict[str, Any] | None = None  # the changes that a full study found, as `Proposal` stores them
    has_former_ids: bool = False  # an earlier release stored it, and its findings keep the ids that they had
    _remembered: dict[object, tuple[object, list[Figures]]] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of_run(cls, run: Run, tolerances: Tolerances, workers: Workers | None = None) -> "Study":
        store = RunStore(run.path / EXPERIMENTS, workers or Workers(1))
        return cls(store, tolerances, own_run=MeasuredRun(run, workers), command=run.manifest.get("command", ""))

    @classmethod
    def of_measured(cls, measured: MeasuredRun, tolerances: Tolerances, is_strong: bool, workers: Workers) -> "Study":
        """Makes a study of one run. If the reference played every seat, the run counts as strong play."""
        store = RunStore(measured.run.path.parent, workers)
        if not is_strong:
            return cls(store, tolerances, own_run=measured)
        return cls(store, tolerances, {STRONG: {STRONG: store.adopt(measured)}})

    @property
    def main(self) -> MeasuredRun:
        """The run that stands for the whole study, and that a report hands to its user."""
        return self.own_run or self.reference

    @property
    def reference(self) -> MeasuredRun:
        """The games that pass the verdicts: strong play, or else a user's own run."""
        return self.arms(STRONG)[STRONG] if self.has_strong_play else self.styles

    @property
    def styles(self) -> MeasuredRun:
        """The games in which players are rated: mixed play, or else whatever was played."""
        return self.arms(MIXED).get(MIXED) or self.own_run or self.arms(STRONG)[STRONG]

    @property
    def has_strong_play(self) -> bool:
        return bool(self.runs.get(STRONG))

    @property
    def can_give_verdicts(self) -> bool:
        """False if a challenger beat its reference."""
        return not (self.standing and self.standing.is_beaten(self.tolerances))

    @property
    def has_mixed_play(self) -> bool:
        return self.styles is not self.reference

    @property
    def play(self) -> Play:
        """Whose games pass the verdicts."""
        return "strong" if self.has_strong_play else ""

    @property
    def styles_play(self) -> Play:
        return "mixed" if self.has_mixed_play else self.play

    @property
    def ruleset(self) -> Ruleset:
        return self.main.run.ruleset

    @property
    def counts(self) -> list[int]:
        """The player counts that were played."""
        return self.main.counts

    def players_of(self, play: Play) -> tuple[str, ...]:
        if play == "middling":
            return ("balanced",)
        if play == "underdog":
            return ("balanced", *self.reference.run.players)
        return tuple((self.reference if play == "strong" else self.styles).run.players)

    def arms(self, experiment: str) -> dict[str, MeasuredRun]:
        """Opens an experiment's arms, by name. There are none if the study lacks the experiment."""
        return {name: self.store.open(stored) for name, stored in self.runs.get(experiment, {}).items()}

    def observe(self, measure: Measure | Derived) -> Figures:
        """Works out a measure in the games that pass the verdicts, and judges it."""
        return observed(self.reference, measure, self.tolerances, self.play)

    def observe_styles(self, measure: Measure | Derived) -> Figures:
        return observed(self.styles, measure, self.tolerances, self.styles_play)

    def checked(self, kind: str | None = None) -> list[Estimate]:
        """The verdicts that take no experiment, of every kind or of one."""
        return checked(self.reference, self.tolerances, self.play, kind) if self.can_give_verdicts else []


def remembered(figures_of: Callable[[Study], list[Figures]]) -> Callable[[Study], list[Figures]]:
    """Caches figures that many chapters ask for, until the study has other games or tolerances."""

    @wraps(figures_of)
    def recalled(study: Study) -> list[Figures]:
        state = study.tolerances, {experiment: dict(arms) for experiment, arms in study.runs.items()}
        if figures_of not in study._remembered or study._remembered[figures_of][0] != state:
            study._remembered[figures_of] = state, figures_of(study)
        _, cached = study._remembered[figures_of]
        return [figures._replace(table=figures.table.copy()) for figures in cached]

    return recalled
