"""The cards that a player goes without, as in `expert(without=brasserie+gastronomique)`. Nothing here loads Numba."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sims.errors import InputError, quoted, unknown
from sims.files.text import fold
from sims.rules.names import Names
from sims.rules.naming import meant
from sims.rules.schema import Ruleset


class CardSets(NamedTuple):
    """Each is a set of bits, in the order of the ruleset's `Names`."""

    restaurants: int = 0
    rows: int = 0
    pigeons: int = 0


def card_named(typed: str, ruleset: Ruleset) -> tuple[str, str]:
    """The kind and the key of a restaurant, a row or a pigeon. The name may start with its kind, as in `row/grand`."""
    decks: dict[str, Collection[str]] = {
        "restaurant": ruleset.restaurants,
        "row": ruleset.rows,
        "pigeon": ruleset.pigeon_cards,
    }
    kind, _, name = typed.partition("/")
    if fold(kind) in decks and name:
        decks = {fold(kind): decks[fold(kind)]}
    else:
        name = typed

    found = []
    for kind, deck in decks.items():
        key = meant(kind, name, deck)
        if key:
            found.append((kind, key))
    if not found:
        known = [key for deck in decks.values() for key in deck]
        raise unknown("restaurant, row or pigeon", name, known)
    if len(found) > 1:
        choices = " or ".join(f"{kind}/{key}" for kind, key in found)
        raise InputError(f"{quoted(name)} names more than one card; write {choices}")
    return found[0]


def forgone_cards(without: Iterable[str], ruleset: Ruleset) -> CardSets:
    """To go without a row is to open none of its restaurants, and to build none of its tiles."""
    names = Names.of(ruleset)
    restaurants = rows = pigeons = 0
    for typed in without:
        kind, key = card_named(typed, ruleset)
        if kind == "restaurant":
            restaurants |= 1 << names.restaurants.index(key)
        elif kind == "pigeon":
            pigeons |= 1 << names.pigeons.index(key)
        else:
            rows |= 1 << names.rows.index(key)
            for index, restaurant in enumerate(names.restaurants):
                if ruleset.restaurants[restaurant].row == key:
                    restaurants |= 1 << index
    return CardSets(restaurants, rows, pigeons)
