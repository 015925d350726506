"""Writing a chapter: asking its questions, recording the figures that it prints, and telling the answers."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, get_args

import pandas as pd

from analysis.checks.estimates import VERDICTS, Estimate, Figures, Play, Verdict, worst_at_each_table
from analysis.experiments.migrations import former_name
from analysis.experiments.study import Study
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived
from reports.chapter import Chapter, Diagnosis, PrintedTable, Section
from reports.charts.chart import Chart
from reports.charts.panels import Drawing
from reports.findings import Finding, Findings, distinct, told
from reports.wording import Words
from reports.writing.answer import Answer

VERDICTS_AS_TOLD: tuple[Verdict, ...] = ("problem", "fine", "inconclusive")
_WORKING_COLUMNS = ["floor", "ceiling", "reference", "scale", "severity", "shortfall", "growth"]

Says = str | Callable[[Estimate], str]  # the message that words each finding; by default, its measure's


def words_for(study: Study, lang: str) -> Words:
    return Words(lang, study.ruleset, study.play, study.counts)


class ChapterWriter:
    """Builds a chapter, one question at a time.

    The chapter's findings are those that it prints. `record` is for figures that all go into a chart or a table.
    `look_up` is for the others, of which only those that a sentence rests on become findings.
    """

    def __init__(self, key: str, study: Study, lang: str) -> None:
        self.study = study
        self.words = words_for(study, lang)
        self.largest_table = max(study.counts)  # where one player count must stand for all
        self.players = {play: study.players_of(play) for play in get_args(Play)}
        self.chapter = Chapter(self.words(f"chapter.{key}"))

    @property
    def section(self) -> Section:
        return self.chapter.sections[-1]

    def ask(self, question: str, aside: bool = False) -> None:
        self.chapter.sections.append(Section(self.words(f"ask.{question}"), aside))

    # Recording figures

    def answer(self, measure: Measure | Derived) -> Answer:
        """Records a measure of the games that pass the verdicts."""
        return self.record(self.study.observe(measure))

    def answer_with_mixed(self, measure: Measure) -> Answer:
        """Records a measure as `answer` does, with a study's mixed play beside it."""
        mixed = self.record(self.study.observe_styles(measure)) if self.study.has_mixed_play else None
        return replace(self.answer(measure), mixed=mixed)

    def record(self, figures: Figures, says: Says = "", **values: object) -> Answer:
        answer = self.look_up(figures, says, **values)
        self.chapter.findings += answer.findings
        return answer

    def record_all(self, figures: Iterable[Figures]) -> list[Answer]:
        return [self.record(measured) for measured in figures]

    def look_up(self, figures: Figures, says: Says = "", **values: object) -> Answer:
        """Makes findings of the figures without recording them. `values` fill in their sentences."""
        table = figures.table if "verdict" in figures.table else figures.table.assign(verdict="info")
        name = former_name(figures.measure, figures) if self.study.has_former_ids else figures.measure
        self.keep_table(name, table.drop(columns=_WORKING_COLUMNS, errors="ignore"))
        figures = figures._replace(played_by=figures.played_by or self.players[figures.play])
        findings = Findings(
            told(estimate, self.words, self.section.question, says(estimate) if callable(says) else says, **values)
            for estimate in figures.estimates()
        )
        return Answer(figures, findings)

    def include(self, estimates: Iterable[Estimate], prefix: str, words: Words, is_verdict: bool = True) -> Findings:
        """Records verdicts on another ruleset, in its words and under ids of their own."""
        if not is_verdict:
            estimates = (replace(estimate, verdict="info", tolerance=None, more_games=None) for estimate in estimates)
        findings = self.told(estimates, prefix, words)
        self.chapter.findings += findings
        return findings

    def told(self, estimates: Iterable[Estimate], prefix: str, words: Words) -> Findings:
        """Makes findings on another ruleset, in its words and under ids of their own, without recording them."""
        return Findings(
            replace(
                told(estimate, words, self.section.question),
                id=prefix + estimate.id,
                played_by=self.players[estimate.play],
            )
            for estimate in estimates
        )

    def keep_table(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Puts a table among the chapter's `tables`, and returns it."""
        self.chapter.tables[name] = table
        return table

    # Telling them

    def sentence(self, key: str, **values: Any) -> str:
        """Fills in a message under `tell`. The answer is taken to rest on any findings among the values."""
        for value in values.values():
            items = value if isinstance(value, list) else [value]
            self.rest_on(item for item in items if isinstance(item, Finding))
        return self.words(f"tell.{key}", **values)

    def tell(self, key: str, **values: Any) -> str:
        sentence = self.sentence(key, **values)
        self.section.answer.append(sentence)
        return sentence

    def tell_spread(self, key: str, answer: Answer, **values: Any) -> dict[str, Finding]:
        """Tells and returns the `lowest` and `highest` at the largest table; or `key_alike`, if they are alike."""
        extremes = answer.extremes(self.largest_table)
        if extremes:
            self.tell(key, **extremes, **values)
        else:
            well_measured = answer.with_enough_deals(self.largest_table)
            if len(well_measured) > 1:
                self.tell(f"{key}_alike", found=well_measured, first=well_measured[0], **values)
        return extremes

    def tell_verdicts(self, key: str, findings: Iterable[Finding], **values: Any) -> dict[Verdict, Findings]:
        """Tells one sentence for the table sizes that share a verdict, judging each by its worst finding.

        Returns those worst findings, by verdict.
        """
        worst = worst_at_each_table(findings).values()
        groups = {}
        for verdict in VERDICTS:
            groups[verdict] = Findings(finding for finding in worst if finding.verdict == verdict)
        for verdict in VERDICTS_AS_TOLD:
            # To say only that too few games were played is no answer, and page one says it once.
            if groups[verdict] and any(finding.has_enough_deals for finding in worst):
                self.tell(f"{key}_{verdict}", found=groups[verdict], **values)
        return groups

    def show(self, findings: Iterable[Finding]) -> None:
        """Answers with the findings' own sentences."""
        for finding in findings:
            self.rest_on([finding])
            self.section.answer.append(finding.text)

    def rest_on(self, findings: Iterable[Finding]) -> None:
        self.section.shown += [finding for finding in findings if finding not in self.section.shown]

    def remark(self, key: str, **values: Any) -> None:
        self.section.remarks.append(self.words(f"note.{key}", **values))

    def diagnosis(self, kind: str, about: str = "all") -> Diagnosis:
        return self.chapter.diagnoses.setdefault((kind, about), Diagnosis())

    def draw(self, name: str, drawing: Drawing | None, title: str, **values: Any) -> None:
        """Adds a chart. Its title is a message under `title`, and its caption is the message `shows.<name>`."""
        if drawing:
            heading = self.words(f"title.{title}", **values)
            caption = self.words(f"shows.{name}", **values)
            self.print_chart(name, Chart(heading, *drawing, caption=caption))

    def print_chart(self, name: str, chart: Chart) -> None:
        self.chapter.charts[name] = chart
        self.section.charts.append(chart)

    def print_table(self, table: PrintedTable) -> None:
        if table.rows:
            self.section.printed_tables.append(table)

    def done(self) -> Chapter:
        """Returns the finished chapter, without repeated findings. One that says nothing gets a note to that effect."""
        chapter = self.chapter
        if not any(section.answer or section.remarks for section in chapter.sections):
            chapter.sections[0].remarks.append(self.words("note.nothing_seen"))
        chapter.findings = distinct([*chapter.findings, *chapter.highlights])
        if self.study.has_former_ids:
            chapter.findings = _with_former_ids(chapter.findings)
            for section in chapter.sections:
                section.shown = _with_former_ids(section.shown)
        return chapter


def _with_former_ids(findings: Findings) -> Findings:
    renamed = Findings()
    for finding in findings:
        former = former_name(finding.measure, finding)
        renamed.append(replace(finding, id=former + finding.id.removeprefix(finding.measure)))
    return renamed
