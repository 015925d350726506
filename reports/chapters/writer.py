"""Writing a chapter: asking its questions, recording every figure, and telling the few that answer them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.checks.estimates import VERDICTS, Estimate, Figures, worst_at_each_table
from analysis.checks.evidence import Evidence
from analysis.measures.measure import Derived, Measure
from reports.chapter import Chapter, Diagnosis, PrintedTable, Section
from reports.chapters.answer import Answer
from reports.charts.chart import Chart
from reports.charts.panels import Drawing
from reports.findings import Finding, Findings, told
from reports.wording import Words

_WORKING = [
    "floor",
    "ceiling",
    "reference",
    "severity",
    "uncured",
    "growth",
    "says",
    "what",
    "old",
    "new",
    "delta",
    "start",
]


class ChapterWriter:
    """Builds a chapter, one question at a time."""

    def __init__(self, key: str, evidence: Evidence, lang: str) -> None:
        self.evidence, self.reference = evidence, evidence.reference
        self.words = Words(lang, evidence.run.ruleset, self.reference.play, evidence.counts)
        self.most = max(evidence.counts)  # where one player count must stand for all
        self.chapter = Chapter(self.words(f"chapter.{key}"))

    @property
    def section(self) -> Section:
        return self.chapter.sections[-1]

    def ask(self, question: str, aside: bool = False) -> None:
        self.chapter.sections.append(Section(self.words(f"ask.{question}"), aside))

    # Recording figures

    def answer(self, measure: Measure | Derived) -> Answer:
        """A measure of the games that pass the verdicts. A study's mixed play is recorded beside them."""
        main = self.of_main_run(measure)
        if self.reference is self.evidence:
            return main
        return replace(self._added(self.reference.figures(measure)), mixed=main)

    def of_main_run(self, measure: Measure | Derived) -> Answer:
        return self._added(self.evidence.figures(measure))

    def add(self, name: str, unit: str, keys: tuple[str, ...], table: pd.DataFrame, basis: str = "observed") -> Answer:
        return self._added(Figures(name, unit, keys, table, basis, len(self.evidence.run), play=self.evidence.play))

    def add_all(self, figures: Iterable[Figures]) -> list[Answer]:
        return [self._added(each) for each in figures]

    def add_aside(self, figures: Figures, prefix: str) -> Answer:
        """Figures of another run, under ids of their own and with no verdict."""
        return self._added(figures._replace(prefix=prefix, kind="", table=figures.table.assign(verdict="info")))

    def borrow(self, figures: Figures) -> Answer:
        """Figures that another chapter records."""
        found = Findings(told(each, self.words, self.section.question) for each in figures.estimates())
        return Answer(figures.name, figures.unit, figures.keys, figures.table, found)

    def include(self, estimates: Iterable[Estimate], prefix: str, words: Words, is_verdict: bool = True) -> Findings:
        """Verdicts on another ruleset, in its words and under ids of their own."""
        if not is_verdict:
            estimates = (replace(each, verdict="info", tolerance=None, more_games=None) for each in estimates)
        own = Findings(replace(told(each, words, self.section.question), id=prefix + each.id) for each in estimates)
        self.chapter.findings += own
        return own

    def keep(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """A table for readers of the chapter, without the working columns."""
        self.chapter.tables[name] = table.drop(columns=_WORKING if "estimate" in table else [], errors="ignore")
        return table

    def keep_each(self, name: str, table_of: Callable[[Evidence], pd.DataFrame]) -> pd.DataFrame:
        """Keeps the main run's table and strong play's, and returns the one that `answer` goes by."""
        table = self.keep(name, table_of(self.evidence))
        return table if self.reference is self.evidence else self.keep(f"strong_{name}", table_of(self.reference))

    # Telling them

    def sentence(self, key: str, **values: Any) -> str:
        """The message under `tell`. The answer is taken to rest on any findings among the values."""
        for value in values.values():
            self.rest_on(each for each in (value if isinstance(value, list) else [value]) if isinstance(each, Finding))
        return self.words(f"tell.{key}", **values)

    def tell(self, key: str, **values: Any) -> str:
        self.section.answer.append(sentence := self.sentence(key, **values))
        return sentence

    def tell_spread(self, key: str, answer: Answer, **values: Any) -> dict[str, Any]:
        """Tells and returns the `lowest` and `highest` at the largest table; or `key_alike`, if they are alike."""
        if extremes := answer.extremes(self.most):
            self.tell(key, **extremes, **values)
        elif len(found := answer.solid(self.most)) > 1:
            self.tell(f"{key}_alike", found=found, first=found[0], **values)
        return extremes

    def tell_verdicts(self, key: str, findings: Iterable[Finding], **values: Any) -> dict[str, Findings]:
        """A sentence for the tables that share a verdict, each table going by its worst. Returns those, by verdict."""
        worst = worst_at_each_table(findings).values()
        groups = {verdict: Findings(each for each in worst if each.verdict == verdict) for verdict in VERDICTS}
        for verdict in ("problem", "fine", "inconclusive"):
            # To say only that too few games were played is no answer, and page one says it once.
            if groups[verdict] and any(each.is_solid for each in worst):
                self.tell(f"{key}_{verdict}", found=groups[verdict], **values)
        return groups

    def show(self, findings: Iterable[Finding]) -> None:
        """Answers with the findings' own sentences."""
        for each in findings:
            self.rest_on([each])
            self.section.answer.append(each.text)

    def rest_on(self, findings: Iterable[Finding]) -> None:
        self.section.shown += [each for each in findings if each not in self.section.shown]

    def remark(self, key: str, **values: Any) -> None:
        self.section.remarks.append(self.words(f"note.{key}", **values))

    def diagnosis(self, kind: str, about: str = "all") -> Diagnosis:
        return self.chapter.diagnoses.setdefault((kind, about), Diagnosis())

    def draw(self, name: str, drawing: Drawing | None, title: str, printed: bool = True, **values: Any) -> None:
        """Its title is a message under `title`, and its caption is the one under `shows` that has its name."""
        if drawing:
            heading, caption = self.words(f"title.{title}", **values), self.words(f"shows.{name}", **values)
            self.chart(name, Chart(heading, *drawing, caption=caption), printed)

    def offer(self, name: str, drawing: Drawing | None, **values: Any) -> None:
        """A chart for those who ask for it by name, which the report does not print."""
        if drawing:
            self.chart(name, Chart(self.words(f"shows.{name}", **values), *drawing), printed=False)

    def chart(self, name: str, chart: Chart, printed: bool = True) -> None:
        self.chapter.charts[name] = chart
        self.section.charts += [chart] * printed

    def sheet(self, sheet: PrintedTable) -> None:
        self.section.sheets += [sheet] * bool(sheet.rows)

    def done(self) -> Chapter:
        if not any(each.answer or each.remarks for each in self.chapter.sections):
            self.chapter.sections[0].remarks.append(self.words("note.nothing_seen"))
        return self.chapter

    def _added(self, figures: Figures) -> Answer:
        answer, table = self.borrow(figures), figures.table
        self.chapter.findings += answer.findings
        table = self.keep(figures.prefix + figures.name, table if "verdict" in table else table.assign(verdict="info"))
        return replace(answer, table=table[table[["low", "high"]].abs().min(axis=1) < float("inf")])
