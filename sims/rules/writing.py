"""Rulesets as TOML that people read and edit."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any

from sims.rules.keys import toml_key, toml_value
from sims.rules.switches import RULES
from sims.rules.vocabulary import COUNTS, EFFECTS, MAJORITIES, OBJECTIVE_KINDS, WHENS

_TABLES_OF_TABLES = ("players", "rows")
_COMMENTS = {
    "": "A whole ruleset. Edit it, then check it with: banquete rules FILE\n"
    'To write only what differs from another, start a file with  extends = "banquete".',
    "rules": "\n".join(fill(f"{key}: {rule.help}", 116, subsequent_indent="  ") for key, rule in RULES.items()),
    "players": "One table for each player count. ring: how far in from the map's edge restaurants stand.\n"
    "bonus_points, bonus_cards, bonus_income: a starting bonus for each seat, such as [0, 1, 2].",
    "board": "North is up; at most 30×30.   . paving   p pigeon   F fountain   B band   W flower bed   L lamp",
    "resources": "Copies of each card. A new name is a new ingredient; a card with slashes pays for one of its parts.",
    "pigeons": "Copies of each pigeon card. A new one is played when it is drawn, or kept for later:\n"
    '  feast = { copies = 3, when = "drawn", effects = { draw = 3 } }\n' + fill(f"Effects: {', '.join(EFFECTS)}.", 116),
    "restaurants": 'Add or delete a line to add or remove a restaurant. label = "…" is its name in reports.\n'
    'It may have effects, on_open = { draw = 1 }, and a bonus = { points = 2, per = { count = "pigeons" } }.\n'
    'Others are written  powers = [{ when = "each_turn", effects = { draw = 1 } }].\n'
    + fill(f"Moments: {', '.join(WHENS)}.", 116)
    + '\nA card table can also come from a spreadsheet: restaurants = "cards.csv", above the first table.',
    "rows": 'One row of terrace tiles for each category, left to right. "+" is an income space.',
    "objectives": "Each kind, with the keys that it needs:\n"
    + "\n".join(f"  {kind}: {', '.join(sorted(keys))}" for kind, keys in OBJECTIVE_KINDS.items())
    + '\nNeeds are written as in  needs = [{ count = "income", at_least = 8 }].\n'
    + fill(f"Counts: {', '.join(COUNTS)}.", 116),
    "majority_cards": fill(f"Choose among {', '.join(MAJORITIES)}.", 116),
}


def as_toml(data: Mapping[str, Any], commented: bool = False) -> str:
    def comment(key: str) -> list[str]:
        return [f"# {line}" for line in _COMMENTS[key].splitlines()] if commented else []

    lines = comment("") + [_entry(key, value) for key, value in data.items() if not isinstance(value, dict)]
    for name, table in data.items():
        if isinstance(table, dict):
            lines += ["", *comment(name)]
            nested = {f"{name}.{toml_key(key)}": inner for key, inner in table.items()}
            for title, entries in (nested if name in _TABLES_OF_TABLES else {name: table}).items():
                lines += [f"[{title}]", *(_entry(key, value) for key, value in entries.items()), ""]
            lines.pop()
    return "\n".join(lines) + "\n"


def _entry(key: str, value: Any) -> str:
    return (
        f'map = """\n{value}"""'
        if key == "map" and isinstance(value, str)
        else f"{toml_key(key)} = {toml_value(value)}"
    )
