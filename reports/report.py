"""What a command hands back: its chapters, with the PDF and `findings.json` written beside its games."""

import html
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.checks.evidence import Evidence
from reports import front_page
from reports.audience import Audience
from reports.chapter import Chapter
from reports.chapters import changes, comparison, sweep
from reports.chapters.contents import write_chapters, written
from reports.findings import Findings
from reports.front_page import Part
from reports.pdf import typeset
from reports.wording import Words
from sims.errors import unknown
from sims.files.output import write_json, write_whole
from sims.rules.loading import toml_value
from sims.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PDF, FINDINGS = "report.pdf", "findings.json"
# The commands that keep several runs: each one's chapter, and its page one.
_EXPERIMENTS: dict[str, tuple[Callable[..., None], Callable[[Chapter, Words], list[Part]]]] = {
    "comparison": (comparison.write, front_page.of_comparison),
    "sweep": (sweep.write, lambda chapter, words: []),
    "changes": (changes.write, front_page.of_changes),
}


@dataclass
class Report:
    path: Path  # the folder
    run: Run
    chapters: dict[str, Chapter] = field(repr=False)
    _front: list[Part] = field(repr=False)
    _printed: list[str] = field(repr=False)  # the chapters that a terminal or notebook shows

    @property
    def pdf(self) -> Path:
        return self.path / PDF

    @property
    def findings(self) -> Findings:
        return Findings(each for chapter in self.chapters.values() for each in chapter.findings)

    @property
    def tables(self) -> dict[str, Any]:
        return {name: table for chapter in self.chapters.values() for name, table in chapter.tables.items()}

    @property
    def charts(self) -> dict[str, Any]:
        return {name: chart for chapter in self.chapters.values() for name, chart in chapter.charts.items()}

    def plot(self, name: str, ax: Any = None) -> "Figure":
        if name not in self.charts:
            raise unknown("chart", name, self.charts)
        return self.charts[name](ax)

    def __str__(self) -> str:
        parts = ["\n".join([part.heading, *(f"  {line}" for line in _lines(part))]) for part in self._front]
        return "\n\n".join([str(self.chapters[name]) for name in self._printed] or parts)

    def _repr_html_(self) -> str:
        parts = [
            f"<h4>{html.escape(part.heading)}</h4>" + "".join(f"<p>{html.escape(line)}</p>" for line in _lines(part))
            for part in self._front
        ]
        shown = [self.chapters[name]._repr_html_() for name in self._printed] or parts
        return '<div class="tex2jax_ignore mathjax_ignore">' + "".join(shown) + "</div>"


def _lines(part: Part) -> list[str]:
    items = [f"{number}. {item}" if part.numbered else item for number, item in enumerate(part.items, 1)]
    return [*items, *part.remarks, *filter(None, [part.command])]


def report_run(evidence: Evidence, lang: str, printed: tuple[str, ...] = ()) -> Report:
    run, words = evidence.run, Words(lang, evidence.run.ruleset, evidence.reference.play)
    chapters = write_chapters(evidence, lang)
    command = run.manifest.get("command") or "banquete report DIR"
    if command.startswith("banquete simulate"):
        command += " --out DIR && banquete report DIR"
    report = Report(run.path, run, chapters, front_page.of_run(chapters, words), list(printed))
    return _published(report, words("report.title"), evidence, words, command)


def report_experiment(
    name: str, subject: tuple[Any, ...], run: Run, audience: Audience, folder: Path, command: str
) -> Report:
    """`subject` is what the chapter of that name tells, and `run` the one of its runs that stands for them all."""
    (write, front), evidence, words = _EXPERIMENTS[name], audience.evidence(run), Words(audience.lang, run.ruleset)
    chapter = written(name, evidence, audience.lang, write, *subject)
    report = Report(folder, run, {name: chapter}, front(chapter, words), [name])
    return _published(report, chapter.title, evidence, words, command)


def _published(report: Report, title: str, evidence: Evidence, words: Words, command: str) -> Report:
    command += f" --lang {words.lang}" * (words.lang != "en")
    for key, value in evidence.tolerances.model_dump(exclude_defaults=True).items():
        command += " --tolerance " + shlex.quote(f"{key}={toml_value(value)}")
    pdf = typeset(title, report._front, report.chapters.values(), evidence, words, command)
    notes = [
        {"question": section.question, "text": note}
        for chapter in report.chapters.values()
        for section in chapter.sections
        for note in section.notes
    ]
    problems = front_page.problems(front_page.checks_of(report.chapters), words)
    write_json(
        report.path / FINDINGS,
        {"format": 1, "problems": problems, "findings": [each.as_data() for each in report.findings], "notes": notes},
    )
    write_whole(report.pdf, pdf)
    return report
