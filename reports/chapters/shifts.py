"""The words that a sentence about a change in a measure needs."""

import pandas as pd

from analysis.experiments.comparison import change_unit
from analysis.measures.measure import Measure
from reports.wording import Words


def subject_label(words: Words, name: str, subject: dict[str, object]) -> str:
    return words(f"quantity.{name}", **{key: words.name(key, value) for key, value in subject.items()})


def with_wording(each: Measure, table: pd.DataFrame, words: Words, says: object) -> pd.DataFrame:
    """Adds what the sentence about a change needs."""
    return table.assign(
        says=says,
        what=[
            subject_label(words, each.name, {key: row[key] for key in each.keys}) for row in table.to_dict("records")
        ],
        old=[words.number(value, each.unit) for value in table["before"]],
        delta=[words.number(value, change_unit(each)) for value in table["estimate"]],
        new=[words.number(value, each.unit) for value in table["after"]],
    )
