"""Lays one ruleset's data over another's. A card may be called by any of its names."""

import copy
from collections.abc import Collection
from typing import Any

from sims.errors import InputError, quoted, unknown
from sims.files.text import fold
from sims.rules.effects import BOXED_PIGEONS, written_out
from sims.rules.keys import numbered_powers
from sims.rules.naming import KINDS, ingredients_of, meant, referred_to
from sims.rules.vocabulary import DECOR, EFFECTS, HALVES, MAJORITIES

_LONGEST_INITIALS = 3
_REMOVABLE = ("on_open", "bonus", "powers", "only_if", "per", "limit", "points_if_kept")

Data = dict[str, Any]


def merged(base: Data, changes: Data, place: str, path: tuple[str, ...] = ()) -> Data:
    """`base` is left as it is, and shares its unchanged tables with the result."""
    result = dict(base)
    table = path[0] if len(path) == 1 else ""
    for key, value in changes.items():
        if table == "pigeons" and value is not False and dict in (type(value), type(result.get(key))):
            if key in result or key in BOXED_PIGEONS:
                result[key] = written_out(key, result.get(key, {}))
            value = value if isinstance(value, dict) else {"copies": value}
        if isinstance(value, dict) and key == "powers" and len(path) == 2:
            result[key] = numbered_powers(key, result.get(key)) if all(map(str.isdecimal, value)) else None
        if value is False and len(path) >= 2 and (key in _REMOVABLE or path[-1] == "powers"):
            result.pop(key, None)
        elif value is False and table in (*KINDS, "players"):
            if key not in result:
                raise InputError(f"{place}: cannot remove {unknown(table + ' entry', key, result)}")
            del result[key]
        elif isinstance(value, dict) and isinstance(result.get(key), dict):
            if table == "objectives" and fold(str(value.get("kind", ""))) not in ("", result[key].get("kind")):
                # The old kind's keys mean nothing to the new one.
                result[key] = {name: kept for name, kept in result[key].items() if name in ("points", "label")}
            old = dict(result[key])
            for replaced in _replaced_whole(key, value):
                old.pop(replaced, None)
            result[key] = merged(old, value, place, (*path, key))
        elif (
            table in ("objectives", "restaurants", "pigeons") and base and isinstance(value, dict) and _is_patch(value)
        ):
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
    keyed = {}
    for key, name in found.items():
        is_new = key not in old and table in ("restaurants", "objectives", "pigeons") and isinstance(cards[name], dict)
        keyed[str(key)] = _label_as_typed(name) | cards[name] if is_new else cards[name]
    return keyed


def _label_as_typed(name: str) -> Data:
    """A key is printed with one capital, so `BBQ New York` needs a label. A name in capitals throughout does not."""
    typed = " ".join(getattr(name, "typed", name).replace("_", " ").split())
    is_shouted = typed.isupper() and len(typed) > _LONGEST_INITIALS
    return {} if typed[1:] == typed[1:].lower() or is_shouted else {"label": typed}


def with_references(data: Data) -> Data:
    """With keys in place of the names by which cards refer to things. Whatever is amiss is left for the schema."""
    data = copy.deepcopy(data)

    def table(name: str) -> Data:
        return data[name] if isinstance(data.get(name), dict) else {}

    places = {"row": ("row", table("rows")), "decor": ("majority", DECOR), "half": ("majority", HALVES)}

    def count(each: Any) -> Any:
        if isinstance(each, dict):
            return with_keys(each, places | {"count": ("majority", MAJORITIES)})
        return _keys_for(each, "majority", MAJORITIES)

    def with_keys(card: Data, referred: dict[str, tuple[str, Collection[str]]]) -> Data:
        card |= {key: _keys_for(card[key], *referred[key]) for key in referred.keys() & card.keys()}
        for key, value in card.items():
            if key in ("effects", "on_open") and isinstance(value, dict):
                named = {_keys_for(name, "effect", EFFECTS): number for name, number in value.items()}
                card[key] = named if len(named) == len(value) else value
            elif key == "needs" and isinstance(value, list):
                card[key] = list(map(count, value[:100]))
            elif key in ("per", "only_if"):
                card[key] = count(value)
            elif key == "bonus" and isinstance(value, dict):
                with_keys(value, {})
            elif key == "powers" and isinstance(value, list | dict):
                powers = value if isinstance(value, list) else [value, *value.values()]
                for power in powers[:100]:
                    if isinstance(power, dict):
                        with_keys(power, {})
        return card

    for name in ("restaurants", "objectives", "pigeons"):
        for card in table(name).values():
            if isinstance(card, dict):
                with_keys(card, places | {"cost": ("ingredient", ingredients_of(table("resources")))})
    for name, card in table("majority_cards").items():
        data["majority_cards"][name] = list(map(count, card[:100])) if isinstance(card, list) else card
    return data


def _keys_for(value: Any, kind: str, known: Collection[str]) -> Any:
    if isinstance(value, list):
        return [_keys_for(item, kind, known) for item in value[:100]]
    return referred_to(kind, fold(value), known) or value if isinstance(value, str) else value


def _is_patch(card: Data) -> bool:
    return not {"kind", "cost", "when", "effects"} & card.keys()


def _replaced_whole(key: str, value: Data) -> list[str]:
    """A card that is written out again keeps none of its old effects, and a count none of its old keys."""
    if key == "per" and "count" in value:
        return ["half", "decor", "row"]
    if key == "only_if" and "count" in value:
        return ["half", "decor", "row", "at_least", "at_most"]
    return [each for each in ("effects", "on_open", "only_if") if each in value and {"when", "cost"} & value.keys()]
