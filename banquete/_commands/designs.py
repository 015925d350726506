"""From the arguments of `study` and `balance` to what they play."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analysis.checks.estimates import Estimate
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.variants.balance import Balancing
from banquete._players import load_player
from reports.findings import told
from reports.wording import Words
from sims.errors import InputError, whole_number
from sims.players.player import Player
from sims.rules.schema import Ruleset
from sims.runs.plan import MAX_GAMES, MAX_SEED, player_counts


def design_of(
    ruleset: Ruleset,
    players: Sequence[Player],
    seats: int | str | list[int] | None,
    games: int,
    seed: int,
    reference: str | Path | None,
) -> Design:
    """By default at every player count, with `expert` to challenge `champion` as the reference."""
    counts = player_counts(ruleset, seats) or ruleset.player_counts
    games, seed = whole_number("games", games, 1, MAX_GAMES), whole_number("seed", seed, 0, MAX_SEED)
    design = Design(ruleset, players, counts, games, seed)
    if reference is None:
        return replace(design, challenger=load_player("expert"))
    strong = load_player(reference)
    if strong.style is None or strong.style.uniform or strong.searches:
        raise InputError(f"the reference is a style or a trained player that does not look ahead, not {strong.name!r}")
    return replace(design, reference=strong)


def named_reference(design: Design) -> list[object]:
    """What a reference that was asked for adds to a default folder's name."""
    return [] if design.challenger else [design.reference.described()]


def balancing(design: Design, targets: Tolerances, most_changes: int, store: RunStore) -> Balancing:
    def announce(problem: Estimate) -> None:
        logging.getLogger(__name__).warning("Looking for a remedy: %s", told(problem, Words("en", design.ruleset)).text)

    return Balancing(design, targets, most_changes, store, announce)
