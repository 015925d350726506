"""How the headline figures shift under another condition: its words, its findings and its picture."""

from collections.abc import Mapping, Sequence

from analysis.study.conditions import Condition, other_readings, readings
from reports.charts import panels
from reports.findings import Finding
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter

Shifts = dict[str, Answer]  # by measure


def condition_label(writer: ChapterWriter, name: str) -> str:
    """It says what the other games had, to follow `with`."""
    ruleset = writer.study.ruleset
    (value, *_) = other_readings(ruleset).get(name, {"": ""}).values()
    specific = f"condition.{name}_{str(value).lower()}"
    return writer.words(specific if writer.words.has(specific) else f"condition.{name}", count=value)


def shifts_under(writer: ChapterWriter, condition: Condition) -> Shifts:
    label = condition_label(writer, condition.name)
    return {each.name: writer.look_up(each, "shift", condition=label) for each in condition.shifts()}


def with_the_round_played_out(writer: ChapterWriter, players: int, seat: int, undone: bool = False) -> Finding | None:
    """What that does to a seat's win share in strong play; or `undone`, what a sudden end does."""
    study = writer.study
    is_sudden = study.ruleset.rules.end_timing == "immediate"
    for condition in readings(study):
        if condition.name == "end_timing" and condition.usual is study.reference and is_sudden != undone:
            return shifts_under(writer, condition)["seat_win_share"].one(players, seat=seat)
    return None


def shift_panels(
    writer: ChapterWriter, shifts: Mapping[str, Shifts], wanted: Sequence[tuple[str, Mapping[str, object]]]
) -> panels.Drawing | None:
    """A row for each condition, and a panel for each of the wanted measures and subjects, at the largest table."""
    words = writer.words
    shown = []
    for name, subject in wanted:
        marks = {row: each for row, answers in shifts.items() for each in answers[name].at(writer.largest, **subject)}
        heading = words(f"panel.change_in_{name}", **{key: words.name(key, value) for key, value in subject.items()})
        if marks:
            writer.chapter.findings += marks.values()
            shown.append(panels.Panel(heading, marks, 0))
    labels = {row: condition_label(writer, row) for row in shifts}
    return panels.dots(shown, labels, words, own_scales=True) if shown else None
