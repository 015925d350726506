"""What a study was asked for, and how its games are shared out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from analysis.checks.estimates import Card
from analysis.experiments.standing import Standing
from analysis.stats.intervals import FEWEST_DEALS
from sims.players.player import Player
from sims.rules.schema import Ruleset
from sims.runs.plan import Plan

_FEWEST_GAMES = 12


@dataclass(frozen=True)
class Design:
    ruleset: Ruleset
    players: Sequence[Player]  # of mixed play
    counts: Sequence[int]
    games: int  # of strong play, at all the tables together
    seed: int
    depth: str = "quick"  # quick, full, or price
    reference: Player = field(default_factory=lambda: Player.of_style("expert"))
    standing: Standing | None = None  # how the reference fared when it was challenged under the ruleset
    focus: frozenset[Card] | None = None  # the only cards to test
    middles: frozenset[Card] = frozenset()  # cards that stand for the middle of a deck that is not tested whole
    first_share: float = 1 / 25  # of strong play's games at a table, for the first look at a card

    @property
    def mixed(self) -> Plan:
        return Plan.of_pool(self.ruleset, self.players, self.counts, self.seed)

    @property
    def strong(self) -> Plan:
        return self.tables_of(self.reference)

    def tables_of(self, player: Player) -> Plan:
        return Plan.of_lineups(self.ruleset, [[player] * count for count in self.counts], self.seed)

    @property
    def per_table(self) -> int:
        """Strong play's games at each table size. An arm that is paired with them plays no more."""
        return max(self.games // len(self.counts), 1)

    @property
    def first_look(self) -> int:
        return min(max(int(self.per_table * self.first_share), FEWEST_DEALS), self.per_table)

    def games_in_looks(self, times: float) -> int:
        """Games for an arm at one table, as a multiple of the first look."""
        return min(max(int(self.first_look * times), FEWEST_DEALS), self.per_table)

    def share_of_games(self, fraction: float) -> int:
        """Games for an arm, as a fraction of strong play's."""
        return max(int(self.games * fraction), _FEWEST_GAMES)

    def tests(self, kind: str, name: str) -> bool:
        return self.focus is None or (kind, name) in self.focus
