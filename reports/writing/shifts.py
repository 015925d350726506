"""How the headline figures shift under another condition: its words, its findings and its picture."""

from collections.abc import Mapping, Sequence

from analysis.study.conditions import Condition, other_readings, readings
from reports.charts import panels
from reports.findings import Finding
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter

Shifts = dict[str, Answer]  # by measure


def condition_label(writer: ChapterWriter, name: str) -> str:
    """Says what the games under a condition had, worded to follow `with`."""
    ruleset = writer.study.ruleset
    value, *_ = other_readings(ruleset).get(name, {"": ""}).values()
    specific = f"condition.{name}_{str(value).lower()}"
    return writer.words(specific if writer.words.has(specific) else f"condition.{name}", count=value)


def shifts_under(writer: ChapterWriter, condition: Condition) -> Shifts:
    label = condition_label(writer, condition.name)
    return {figures.name: writer.look_up(figures, "shift", condition=label) for figures in condition.shifts()}


def with_the_round_played_out(writer: ChapterWriter, players: int, seat: int, undone: bool = False) -> Finding | None:
    """Gives how playing out the last round, or with `undone` a sudden end, shifts a seat's wins in strong play."""
    study = writer.study
    is_sudden = study.ruleset.rules.end_timing == "immediate"
    for condition in readings(study):
        if condition.name == "end_timing" and condition.usual is study.reference and is_sudden != undone:
            return shifts_under(writer, condition)["seat_win_share"].one(players, seat=seat)
    return None


def shift_panels(
    writer: ChapterWriter, shifts: Mapping[str, Shifts], wanted: Sequence[tuple[str, Mapping[str, object]]]
) -> panels.Drawing | None:
    """Draws a row for each condition, and a panel for each wanted measure and subject, at the largest table."""
    words = writer.words
    shown = []
    for name, subject in wanted:
        marks = {}
        for row, answers in shifts.items():
            for finding in answers[name].at(writer.largest_table, **subject):
                marks[row] = finding
        heading = words(f"panel.change_in_{name}", **{key: words.name(key, value) for key, value in subject.items()})
        if marks:
            writer.chapter.findings += marks.values()
            shown.append(panels.Panel(heading, marks, 0))
    labels = {row: condition_label(writer, row) for row in shifts}
    return panels.dots(shown, labels, words, own_scales=True) if shown else None
