"""An experiment declares its arms. A study plays them beside its main run, whose manifest records where they are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from analysis.checks.evidence import Evidence
from analysis.checks.tolerances import Tolerances
from analysis.stats.intervals import FEWEST_DEALS
from sims.players.player import Player
from sims.rules.schema import Ruleset
from sims.runs.folder import digest, held
from sims.runs.layout import EXPERIMENTS, MANIFEST, read_manifest
from sims.runs.plan import Plan
from sims.runs.run import Run
from sims.runs.shards import RunSpec, play_runs, record_arms
from sims.runs.workers import Workers

FEWEST_GAMES = 12


@dataclass(frozen=True)
class Design:
    """What a study was asked for."""

    ruleset: Ruleset
    players: Sequence[Player]
    counts: Sequence[int]
    games: int
    seed: int
    depth: str = "quick"
    reference: Player = field(default_factory=lambda: Player.of_style("champion"))
    challenger: Player | None = None  # for the reference's place, in a full study or a search for changes
    focus: frozenset[tuple[str, str]] | None = None  # the only cards to test, by kind and name
    priced: frozenset[str] | None = None  # the objectives to price; by default, those furthest off
    first_share: float = 1 / 25  # of strong play's games at a table, for the first look at a card

    @property
    def mixed(self) -> Plan:
        return Plan.of_pool(self.ruleset, self.players, self.counts, self.seed)

    @property
    def strong(self) -> Plan:
        return self.tables_of(self.reference)

    @property
    def suffix(self) -> str:
        """Keeps the folders of an adapted reference apart from those of the shipped one."""
        described = self.reference.described()
        return "" if described == Player.of_style("champion").described() else f"-{digest(described)[:8]}"

    def tables_of(self, player: Player) -> Plan:
        return Plan.of_lineups(self.ruleset, [[player] * count for count in self.counts], self.seed)

    @property
    def per_table(self) -> int:
        """Strong play's games at each table size. An arm that is paired with them plays no more."""
        return max(self.share(1 / 2) // len(self.counts), 1)

    @property
    def first_look(self) -> int:
        return min(max(int(self.per_table * self.first_share), FEWEST_DEALS), self.per_table)

    def looks(self, times: float) -> int:
        """Games for an arm at one table, as a multiple of the first look."""
        return min(int(self.first_look * times), self.per_table)

    def share(self, fraction: float) -> int:
        """Games for an arm, as a fraction of the main run's."""
        return max(int(self.games * fraction), FEWEST_GAMES)

    def tests(self, kind: str, name: str) -> bool:
        return self.focus is None or (kind, name) in self.focus


@dataclass(frozen=True)
class Arm:
    name: str  # what it stands for, such as a card
    folder: str  # letters, digits, - and _, since a card's name need not suit a file system
    plan: Plan
    games: int
    experiments: dict["Experiment", list["Arm"]] = field(default_factory=dict)  # for an arm that is a study itself

    @classmethod
    def at_table(cls, experiment: str, name: str, plan: Plan, count: int, games: int, step: int | None = None) -> "Arm":
        """One table of a plan, in a folder named after what it plays. It can grow by `step` games and waste none.

        Such an arm is judged by how its games end, so its rounds and terraces are not logged.
        """
        plan = replace(plan.only(count), shard_games=step or max(games // 2, 1), detailed_games=0)
        return cls(f"{name}/{count}p", f"{experiment}-{count}p-{digest(plan.described())[:8]}", plan, games)

    @classmethod
    def of_study(cls, design: Design, experiments: Iterable["Experiment"], games: int) -> "Arm":
        """A main run of mixed play, with the arms that these experiments declare."""
        return cls("main", "", design.mixed, games, {each: list(each.declare(design)) for each in experiments})

    def specs(self, folder: Path, command: str = "") -> Iterator[RunSpec]:
        listed = {each.name: {arm.name: arm.folder for arm in arms} for each, arms in self.experiments.items()}
        yield RunSpec(self.plan, self.games, folder, command, listed)
        for arms in self.experiments.values():
            for arm in arms:
                yield from arm.specs(folder / EXPERIMENTS / arm.folder)


@dataclass(frozen=True)
class Experiment:
    """`declare` gives the arms that are known beforehand. `conduct` then plays any that depend on results."""

    name: str
    declare: Callable[[Design], Iterable[Arm]] = lambda design: ()
    conduct: Callable[["Lab"], None] = lambda lab: None

    def arms(self, evidence: Evidence) -> dict[str, Evidence]:
        return evidence.arms(self.name)

    def only_arm(self, evidence: Evidence) -> Evidence | None:
        return self.arms(evidence).get(self.name)


@dataclass
class Lab:
    """A study while it is played."""

    design: Design
    evidence: Evidence
    workers: Workers
    arms: dict[str, dict[str, Arm]]  # by experiment and name, at the size that they have been asked for

    def play(self, label: str, arms: dict[Experiment, list[Arm]]) -> None:
        """Adds these arms to their experiments, or replaces those of the same names."""
        folder = self.evidence.run.path
        specs = [
            RunSpec(arm.plan, arm.games, folder / EXPERIMENTS / arm.folder) for some in arms.values() for arm in some
        ]
        self.record(arms, play_runs(specs, self.workers, label))

    def record(self, arms: dict[Experiment, list[Arm]], runs: list[Run]) -> None:
        for experiment, some in arms.items():
            known = self.arms.setdefault(experiment.name, {})
            known |= {arm.name: arm for arm in some}
            folders = {name: arm.folder for name, arm in known.items()}
            record_arms(self.evidence.run.path, {experiment.name: folders})
            self.evidence.note_arms(experiment.name, folders, runs)


def conduct(
    main: Arm,
    design: Design,
    tolerances: Tolerances,
    folder: Path,
    workers: Workers,
    command: str = "",
    label: str = "Playing",
) -> Evidence:
    """Plays a main run with its experiments, or whatever of them the folder lacks."""
    with held(folder, MANIFEST):
        run, *_ = play_runs(list(main.specs(folder, command)), workers, label)
        arms = {each.name: {arm.name: arm for arm in some} for each, some in main.experiments.items()}
        lab = Lab(design, Evidence(run, tolerances, workers=workers), workers, arms)
        for experiment in main.experiments:
            experiment.conduct(lab)
        run.manifest = read_manifest(folder)
        return lab.evidence
