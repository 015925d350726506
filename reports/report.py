"""What a command hands back: its chapters, with the PDF and `findings.json` written beside its games."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.checks.evidence import Evidence
from reports import outline
from reports.audience import Audience
from reports.chapter import Chapter
from reports.chapters import changes, comparison, playtests, sweep
from reports.chapters.contents import write_chapters, written
from reports.findings import Findings
from reports.front import of_commands, of_run
from reports.front.page import Part, as_text, as_web_page
from reports.pdf import typeset
from reports.wording import Words
from sims.errors import unknown
from sims.files.output import write_beside_edits, write_json
from sims.files.values import shell_line
from sims.rules.keys import toml_value
from sims.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PDF, FINDINGS = "report.pdf", "findings.json"
# The commands that keep several runs: each one's chapter, and its page one.
_EXPERIMENTS: dict[str, tuple[Callable[..., None], Callable[..., list[Part]]]] = {
    "comparison": (comparison.write, of_commands.of_comparison),
    "sweep": (sweep.write, of_commands.of_sweep),
    "changes": (changes.write, of_commands.of_balance),
    "playtests": (playtests.write, of_commands.of_playtests),
}


@dataclass
class Report:
    path: Path  # the folder
    run: Run
    chapters: dict[str, Chapter] = field(repr=False)
    _front: list[Part] = field(repr=False)
    _printed: Chapter | None = field(default=None, repr=False)  # what a terminal or notebook shows, if not page one
    pdf: Path = field(init=False, repr=False)
    other_files: list[Path] = field(default_factory=list, repr=False)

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
        return str(self._printed) if self._printed else as_text(self._front)

    def _repr_html_(self) -> str:
        return self._printed._repr_html_() if self._printed else as_web_page(self._front)


def report_run(evidence: Evidence, lang: str) -> Report:
    chapters, words = write_chapters(evidence, lang), _words(evidence, lang)
    front = of_run.front_page(chapters, evidence, words)
    report = Report(evidence.run.path, evidence.run, chapters, front)
    return _published(report, outline.of_run(front, chapters, words), evidence, words, _command_of(evidence.run))


def report_tournament(evidence: Evidence, lang: str) -> Report:
    """Its PDF tells only how the players fared, but it has the findings of every chapter."""
    chapters, words = write_chapters(evidence, lang), _words(evidence, lang)
    front = of_commands.of_tournament(chapters, evidence, words)
    report = Report(evidence.run.path, evidence.run, chapters, front, chapters["metagame"])
    sections = [*chapters["metagame"].sections, *chapters["strategies"].sections]
    pages = outline.of_command(words("chapter.tournament"), front, sections, asides=True)
    return _published(report, pages, evidence, words, _command_of(evidence.run))


def report_experiment(
    name: str, subject: tuple[Any, ...], run: Run, audience: Audience, folder: Path, command: str
) -> Report:
    """`subject` is what the chapter of that name tells, and `run` the one of its runs that stands for them all."""
    (write, front_page), evidence = _EXPERIMENTS[name], audience.evidence(run)
    chapter, words = written(name, evidence, audience.lang, write, *subject), _words(evidence, audience.lang)
    front = front_page(chapter, evidence, words, *subject)
    pages = outline.of_command(chapter.title, front, chapter.sections)
    if name == "playtests":
        pages.method = ("playtests",)
    return _published(Report(folder, run, {name: chapter}, front), pages, evidence, words, command)


def _words(evidence: Evidence, lang: str) -> Words:
    return Words(lang, evidence.run.ruleset, evidence.reference.play, evidence.counts)


def _command_of(run: Run) -> str:
    command = run.manifest.get("command") or "banquete report DIR"
    return command + " --out DIR && banquete report DIR" * command.startswith("banquete simulate")


def _published(report: Report, pages: outline.Outline, evidence: Evidence, words: Words, command: str) -> Report:
    command += f" --lang {words.lang}" * (words.lang != "en")
    tolerances = evidence.tolerances.model_dump(exclude_defaults=True)
    for key, value in tolerances.items():
        command += " " + shell_line("--tolerance", f"{key}={toml_value(value)}")
    pdf = typeset(pages, evidence, words, command)
    notes = [
        {"question": section.question, "text": note}
        for chapter in report.chapters.values()
        for section in chapter.sections
        for note in (*section.answer, *section.steps, *section.remarks)
    ]
    findings = [each.as_data() for each in report.findings]
    problems = of_run.problems(report.chapters, words)
    basis = {"games": len(evidence.run), "lang": words.lang, "tolerances": tolerances}
    write_json(
        report.path / FINDINGS, {"format": 1, **basis, "problems": problems, "findings": findings, "notes": notes}
    )
    report.pdf = write_beside_edits(report.path / PDF, pdf)
    evidence.keep()
    return report
