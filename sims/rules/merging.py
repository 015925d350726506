"""Lays one ruleset's data over another's. A card may be called by any of its names."""

import copy
from collections.abc import Collection
from typing import Any

from sims.errors import InputError, quoted, unknown
from sims.files.text import fold
from sims.rules.naming import KINDS, ingredients_of, meant, referred_to
from sims.rules.vocabulary import DECOR, HALVES, MAJORITIES

Data = dict[str, Any]


def merged(base: Data, changes: Data, place: str, path: tuple[str, ...] = ()) -> Data:
    result, table = copy.deepcopy(base), path[0] if len(path) == 1 else ""
    for key, value in changes.items():
        if value is False and table in (*KINDS, "players"):
            if key not in result:
                raise InputError(f"{place}: cannot remove {unknown(table + ' entry', key, result)}")
            del result[key]
        elif isinstance(value, dict) and isinstance(result.get(key), dict):
            if table == "objectives" and fold(str(value.get("kind", ""))) not in ("", result[key].get("kind")):
                # The old kind's keys mean nothing to the new one.
                result[key] = {name: kept for name, kept in result[key].items() if name in ("points", "label")}
            result[key] = merged(result[key], value, place, (*path, key))
        elif table in ("objectives", "restaurants") and base and isinstance(value, dict) and _is_patch(value):
            raise InputError(f"{place}: {unknown(KINDS[table], key, base)} (a new one needs all its keys)")
        else:
            result[key] = value
    return result


def with_card_keys(table: str, cards: Data, old: Data, place: str, notes: list[str]) -> Data:
    """Under the keys of the cards that they mean. Beside a card's own key, another name for it is a new card."""
    others = {key: card for key, card in old.items() if key not in cards}
    found: dict[str, str] = {}
    for name in cards:
        key = name if name in old else meant(KINDS[table], name, others) or name
        if table == "resources" and key not in old and "/" in name:  # a new wild card, of ingredients that exist
            known = [*ingredients_of(old), *(each for each in found if "/" not in each)]
            key = "/".join(meant("ingredient", part, known) or part for part in name.split("/"))
        if key in found:
            raise InputError(f"{place}: {table}: {quoted(found[key])} and {quoted(name)} both mean {quoted(key)}")
        found[key] = name
    if renamed := [f"{name} as {key}" for key, name in found.items() if key != name]:
        notes.append(f"{place}: {table}: read {', '.join(renamed)}")
    return dict(zip(found, cards.values()))


def with_references(data: Data) -> Data:
    """With keys in place of the names by which cards refer to things. Whatever is amiss is left for the schema."""
    data = copy.deepcopy(data)

    def table(name: str) -> Data:
        return data[name] if isinstance(data.get(name), dict) else {}

    referred = {
        "restaurants": {"cost": ("ingredient", ingredients_of(table("resources"))), "row": ("row", table("rows"))},
        "objectives": {"decor": ("majority", DECOR), "half": ("majority", HALVES)},
    }
    for name, keys in referred.items():
        for card in table(name).values():
            for key in keys.keys() & card.keys() if isinstance(card, dict) else ():
                card[key] = _keys_for(card[key], *keys[key])
    for name, card in table("majority_cards").items():
        data["majority_cards"][name] = _keys_for(card, "majority", MAJORITIES)
    return data


def _keys_for(value: Any, kind: str, known: Collection[str]) -> Any:
    if isinstance(value, list):
        return [_keys_for(item, kind, known) for item in value[:100]]
    return referred_to(kind, fold(value), known) or value if isinstance(value, str) else value


def _is_patch(card: Data) -> bool:
    return not {"kind", "cost"} & card.keys()
