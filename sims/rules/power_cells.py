"""A card's powers in the cells of a sheet: whole in one cell, or with a column for each part."""

import itertools
import re
from typing import Any

from sims.errors import InputError, quoted
from sims.files.numbers import with_minus_signs
from sims.files.text import fold
from sims.rules import cells
from sims.rules.limits import MAX_POWERS
from sims.rules.naming import referred_to
from sims.rules.power_words import (
    NUMBER,
    Keys,
    add_once,
    numbered,
    read_condition,
    read_count,
    read_moment,
    read_per,
    read_power,
    read_powers,
)
from sims.rules.vocabulary import EFFECTS, WHENS

PARTS = ("when", "only_if", "per")  # of the power whose effects are in another column
_PIGEON_MOMENTS = ("drawn", "kept")
_LONGEST_CELL = 3000  # a card with as many powers as it may have prints less
_BONUS = rf"(?is)\+?({NUMBER}) *(?:points?|puntos?|pts|vp|pv)? *(?:per|for each|for every|por cada|por|/|[x×] ) *(.+)"


def read_cell(deck: str, column: str, cell: str) -> Any:
    """A cell of effects gives a list of powers, each with as many of its keys as the cell tells."""
    if len(cell) > _LONGEST_CELL:
        raise InputError(f"{quoted(cell)} is too long")
    cell = with_minus_signs(cell)
    if column == "when":
        return read_moment(cell, _PIGEON_MOMENTS if deck == "pigeons" else WHENS)
    if column == "only_if":
        return read_condition(cell)
    if column == "per":
        return read_per(cell)
    if column == "needs":
        return [read_count(name) | {"at_least": number} for name, number in numbered(cell, "income 8")]
    if column == "effects":
        return [read_power(cell, _PIGEON_MOMENTS)]
    return [_read_bonus(cell)] if column == "bonus" else read_powers(cell)


def _read_bonus(cell: str) -> Keys:
    match = re.fullmatch(_BONUS, cell.rstrip("."))
    if match:
        return {"effects": {"points": cells.number(match[1])}, "per": read_per(match[2])}
    powers = read_powers(cell) if re.search(":", cell) else []
    if len(powers) != 1 or powers[0].get("when") != "end":
        raise InputError(f"cannot read {quoted(cell)}; write points for each of a count, as in 2 per pigeons")
    return powers[0]


def with_powers_joined(card: Keys, says_on_open: bool = False) -> Keys:
    """Turns what the cells of a pigeon or a restaurant gave into its keys in a ruleset."""
    card = dict(card)
    if "effects" in card:
        (power,) = card.pop("effects")
        add_once(card, power)
        return card
    if "cost" not in card:
        return card

    parts = {key: card.pop(key) for key in PARTS if key in card}
    openers = card.pop("on_open", [])
    powers = openers + card.pop("powers", [])
    bonuses = card.pop("bonus", [])
    if parts and len(powers or bonuses) != 1:
        raise InputError(f"its {next(iter(parts))!r} needs the effects of just one power beside it")
    for power in (powers or bonuses)[:1]:
        add_once(power, parts)

    for place, power in enumerate(powers + bonuses):
        is_short_form = "when" not in power or len(powers) > MAX_POWERS
        if place >= len(powers):
            usual = "end"
        else:
            usual = "opened" if says_on_open and place < len(openers) else _usual_moment(power)
        power = {"when": usual} | power
        short = _short_form(power) if is_short_form or place >= len(powers) else {}
        if short and all(card.get(key, value) == value for key, value in short.items()):
            card |= short
        else:
            card["powers"] = [*card.get("powers", []), power]
    return card


def _usual_moment(power: Keys) -> str:
    if power["effects"].keys() & {"discount", "hand_limit", "touching"}:
        return "always"
    return "end" if "per" in power and power["effects"].keys() == {"points"} else "opened"


def _short_form(power: Keys) -> Keys:
    if power["when"] == "opened" and power.keys() == {"when", "effects"}:
        return {"on_open": power["effects"]}
    if power["when"] == "end" and power.keys() == {"when", "effects", "per"} and power["effects"].keys() == {"points"}:
        return {"bonus": {"points": power["effects"]["points"], "per": power["per"]}}
    return {}


def reads_as_a_power(deck: str, column: str, cell: str) -> bool:
    """As against a remark in the designer's own words, such as `the best one`."""
    try:
        return bool(read_cell(deck, column, cell))
    except InputError:
        return False


def is_told_by(card: Keys, told: list[Keys]) -> bool:
    """Whether a card, as a ruleset writes it, already has all that a cell tells."""
    if "needs" in card:
        return told == card["needs"]
    powers = [card, *card.get("powers", [])]
    if "on_open" in card:
        powers.append({"when": "opened", "effects": card["on_open"]})
    if "bonus" in card:
        powers.append({"when": "end", "effects": {"points": card["bonus"]["points"]}, "per": card["bonus"]["per"]})
    return all(any(power | keys == power for power in powers) for keys in told)


def names_an_effect(remark: str) -> bool:
    words = re.findall(r"[^\W\d]+", remark[:1000])
    phrases = [*words, *map(" ".join, itertools.pairwise(words))]
    return any(referred_to("effect", fold(each), EFFECTS) for each in phrases)


def has_digit(remark: str) -> bool:
    return any(map(str.isdigit, remark))


def written_cell(column: str, value: Any) -> str:
    """The cell that `read_cell` reads as this value of a card's key."""
    if column == "when":
        return str(value)
    if column == "only_if":
        return ", ".join(_written_condition(value))
    if column == "per":
        every = f"{value['every']} " if "every" in value else ""
        up_to = f", up to {value['up_to']} times" if "up_to" in value else ""
        return f"{every}{_written_count(value)}{up_to}"
    if column == "bonus":
        return f"{value['points']} per {written_cell('per', value['per'])}"
    if column == "needs":
        return ", ".join(f"{_written_count(need)} {need['at_least']}" for need in value)
    if column == "powers":
        return " ".join(map(_written_power, value))
    return ", ".join(f"{name} {number}" for name, number in value.items())


def _written_power(power: Keys) -> str:
    clauses = [power["when"], *(f"if {clause}" for clause in _written_condition(power.get("only_if", {})))]
    if "per" in power:
        clauses.append(f"per {written_cell('per', power['per'])}")
    if "limit" in power:
        clauses.append(f"{power['limit']} times a game")
    return f"{', '.join(clauses)}: {written_cell('effects', power['effects'])}."


def _written_condition(condition: Keys) -> list[str]:
    clauses = [condition["place"]] if "place" in condition else []
    for bound in ("at_least", "at_most"):
        if bound in condition:
            clauses.append(f"{bound.replace('_', ' ')} {condition[bound]} {_written_count(condition)}")
    return clauses


def _written_count(count: Keys) -> str:
    narrowing = count.get("half") or count.get("decor") or count.get("row")
    return f"{count['count']} ({narrowing})" if narrowing else count["count"]
