"""Writing a chapter: asking its questions, and picking what to show of each answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analysis.checks.estimates import Estimate, Figures
from analysis.checks.evidence import Evidence
from analysis.measures.measure import Derived, Measure
from reports.chapter import Chapter, Section, Sheet
from reports.charts import plots
from reports.charts.chart import Chart, colour_of
from reports.findings import Finding, Findings, told
from reports.wording import Words

_MOST_PROBLEMS_SHOWN = 5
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


@dataclass
class Answer:
    """One measure's table and findings, with ways to pick from them."""

    name: str
    unit: str
    keys: tuple[str, ...]
    table: pd.DataFrame
    findings: Findings
    mixed: "Answer | None" = None  # in a study, the same measure among the styles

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


class ChapterWriter:
    """Builds a chapter, one question at a time."""

    def __init__(self, key: str, evidence: Evidence, lang: str) -> None:
        self.evidence, self.reference = evidence, evidence.reference
        self.words = Words(lang, evidence.run.ruleset, self.reference.play)
        self.most = max(evidence.counts)  # where one player count must stand for all
        self.player_colours = {name: colour_of(index) for index, name in enumerate(evidence.run.players)}
        self._chapter = Chapter(self.words(f"chapter.{key}"))

    def ask(self, question: str) -> None:
        self._chapter.sections.append(Section(self.words(f"ask.{question}")))

    def answer(self, measure: Measure | Derived) -> Answer:
        """A measure of the games that pass the verdicts. A study's mixed play is recorded beside them."""
        main = self.of_main_run(measure)
        return (
            main
            if self.reference is self.evidence
            else replace(self._added(self.reference.figures(measure)), mixed=main)
        )

    def of_main_run(self, measure: Measure | Derived) -> Answer:
        return self._added(self.evidence.figures(measure))

    def add(self, name: str, unit: str, keys: tuple[str, ...], table: pd.DataFrame, basis: str = "observed") -> Answer:
        return self._added(Figures(name, unit, keys, table, basis, len(self.evidence.run), play=self.evidence.play))

    def add_all(self, figures: Iterable[Figures]) -> list[Answer]:
        return [self._added(each) for each in figures]

    def add_aside(self, figures: Figures, prefix: str) -> Answer:
        """Figures of another run, under ids of their own and with no verdict."""
        return self._added(figures._replace(prefix=prefix, table=figures.table.assign(verdict="info")))

    def keep_each(self, name: str, table_of: Callable[[Evidence], pd.DataFrame]) -> pd.DataFrame:
        """Keeps the main run's table and strong play's, and returns the one that `answer` goes by."""
        table = self.keep(name, table_of(self.evidence))
        return table if self.reference is self.evidence else self.keep(f"strong_{name}", table_of(self.reference))

    def keep(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """A table for readers of the chapter, without the working columns."""
        self._chapter.tables[name] = table.drop(columns=_WORKING if "estimate" in table else [], errors="ignore")
        return table

    def show(self, *groups: Iterable[Finding]) -> None:
        shown = self._section.shown
        for group in groups:
            shown += [finding for finding in group if finding not in shown]

    def beside(self, answer: Answer, shown: Iterable[Finding], tolerance: float) -> None:
        """Shows strong play's findings, each with its twin from mixed play, and says if they clearly differ by more."""
        differ = set()
        for strong in shown:
            twins = answer.mixed.at(strong.players, **strong.subject) if answer.mixed else ()
            self.show([strong], twins)
            differ |= {strong.players for twin in twins if strong.differs_from(twin, tolerance)}
        if differ:
            self.note("play_differs", counts=self.words.listed(sorted(differ)))

    def note(self, key: str, **values: Any) -> None:
        self.say(self.words(f"note.{key}", **values))

    def say(self, sentence: str) -> None:
        self._section.notes.append(sentence)

    def include(self, estimates: Iterable[Estimate], prefix: str, words: Words, is_verdict: bool = True) -> Findings:
        """Verdicts on another ruleset, in its words and under ids of their own."""
        estimates = (
            estimates
            if is_verdict
            else (replace(each, verdict="info", tolerance=None, more_games=None) for each in estimates)
        )
        own = Findings(replace(told(each, words, self._section.question), id=prefix + each.id) for each in estimates)
        self._chapter.findings += own
        return own

    def chart(self, name: str, chart: Chart) -> None:
        self._chapter.charts[name] = chart
        self._section.charts.append(chart)

    def dots(self, answer: Answer, headline: Sequence[Finding], axis: str, **options: Any) -> None:
        """An answer's intervals, titled with one of its findings."""
        if headline:
            if answer.keys[0] == "player":
                options.setdefault("colours", self.player_colours)
            label = self.words(f"axis.{axis}")
            chart = plots.intervals(
                headline[-1].text, answer.table, self.words, answer.keys, answer.unit, label, **options
            )
            self.chart(answer.name, chart)

    def chart_alone(self, name: str, answer: Answer, axis: str) -> None:
        """A chart for those who ask for it by name, which the report does not print."""
        if answer:
            label = self.words(f"axis.{axis}")
            self._chapter.charts[name] = plots.intervals(
                answer.highest()[-1].text, answer.table, self.words, answer.keys, answer.unit, label, reference=zero
            )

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

    def cells(self, answers: Sequence[Answer], players: int, **subject: Any) -> list[str]:
        """A row of a sheet: each answer's estimate for one subject."""
        found = (answer.at(players, **subject) for answer in answers)
        return [self.words.number(each[0].estimate, each[0].unit) if each else "–" for each in found]

    def done(self) -> Chapter:
        for section in self._chapter.sections:
            if not (section.shown or section.notes or section.charts or section.sheets):
                section.notes.append(self.words("note.nothing_seen"))
        return self._chapter

    def _added(self, figures: Figures) -> Answer:
        name, unit, keys, table, *_ = figures
        found = Findings(told(each, self.words, self._section.question) for each in figures.estimates())
        self._chapter.findings += found
        table = self.keep(figures.prefix + name, table if "verdict" in table else table.assign(verdict="info"))
        return Answer(name, unit, keys, table[table[["low", "high"]].abs().min(axis=1) < float("inf")], found)

    @property
    def _section(self) -> Section:
        return self._chapter.sections[-1]


def even_share(players: int) -> float:
    return 1 / players


def zero(players: int) -> float:
    return 0.0
