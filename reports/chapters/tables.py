"""From answers to printed tables."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import Any

from reports.chapter import PrintedTable
from reports.chapters.answer import Answer
from reports.wording import Words


def sheet(
    words: Words, caption: str, header: Iterable[str], rows: list[list[str]], texts: int = 1, **values: Any
) -> PrintedTable:
    """`header` holds the keys of the columns' titles, and the first `texts` columns hold text."""
    return PrintedTable(words(f"caption.{caption}", **values), [words(f"column.{key}") for key in header], rows, texts)


def grid(
    words: Words, caption: str, answers: Sequence[Answer], labels: Mapping[Any, str] | None = None, **values: Any
) -> PrintedTable:
    """A row for each subject, and under each measure a column for each player count. A measure of zeros is left out."""
    if not (answers := [each for each in answers if any(finding.estimate for finding in each.findings)]):
        return PrintedTable("", [], [])
    (key,) = answers[0].keys
    subjects = dict.fromkeys(each.subject[key] for answer in answers for each in answer.findings)
    labels = labels or {subject: words.name(key, subject) for subject in subjects}
    cells = [_column(words, answer, count, labels) for answer in answers for count in answer.counts]
    return PrintedTable(
        words(f"caption.{caption}", **values) + f" {words('caption.stars')}" * ("*" in "".join(map("".join, cells))),
        [words(f"column.{key}"), *(words("column.at_table", n=count) for answer in answers for count in answer.counts)],
        [list(row) for row in zip(labels.values(), *cells)],
        groups=[(words(f"column.{answer.name}"), len(answer.counts)) for answer in answers],
    )


def _column(words: Words, answer: Answer, count: int, rows: Iterable[Any]) -> list[str]:
    found, margin = answer.by_row(count), median(each.margin for each in answer.findings)
    return [
        words.number(found[row].estimate, answer.unit, margin) + "*" * (not found[row].is_solid)
        if row in found
        else "–"
        for row in rows
    ]
