"""An experiment declares its arms. A study plays them beside its main run, whose manifest records where they are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from analysis.checks.evidence import Evidence
from sims.players.player import Player
from sims.rules.schema import Ruleset
from sims.runs.layout import EXPERIMENTS, experiments_of
from sims.runs.plan import Plan
from sims.runs.shards import Order

FEWEST_GAMES = 12


@dataclass(frozen=True)
class Design:
    """What a study was asked for."""

    ruleset: Ruleset
    players: Sequence[Player]
    counts: Sequence[int]
    games: int
    seed: int

    @property
    def mixed(self) -> Plan:
        return Plan.of_pool(self.ruleset, self.players, self.counts, self.seed)

    @property
    def strong(self) -> Plan:
        champion = Player.of_style("champion")
        return Plan.of_lineups(self.ruleset, [[champion] * count for count in self.counts], self.seed)

    def share(self, fraction: float) -> int:
        """Games for an arm, as a fraction of the main run's."""
        return max(int(self.games * fraction), FEWEST_GAMES)


@dataclass(frozen=True)
class Arm:
    name: str  # what it stands for, such as a card
    folder: str  # letters, digits, - and _, since a card's name need not suit a file system
    plan: Plan
    games: int
    experiments: dict["Experiment", list["Arm"]] = field(default_factory=dict)  # for an arm that is a study itself

    def orders(self, folder: Path, command: str = "") -> Iterator[Order]:
        listed = {each.name: {arm.name: arm.folder for arm in arms} for each, arms in self.experiments.items()}
        yield Order(self.plan, self.games, folder, command, listed)
        for arms in self.experiments.values():
            for arm in arms:
                yield from arm.orders(folder / EXPERIMENTS / arm.folder)


@dataclass(frozen=True)
class Experiment:
    name: str
    declare: Callable[[Design], Iterable[Arm]]

    def arms(self, evidence: Evidence) -> dict[str, Evidence]:
        """Its games in a study, by the arms' names. Empty if the study has none, or they were all deleted."""
        folders = experiments_of(evidence.run.path, evidence.run.manifest).get(self.name, {})
        if not any((evidence.run.path / EXPERIMENTS / folder).exists() for folder in folders.values()):
            return {}
        return {name: evidence.arm(folder) for name, folder in folders.items()}

    def only_arm(self, evidence: Evidence) -> Evidence | None:
        return self.arms(evidence).get(self.name)
