"""A change in a measure between two sets of games: its words, its findings and its picture."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.comparison import change_unit
from analysis.experiments.conditions import Condition, other_endings, other_readings, readings
from analysis.measures.measure import Measure
from reports.chapters.answer import Answer
from reports.chapters.writer import ChapterWriter
from reports.charts import panels
from reports.findings import Finding
from reports.wording import Words
from reports.wording.cards import effects_text
from sims.rules.keys import split_key

Shifts = dict[str, Answer]  # by measure


def subject_label(words: Words, name: str, subject: dict[str, object]) -> str:
    return words(f"quantity.{name}", **{key: words.name(key, value) for key, value in subject.items()})


def with_wording(each: Measure | Figures, table: pd.DataFrame, words: Words, says: object) -> pd.DataFrame:
    """Adds what the sentence about a change needs."""
    unit = {"edge": "share", "gain": "points"}.get(each.unit, each.unit) if isinstance(each, Figures) else each.unit
    rows, margins = table.to_dict("records"), (table["high"] - table["low"]) / 2
    return table.assign(
        says=says,
        what=[subject_label(words, each.name, {key: row[key] for key in each.keys}) for row in rows],
        old=list(map(words.number, table["before"], [unit] * len(rows), margins)),
        delta=list(map(words.number, table["estimate"], ["edge" if unit == "share" else "gain"] * len(rows), margins)),
        new=list(map(words.number, table["after"], [unit] * len(rows), margins)),
    )


def condition_label(writer: ChapterWriter, name: str) -> str:
    """It says what the other games had, to follow `with`."""
    ruleset = writer.evidence.run.ruleset
    (value, *_) = (other_readings(ruleset) | other_endings(ruleset, writer.most)).get(name, {"": ""}).values()
    specific = f"condition.{name}_{str(value).lower()}"
    return writer.words(specific if writer.words.has(specific) else f"condition.{name}", count=value)


def shifts_under(writer: ChapterWriter, condition: Condition, recorded: bool = True) -> Shifts:
    found, label = {}, condition_label(writer, condition.name)
    for each, table in condition.shifts().items():
        table = with_wording(each, table, writer.words, "shift").assign(condition=label)
        prefix = f"with_{condition.name}_change_in_"
        figures = Figures(each.name, change_unit(each), each.keys, table, "experiment", prefix=prefix)
        found[each.name] = writer.add_all([figures])[0] if recorded else writer.borrow(figures)
    return found


def with_the_round_played_out(writer: ChapterWriter, players: int, seat: int, undone: bool = False) -> Finding | None:
    """What that does to a seat's win share in strong play; or `undone`, what a sudden end does."""
    is_sudden = writer.evidence.run.ruleset.rules.end_timing == "immediate"
    for condition in readings(writer.evidence):
        if condition.name == "end_timing" and condition.usual.is_strong and is_sudden != undone:
            return shifts_under(writer, condition, recorded=False)["seat_win_share"].one(players, seat=seat)
    return None


def shift_panels(
    writer: ChapterWriter, shifts: Mapping[str, Shifts], wanted: Sequence[tuple[str, dict[str, Any]]]
) -> panels.Drawing | None:
    """A row for each condition, and a panel for each of the wanted measures and subjects, at the largest table."""
    words, shown = writer.words, []
    for name, subject in wanted:
        marks = {row: each for row, answers in shifts.items() for each in answers[name].at(writer.most, **subject)}
        heading = words(f"panel.change_in_{name}", **{key: words.name(key, value) for key, value in subject.items()})
        shown += [panels.Panel(heading, marks, 0)] * bool(marks)
    labels = {row: condition_label(writer, row) for row in shifts}
    return panels.dots(shown, labels, words, own_scales=True) if shown else None


def instruction(words: Words, step: dict[str, Any]) -> str:
    """A change of one key, from `old` to `new`, as the designer would be told it."""
    table, *middle, last = split_key(step["key"])

    def shown(value: Any) -> str:
        if middle[1:] in (["effects"], ["on_open"]):
            return effects_text(words, {last: value})
        if last == "needs":
            return words.listed(need["at_least"] for need in value)
        listed = value if isinstance(value, list) else [value]
        return ", ".join(
            words.name("ingredient", each) if last == "cost" and isinstance(each, str) else str(each) for each in listed
        )

    name = "".join(middle) if table == "players" else words.name(table.removesuffix("s"), middle[0] if middle else last)
    inner = [{"effects": "effect", "on_open": "effect"}.get(each, each) for each in middle[1:]]
    messages = (*inner, f"{table}_{last}_{step['new']}", f"{table}_{last}", table, "other")
    key = next(each for each in messages if words.has(f"change.{each}"))
    return words(f"change.{key}", name=name, key=step["key"], old=shown(step["old"]), new=shown(step["new"]))
