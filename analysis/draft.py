"""Drafting a chapter: asking its questions, and picking what to show of each answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analysis.chapter import Chapter, Section, Sheet
from analysis.charts import plots
from analysis.charts.chart import Chart
from analysis.findings import Finding, Findings, findings_of
from analysis.inquiry import Inquiry
from analysis.tally import Measure

_MOST_PROBLEMS_SHOWN = 5


@dataclass
class Answer:
    """One measure's table and findings, with ways to pick from them."""

    name: str
    unit: str
    keys: tuple[str, ...]
    table: pd.DataFrame
    findings: Findings

    def __bool__(self) -> bool:
        return bool(self.findings)

    def highest(self, players: int | None = None) -> Findings:
        """For each player count, or for one. It goes by the interval's near end, so few games do not win by luck."""
        return self._extremes(1, players)

    def lowest(self, players: int | None = None) -> Findings:
        return self._extremes(-1, players)

    def at(self, players: int | None = None, **subject: Any) -> Findings:
        return Findings(
            each
            for each in self.findings
            if players in (None, each.players) and subject.items() <= each.subject.items()
        )

    def problems_or(self, others: Iterable[Finding]) -> Findings:
        return self.findings.problems[:_MOST_PROBLEMS_SHOWN] or Findings(others)

    def _extremes(self, sign: int, players: int | None) -> Findings:
        counts = sorted({each.players for each in self.at(players)})
        return Findings(
            max(self.at(count), key=lambda each: (each.low if sign > 0 else -each.high, sign * each.estimate))
            for count in counts
        )


class Draft:
    """Builds a chapter, one question at a time."""

    def __init__(self, key: str, inquiry: Inquiry) -> None:
        self.inquiry, self.words = inquiry, inquiry.words
        self.most = max(inquiry.counts)  # where one player count must stand for all
        self._chapter = Chapter(self.words(f"chapter.{key}"))

    def ask(self, question: str) -> None:
        self._chapter.sections.append(Section(self.words(f"ask.{question}")))

    def answer(self, measure: Measure, inquiry: Inquiry | None = None, prefix: str = "") -> Answer:
        """With `inquiry`, the measure is taken on another of the study's runs, and a prefix keeps its ids apart."""
        inquiry = inquiry or self.inquiry
        table = inquiry.table(measure)
        if prefix:  # only the main run passes verdicts; Trust says where the others disagree
            table = table.assign(says=measure.name, verdict="info")
        return self.add(prefix + measure.name, measure.unit, measure.keys, table, games=len(inquiry.run))

    def add(
        self, name: str, unit: str, keys: tuple[str, ...], table: pd.DataFrame, basis: str = "observed", games: int = 0
    ) -> Answer:
        table = table if "verdict" in table else table.assign(verdict="info")
        question = self._section.question
        found = findings_of(name, unit, keys, table, self.words, question, games or len(self.inquiry.run), basis)
        self._chapter.findings += found
        self.keep(name, table)
        return Answer(name, unit, keys, table[table["low"].abs() < float("inf")], found)

    def keep(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """A table for readers of the chapter, without the working columns."""
        working = [
            "floor",
            "ceiling",
            "reference",
            "severity",
            "growth",
            "says",
            "what",
            "old",
            "new",
            "delta",
            "start",
        ]
        self._chapter.tables[name] = table.drop(columns=working if "estimate" in table else [], errors="ignore")
        return table

    def show(self, *groups: Iterable[Finding]) -> None:
        shown = self._section.shown
        for group in groups:
            shown += [finding for finding in group if finding not in shown]

    def note(self, key: str, **values: Any) -> None:
        self.say(self.words(f"note.{key}", **values))

    def say(self, sentence: str) -> None:
        self._section.notes.append(sentence)

    def include(self, findings: Iterable[Finding], prefix: str) -> Findings:
        """Findings made elsewhere, under ids of their own."""
        own = Findings(replace(each, id=prefix + each.id, question=self._section.question) for each in findings)
        self._chapter.findings += own
        return own

    def chart(self, name: str, chart: Chart) -> None:
        self._chapter.charts[name] = chart
        self._section.charts.append(chart)

    def dots(self, answer: Answer, headline: Sequence[Finding], axis: str, **options: Any) -> None:
        """An answer's intervals, titled with one of its findings."""
        if headline:
            if answer.keys[0] == "player":
                options.setdefault("colours", self.inquiry.player_colours)
            label = self.words(f"axis.{axis}")
            chart = plots.intervals(
                headline[-1].text, answer.table, self.words, answer.keys, answer.unit, label, **options
            )
            self.chart(answer.name, chart)

    def sheet(
        self,
        key: str,
        header: Sequence[str],
        rows: list[list[str]],
        text_columns: int = 1,
        names: Iterable[str] = (),
        **values: Any,
    ) -> None:
        """`header` holds the keys of the first columns' titles; `names` are the titles of any others."""
        if rows:
            titles = [*(self.words(f"column.{title}") for title in header), *names]
            self._section.sheets.append(Sheet(self.words(f"caption.{key}", **values), titles, rows, text_columns))

    def figures(self, answers: Sequence[Answer], players: int, **subject: Any) -> list[str]:
        """A row of a sheet: each answer's estimate for one subject."""
        found = (answer.at(players, **subject) for answer in answers)
        return [self.words.number(each[0].estimate, each[0].unit) if each else "–" for each in found]

    def done(self) -> Chapter:
        for section in self._chapter.sections:
            if not (section.shown or section.notes or section.charts or section.sheets):
                section.notes.append(self.words("note.nothing_seen"))
        return self._chapter

    @property
    def _section(self) -> Section:
        return self._chapter.sections[-1]


def even_share(players: int) -> float:
    return 1 / players


def zero(players: int) -> float:
    return 0.0
