"""What `compare` was given, as the plans of its two arms."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.experiments.training import CANDIDATE
from sims.errors import InputError
from sims.files.text import fold, read_toml
from sims.players.player import Player, load_player, load_players
from sims.players.style import NINE_STYLES, SHIPPED
from sims.rules.loading import RulesSource, Settings, load_ruleset
from sims.runs.plan import Plan, derived_seed, player_counts

_STYLE_KEYS = {"weights", "temperature", "budget", "uniform", "when"}


def is_player(source: Any) -> bool:
    if not isinstance(source, str | Path):
        return callable(source) or isinstance(source, Player)
    if fold(str(source)) in SHIPPED or ".py:" in str(source):
        return True
    data = read_toml(Path(source)) if str(source).lower().endswith(".toml") else {}
    return bool(_STYLE_KEYS & data.keys()) or fold(str(data.get("extends"))) in SHIPPED


def plan_arms(
    before: Any, after: Any, players: Sequence[Player] | None, seats: Any,
    rules: RulesSource | None, settings: Settings, seed: int, other_deals: bool,
) -> list[Plan]:  # fmt: skip
    if is_player(before):
        if after is None or not is_player(after):
            raise InputError("compare takes two rulesets or two players, and the first of these is a player")
        ruleset = load_ruleset(rules or "banquete", settings)
        counts = player_counts(ruleset, seats) or ruleset.player_counts[-1:]
        tables = [players] if players else [load_players(["balanced"] * (count - 1)) for count in counts]
        candidates = [replace(load_player(each), name=CANDIDATE) for each in (before, after)]
        if any(rival.name == CANDIDATE for rivals in tables for rival in rivals):
            raise InputError(f"{CANDIDATE!r} names the player under comparison, so a rival needs another name")
        plans = [Plan.of_lineups(ruleset, [[each, *rivals] for rivals in tables], seed) for each in candidates]
    else:
        if after is None and not settings:
            raise InputError("compare needs a second ruleset, or a change such as --set rules.hand_limit=8")
        if rules is not None:
            raise InputError("--rules is for comparing two players; two rulesets are given as arguments")
        rulesets = load_ruleset(before), load_ruleset(before if after is None else after, settings)
        pool, counts = players or load_players(NINE_STYLES), player_counts(rulesets[0], seats)
        plans = [Plan.of_players(rulesets[0], pool, counts, seed)]
        plans.append(replace(plans[0], ruleset=rulesets[1]))
    return [plans[0], replace(plans[1], seed=derived_seed(seed, 4)) if other_deals else plans[1]]
