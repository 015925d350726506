"""From answers to printed tables."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import median
from typing import Any

from analysis.checks.estimates import Estimate
from reports.chapter import PrintedTable
from reports.wording import Words
from reports.writing.answer import Answer


def titled(
    words: Words, caption: str, header: Iterable[str], rows: list[list[str]], texts: int = 1, **values: Any
) -> PrintedTable:
    """Makes a table. `header` holds the keys of the columns' titles, and the first `texts` columns hold text."""
    return PrintedTable(words(f"caption.{caption}", **values), [words(f"column.{key}") for key in header], rows, texts)


def cells(words: Words, estimate: Estimate, *forms: str) -> list[str]:
    """Prints one estimate in several of the forms that `Words` knows, or its number of `players` or `games`."""
    counts = {"players": estimate.players, "games": estimate.games}
    return [str(counts[form]) if form in counts else words.format_field(estimate, form) for form in forms]


def grid(
    words: Words, caption: str, answers: Sequence[Answer], labels: Mapping[Any, str] | None = None, **values: Any
) -> PrintedTable:
    """Makes a table with a row for each subject, and under each measure a column for each player count.

    A measure whose figures are all zero is left out.
    """
    answers = [answer for answer in answers if any(finding.estimate for finding in answer.findings)]
    if not answers:
        return PrintedTable("", [], [])
    (key,) = answers[0].keys
    subjects = dict.fromkeys(finding.subject[key] for answer in answers for finding in answer.findings)
    labels = labels or {subject: words.name(key, subject) for subject in subjects}

    header = [words(f"column.{key}")]
    columns = []
    for answer in answers:
        for count in answer.counts:
            header.append(words("column.at_table", n=count))
            columns.append(_column(words, answer, count, labels))
    title = words(f"caption.{caption}", **values)
    if any("*" in cell for column in columns for cell in column):
        title += f" {words('caption.stars')}"
    return PrintedTable(
        title,
        header,
        [list(row) for row in zip(labels.values(), *columns)],
        groups=[(words(f"column.{answer.name}"), len(answer.counts)) for answer in answers],
    )


def _column(words: Words, answer: Answer, count: int, rows: Iterable[Hashable]) -> list[str]:
    """Returns an answer's cells at one table size. A star marks too few deals, and a dash a row with no figure."""
    by_row = answer.by_row(count)
    margin = median(finding.margin for finding in answer.findings)
    column = []
    for row in rows:
        finding = by_row.get(row)
        if finding:
            number = words.number(finding.estimate, finding.unit, margin)
            column.append(number if finding.has_enough_deals else f"{number}*")
        else:
            column.append("–")
    return column
