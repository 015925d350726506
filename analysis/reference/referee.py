"""Chooses the reference for a ruleset: it is challenged, and adapted to the rules if it is beaten."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.standing import Challenge, Standing
from analysis.reference.challenge import Arena
from analysis.reference.challengers import forgoing_challengers, leaning_challengers
from sims.files.locks import locked
from sims.files.output import write_beside_edits
from sims.native.cache import cache_folder
from sims.players.player import Player
from sims.players.style import SHIPPED
from sims.rules.loading import is_shipped
from sims.rules.schema import Ruleset
from sims.runs.workers import Workers

ADAPTED = "reference.npz"
ADAPTING_GAMES = 24_000


class _Reference(NamedTuple):
    player: Player
    standing: Standing | None  # None if it needed no challenge

    @property
    def is_adapted(self) -> bool:
        return bool(self.standing and self.standing.before_adapting)


@dataclass
class Referee:
    """One command's source of references. The same rules and tables always get the same one."""

    named: Player | None  # the user's own choice, which is never replaced
    tolerances: Tolerances
    workers: Workers
    _chosen: dict[str, _Reference] = field(default_factory=dict, init=False, repr=False)

    def design_for(self, design: Design) -> Design:
        """Returns the design with the reference for its ruleset filled in."""
        key = _key_of(design.ruleset)
        if key not in self._chosen:
            self._chosen[key] = self._kept(design) or self._choose(design.ruleset, design.counts)
        return replace(design, reference=self._chosen[key].player, standing=self._chosen[key].standing)

    def store_adapted(self, rulesets: Iterable[Ruleset], folder: Path) -> list[Path]:
        """Writes the players that were adapted to these rulesets: `reference.npz`, then `reference-2.npz` and so on."""
        references = [self._chosen[key] for key in map(_key_of, rulesets) if key in self._chosen]
        styles = []
        for reference in references:
            if reference.is_adapted and reference.player.style not in styles:
                styles.append(reference.player.style)
        paths = []
        for number, style in enumerate(styles, 1):
            assert style and style.learned
            name = ADAPTED if number == 1 else f"reference-{number}.npz"
            paths.append(write_beside_edits(folder / name, style.learned.as_bytes(), trust_unlisted=False))
        return paths

    def _kept(self, design: Design) -> _Reference | None:
        """A design may bring a player that was adapted to nearly its rules. If that holds, nobody is trained again."""
        earlier = [known for known in self._chosen.values() if known.is_adapted and known.player is design.reference]
        if not earlier or not earlier[0].standing or is_shipped(design.ruleset):
            return None
        challenge = self._challenge(design.reference, design.ruleset, design.counts)
        if challenge.beats_the_reference(self.tolerances):
            return None
        return _Reference(design.reference, earlier[0].standing.model_copy(update={"challenge": challenge}))

    def _choose(self, ruleset: Ruleset, counts: Sequence[int]) -> _Reference:
        """Returns the named player or `expert`, or else an adapted `expert` if a challenger may gain too much on it."""
        player = self.named or Player.of_style("expert")
        if player.source in SHIPPED and is_shipped(ruleset):
            return _Reference(player, standing=None)  # the benchmarks challenge these
        challenge = self._challenge(player, ruleset, counts)
        standing = Standing(challenge=challenge, is_named=bool(self.named))
        # To adapt a reference costs only time, so it is done without waiting for proof that it is beaten.
        if self.named or challenge.most <= self.tolerances.exploit:
            return _Reference(player, standing)

        adapted = self._adapted(player, ruleset, counts)
        again = self._challenge(adapted, ruleset, counts)
        if again.most > challenge.most and not challenge.beats_the_reference(self.tolerances):
            return _Reference(player, standing)
        return _Reference(adapted, Standing(challenge=again, before_adapting=challenge))

    def _challenge(self, player: Player, ruleset: Ruleset, counts: Sequence[int]) -> Challenge:
        challengers = forgoing_challengers(player, ruleset)
        if not self.named:
            challengers += leaning_challengers(player, ruleset, counts)
        return Arena(player, ruleset, counts, self.tolerances, self.workers).challenge(challengers)

    def _adapted(self, player: Player, ruleset: Ruleset, counts: Sequence[int]) -> Player:
        """Trains the player on these rules.

        The training is kept beside the compiled code, so that a later command on these rules finds it done.
        """
        from analysis.learning.training import TrainingPlan  # these load Numba, and a report does without that
        from analysis.learning.training_folder import trained

        assert player.style
        unnamed = ruleset.model_copy(update={"name": "variant"})  # the name of its file must not count
        plan = TrainingPlan(player.style, unnamed, counts, ADAPTING_GAMES, seed=0)
        folder = cache_folder(checked=False)
        with locked(folder / "references.lock", wait=True):
            training = trained(plan, folder / "references", self.workers)
        return Player(player.name, ADAPTED, training.style)


def _key_of(ruleset: Ruleset) -> str:
    return ruleset.model_dump_json(exclude={"name"})
