"""The words that a sentence about a change in a measure needs."""

from typing import Any

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.measures.measure import Measure
from reports.wording import Words


def subject_label(words: Words, name: str, subject: dict[str, object]) -> str:
    return words(f"quantity.{name}", **{key: words.name(key, value) for key, value in subject.items()})


def with_wording(each: Measure | Figures, table: pd.DataFrame, words: Words, says: object) -> pd.DataFrame:
    """Adds what the sentence about a change needs."""
    unit = {"edge": "share", "gain": "points"}.get(each.unit, each.unit) if isinstance(each, Figures) else each.unit
    return table.assign(
        says=says,
        what=[
            subject_label(words, each.name, {key: row[key] for key in each.keys}) for row in table.to_dict("records")
        ],
        old=[words.number(value, unit) for value in table["before"]],
        delta=[words.number(value, "edge" if unit == "share" else "gain") for value in table["estimate"]],
        new=[words.number(value, unit) for value in table["after"]],
    )


def instruction(words: Words, step: dict[str, Any]) -> str:
    """A change of one key, from `old` to `new`, as the designer would be told it."""
    table, *middle, last = step["key"].split(".")

    def shown(value: Any) -> str:
        listed = value if isinstance(value, list) else [value]
        return ", ".join(
            words.name("ingredient", each) if isinstance(each, str) and last == "cost" else str(each) for each in listed
        )

    name = "".join(middle) if table == "players" else words.name(table.removesuffix("s"), middle[0] if middle else last)
    key = next(each for each in (f"{table}_{last}", table, "other") if words.has(f"change.{each}"))
    return words(f"change.{key}", name=name, key=step["key"], old=shown(step["old"]), new=shown(step["new"]))
