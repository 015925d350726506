"""From the arguments of `study` and `balance` to what they play."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analysis.experiments.design import Design
from analysis.experiments.reference import reference_for
from banquete._players import load_player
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
