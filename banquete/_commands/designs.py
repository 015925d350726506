"""From the arguments of `study` and `balance` to what they play."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analysis.checks.estimates import Estimate
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.reference import reference_for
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
    """By default at every player count."""
    counts = player_counts(ruleset, seats) or ruleset.player_counts
    games, seed = whole_number("games", games, 1, MAX_GAMES), whole_number("seed", seed, 0, MAX_SEED)
    design = Design(ruleset, players, counts, games, seed)
    return design if reference is None else replace(design, reference=named_reference(reference))


def named_reference(source: str | Path) -> Player:
    strong = load_player(source)
    if strong.style is None or strong.style.uniform or strong.searches:
        raise InputError(f"the reference is a style or a trained player that does not look ahead, not {strong.name!r}")
    return strong


def contested(design: Design) -> Design:
    """For when no reference was named."""
    return replace(design, reference=reference_for([design.ruleset], design.counts))


def balancing(design: Design, targets: Tolerances, most_changes: int, store: RunStore) -> Balancing:
    def announce(problem: Estimate) -> None:
        logging.getLogger(__name__).warning("Looking for a remedy: %s", told(problem, Words("en", design.ruleset)).text)

    return Balancing(design, targets, most_changes, store, announce)
