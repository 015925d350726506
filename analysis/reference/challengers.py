"""Players that differ from the reference in one respect, and would beat it if it misjudged the rules there."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.experiments.standing import Tactic
from sims.players.player import Player
from sims.players.style import load_style
from sims.players.weights import Case, default_weights
from sims.rules.schema import Ruleset

CHALLENGER = "\0challenger"  # no player of a user's can have this name
_SOURCES_OF_POINTS = ("gourmet", "builder", "objectives", "majorities")  # the styles that lean on each


class Challenger(NamedTuple):
    tactic: Tactic
    player: Player


def commitment(route: str) -> dict[str, float]:
    """How far the style of this name moves each weight from `balanced`."""
    weights = load_style(route).weights
    usual = default_weights()
    return {name: weights[name] - usual[name] for name in usual if weights[name] != usual[name]}


def leaning(player: Player, route: str, ruleset: Ruleset, counts: Sequence[int]) -> Player:
    """Returns the player with its weights shifted towards a way to win, by that route's `commitment`."""
    assert player.style
    cases = []
    for count in counts:
        weights = player.style.weights_for(ruleset, count)
        for name, lean in commitment(route).items():
            weights[name] = round(weights[name] + lean, 3)
        cases.append(Case(players=count, build_for=ruleset.rules.build_for, weights=weights))
    style = player.style.model_copy(update={"name": route, "temperature": 0, "when": tuple(cases)})
    return Player(route, style=style)


def leaning_challengers(reference: Player, ruleset: Ruleset, counts: Sequence[int]) -> list[Challenger]:
    challengers = []
    for route in _SOURCES_OF_POINTS:
        player = Player(CHALLENGER, style=leaning(reference, route, ruleset, counts).style)
        challengers.append(Challenger(Tactic(kind="leaning", subjects=(route,)), player))
    return challengers


def forgoing_challengers(reference: Player, ruleset: Ruleset) -> list[Challenger]:
    """Makes a challenger that goes without each restaurant, and one that goes without each row.

    A whole row is tried because its restaurants stand in for each other.
    """
    assert reference.style
    rows = {name: card.row for name, card in sorted(ruleset.restaurants.items()) if card.copies}
    groups: list[tuple[str, ...]] = [(name,) for name in rows]
    for row in ruleset.rows:
        of_row = tuple(name for name in rows if rows[name] == row)
        if len(of_row) > 1:
            groups.append(of_row)

    challengers = []
    for names in groups:
        without = (*reference.style.without, *(f"restaurant/{name}" for name in names))
        player = Player(CHALLENGER, style=reference.style.model_copy(update={"without": without}))
        challengers.append(Challenger(Tactic(kind="without", subjects=names), player))
    return challengers
