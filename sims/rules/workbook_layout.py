"""How a whole ruleset lies in a workbook: its tabs, and its lines of help."""

import tomllib
from functools import cache
from pathlib import Path

from sims.rules.switches import RULES
from sims.rules.vocabulary import EFFECTS, MAJORITIES, OBJECTIVE_KINDS, WHENS

# For each table of a ruleset, the title of its tab.
TABS = {
    "rules": "Rules",
    "players": "Players",
    "board": "Map",
    "resources": "Resources",
    "pigeons": "Pigeons",
    "restaurants": "Restaurants",
    "rows": "Rows",
    "objectives": "Objectives",
    "majority_cards": "Majority cards",
}
KEY, VALUE, HELP = "key", "value", "help"  # headings


@cache
def help_lines() -> dict[str, dict[str, str]]:
    """By table and key."""
    names = {"effects": ", ".join(EFFECTS), "kinds": ", ".join(OBJECTIVE_KINDS), "majorities": ", ".join(MAJORITIES)}
    names["whens"] = ", ".join(WHENS)
    tables = tomllib.loads((Path(__file__).with_name("printed") / "help.toml").read_text(encoding="utf-8"))
    tables["rules"] |= {key: rule.help for key, rule in RULES.items()}
    return {table: {key: line.format(**names) for key, line in lines.items()} for table, lines in tables.items()}
