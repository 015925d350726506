"""Two arms on the same deals: what was changed, what moved, and what did not."""

import numpy as np
import pandas as pd

from analysis.experiments.changed_cards import ChangedCards
from analysis.experiments.comparison import (
    CANDIDATE,
    HEADLINES,
    QUESTIONS,
    Comparison,
    change_unit,
    half_width,
    pairing_gains,
)
from analysis.measures.objectives import objective_claimed
from reports.chapters import changed_cards, pictures, tables
from reports.chapters.answer import Answer
from reports.chapters.shifts import with_wording
from reports.chapters.writer import ChapterWriter
from reports.findings import Finding

_MOST_TOLD = 3  # measures in one answer


def write(writer: ChapterWriter, comparison: Comparison, precision: float | None, cards: ChangedCards | None) -> None:
    changes = comparison.sized_changes(writer.evidence.tolerances)
    if cards:
        changed_cards.write(writer, cards, comparison.after.ruleset)
    # A comparison leads with the thing that was changed.
    first = "moved_players" if CANDIDATE in comparison.after.players else ""
    for question in sorted(QUESTIONS, key=lambda each: each != first):
        writer.ask(question)
        answers = []
        for each in QUESTIONS[question]:
            table = with_wording(
                each, changes[each], writer.words, np.where(changes[each]["moved"], "moved", "not_moved")
            )
            answers.append(
                answer := writer.add(f"change_in_{each.name}", change_unit(each), each.keys, table, "experiment")
            )
            if each in (*HEADLINES, objective_claimed):
                _draw(writer, answer, ranked=each is objective_claimed)
        _tell(writer, answers, question == first)
        rows = [
            [
                each.row["what"].rstrip(","),
                str(each.players),
                *(each.row[key] for key in ("old", "new", "delta")),
                each.span,
            ]
            for answer in answers
            for each in answer.findings
            if each.moved
        ]
        header = ["figure", "players", "before", "after", "change", "interval"]
        writer.sheet(tables.sheet(writer.words, "moved", header, rows, question=writer.section.question))
    writer.ask("pairing", aside=True)
    _pairing(writer, comparison, pairing_gains(changes))
    if precision:
        reached = half_width(comparison)
        key = "precision_met" if reached <= precision else "precision_missed"
        writer.tell(key, wanted=100 * precision, reached=100 * reached, level=1 - comparison.alpha)


def _draw(writer: ChapterWriter, answer: Answer, ranked: bool) -> None:
    moved = [each for each in answer.findings if each.moved]
    most = max(moved, key=lambda each: abs(each.estimate), default=None)
    title = "nothing_moved" if not most else "most_up" if most.estimate > 0 else "most_down"
    # A long chart of nothing is left to those who ask for it.
    drawing = pictures.dots(answer, writer.words, pictures.zero, ranked)
    writer.draw(answer.name, drawing, title, printed=bool(moved) or not ranked, **(most.row if most else {}))


def _tell(writer: ChapterWriter, answers: list[Answer], of_candidate: bool) -> None:
    """The largest move of each measure, and the other tables at which it goes the same way."""
    if of_candidate:
        for each in answers[0].at(player=CANDIDATE):
            writer.tell("moved" if each.moved else "not_moved", shift=each, **each.row)
        return
    largest = [
        (answer, max(moved, key=_size))
        for answer in answers
        if (moved := [each for each in answer.findings if each.moved])
    ]
    for answer, most in sorted(largest, key=lambda pair: -_size(pair[1]))[:_MOST_TOLD]:
        writer.tell("moved", shift=most, **most.row)
        alike = [
            each for each in answer.at(**most.subject) if each.moved and each.sign == most.sign and each is not most
        ]
        if alike:
            writer.tell("moved_alike", found=alike)
    if not largest:
        verdicts = {each.verdict for answer in answers for each in answer.findings}
        writer.tell("all_small" if verdicts == {"fine"} else "none_clear")


def _size(finding: Finding) -> float:
    """In tolerances, so that measures can be compared."""
    return finding.severity


def _pairing(writer: ChapterWriter, comparison: Comparison, table: pd.DataFrame) -> None:
    if comparison.before.seed != comparison.after.seed:
        writer.tell("unpaired")
    elif table.empty:
        writer.tell("identical_arms")
    else:
        gain = writer.keep("pairing_gain", table)["gain"]
        writer.tell("pairing", gain=gain.median(), least=gain.min(), most=gain.max(), games=len(comparison.before))
