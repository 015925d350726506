"""The runs of a study: a main run of mixed styles, and the experiments in its `experiments` folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.chapters.luck import DECKS
from analysis.inquiry import EXPERIMENTS
from analysis.worth import BASELINE
from sims.players.player import Player, load_player
from sims.rules.loading import SHIPPED, load_ruleset
from sims.rules.schema import PIGEONS, Ruleset
from sims.runs.plan import SOURCES, Plan, Twist
from sims.runs.running import Order

DEPTHS = ("quick", "full")
_FEWEST_GAMES = 12


@dataclass(frozen=True)
class Study:
    ruleset: Ruleset
    players: Sequence[Player]
    counts: Sequence[int]
    games: int
    seed: int
    folder: Path

    @property
    def plan(self) -> Plan:
        return Plan.of_pool(self.ruleset, self.players, self.counts, self.seed)

    def quick_experiments(self) -> Iterator[Order]:
        yield self._order(BASELINE, self._strong(), 1 / 2)
        yield self._rung(1, "balanced", "random", self.counts, 1 / 20)
        yield self._rung(2, "champion", "balanced", self.counts, 1 / 20)

    def full_experiments(self) -> Iterator[Order]:
        yield self._rung(3, "search", "champion", self.counts[-1:], 1 / 400)
        ruleset, pigeons = self.ruleset, [name for name in PIGEONS if self.ruleset.pigeons.get(name)]
        bans = [f"restaurant/{name}" for name, kind in ruleset.restaurants.items() if kind.copies]
        bans += ["objectives", *(f"pigeon/{name}" for name in pigeons)]
        bans += ["building_for_others"] * (ruleset.rules.build_for == "any")
        yield from self._twisted("objective", list(ruleset.objectives))
        yield from self._twisted("pigeon", pigeons)
        yield from self._twisted("majority_card", list(ruleset.majority_cards))
        yield from self._twisted("banned", bans)
        yield from self._luck()
        for name, reading in _readings(ruleset).items():
            yield self._order(f"reading-{name}", replace(self.plan, ruleset=reading), 1 / 2)
        if ruleset.name in SHIPPED:
            yield from self._reviewers_claims()

    def _reviewers_claims(self) -> Iterator[Order]:
        boxed = load_ruleset("published")
        folder = self.folder / EXPERIMENTS / "claims"
        study = Study(boxed, self.players, boxed.player_counts, self.games // 2 + _FEWEST_GAMES, self.seed, folder)
        yield Order(study.plan, study.games, folder)
        yield from study._luck()
        four = replace(study, counts=[4])
        yield four._order(BASELINE, four._strong(), 1 / 5)
        yield from four._twisted("banned", [f"pigeon/{name}" for name in PIGEONS])

    def _strong(self) -> Plan:
        champion = load_player("champion")
        return Plan.of_lineups(self.ruleset, [[champion] * count for count in self.counts], self.seed)

    def _rung(self, number: int, stronger: str, weaker: str, counts: Sequence[int], share: float) -> Order:
        lineups = [[load_player(stronger), *[load_player(weaker)] * (count - 1)] for count in counts]
        return self._order(f"ladder-{number}", Plan.of_lineups(self.ruleset, lineups, self.seed), share)

    def _twisted(self, field: str, values: list[str]) -> Iterator[Order]:
        # Folders are numbered, since a designer's card names need not be valid file names.
        plan = self._strong()
        for number, value in enumerate(values):
            yield self._order(f"{field}-{number:02}", replace(plan, twist=Twist.model_validate({field: value})), 1 / 5)

    def _luck(self) -> Iterator[Order]:
        for kept in ("none", *DECKS):
            twist = Twist(reshuffled=tuple(source for source in SOURCES if source != kept))
            yield self._order(f"luck-{kept}", replace(self.plan, twist=twist), 1 / 3)

    def _order(self, name: str, plan: Plan, share: float) -> Order:
        return Order(plan, max(int(self.games * share), _FEWEST_GAMES), self.folder / EXPERIMENTS / name)


def _readings(ruleset: Ruleset) -> dict[str, Ruleset]:
    """Other ways in which the rules could have been read."""
    rules, printed = ruleset.rules, load_ruleset("published").as_data()["rows"]
    changes: dict[str, dict[str, object]] = {
        "mirror_shapes": {"rules.mirror_shapes": not rules.mirror_shapes},
        "end_timing": {"rules.end_timing": "finish_round" if rules.end_timing == "immediate" else "immediate"},
    }
    if rules.terrace_scoring == "per_tile" and ruleset.rows == load_ruleset("banquete").rows:
        changes["printed_rows"] = {"rows": printed}
    return {name: load_ruleset(ruleset, settings) for name, settings in changes.items()}
