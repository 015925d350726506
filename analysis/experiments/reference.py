"""The reference: the player whose games pass every verdict, and who gives advice."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from analysis.stats.intervals import ALPHA, critical
from sims.players.player import Player
from sims.rules.keys import differences
from sims.rules.loading import SHIPPED, shipped_ruleset
from sims.rules.schema import Ruleset
from sims.runs.plan import Plan, derived_seed

_GAMES = 600  # at each table
_SEED = derived_seed(0, 8)  # the same for every command, so that they all choose alike


def reference_for(rulesets: Iterable[Ruleset], counts: Sequence[int]) -> Player:
    """`expert`, unless a short contest shows that `champion` is the stronger under one of these rulesets."""
    is_beaten = any(_is_champion_stronger(each.model_dump_json(), tuple(counts)) for each in rulesets)
    return Player.of_style("champion" if is_beaten else "expert")


@lru_cache(maxsize=128)
def _is_champion_stronger(text: str, counts: tuple[int, ...]) -> bool:
    """Over all the tables together. The shipped rules need no contest: the skill ladder is theirs."""
    from sims.runs.batches import wins_of_first  # it loads Numba, and a report does without that

    ruleset = Ruleset.model_validate_json(text)
    if not all(differences(shipped_ruleset(name), ruleset) for name in SHIPPED):
        return False
    expert, champion, gain, variance = Player.of_style("expert"), Player.of_style("champion"), 0.0, 0.0
    for count in counts:
        plan = Plan.of_lineups(ruleset, [[expert, *[champion] * (count - 1)]], _SEED)
        wins = wins_of_first(plan, range(_GAMES // count))
        gain, variance = gain + wins.mean() - 1 / count, variance + wins.var(ddof=1) / len(wins)
    return bool(gain < -critical(np.inf, ALPHA) * np.sqrt(variance))
