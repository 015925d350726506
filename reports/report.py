"""What a command hands back: its chapters, with the PDF and `findings.json` written beside its games."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from analysis.experiments.comparison import Comparison
from analysis.experiments.study import Study
from analysis.playtests.fit import Fit
from analysis.pricing.price_list import PriceList
from analysis.variants.health import Variant, told_in_full
from analysis.variants.proposal import Proposal
from analysis.variants.sweep import Sweep
from reports import outline
from reports.chapter import Chapter, tagged
from reports.chapters import changes, comparison, playtests, prices, sweep
from reports.chapters.contents import with_other_checks, write_chapters
from reports.charts.chart import Chart
from reports.findings import Findings, distinct
from reports.front import of_commands, of_run
from reports.front.page import Part, as_text, as_web_page
from reports.pdf import typeset
from reports.wording import Words
from reports.writing.standing import Challenged, tell_standings
from reports.writing.writer import ChapterWriter, words_for
from sims.errors import unknown
from sims.files.output import write_beside_edits, write_json
from sims.files.values import shell_line
from sims.rules.keys import toml_value
from sims.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PDF = "report.pdf"
FINDINGS = "findings.json"


@dataclass(repr=False)
class Report:
    path: Path  # the folder
    run: Run
    chapters: dict[str, Chapter]
    _front: list[Part]
    _printed: Chapter | None = None  # what a terminal or notebook shows, if not page one
    pdf: Path = Path(PDF)  # once it is written
    other_files: list[Path] = field(default_factory=list)
    _next_step: tuple[str, ...] = ()  # a sentence, and a command that must stay on one line

    @property
    def findings(self) -> Findings:
        return distinct(finding for chapter in self.chapters.values() for finding in chapter.findings)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: table for chapter in self.chapters.values() for name, table in chapter.tables.items()}

    @property
    def charts(self) -> dict[str, Chart]:
        return {name: chart for chapter in self.chapters.values() for name, chart in chapter.charts.items()}

    def plot(self, name: str, ax: "Axes | None" = None) -> "Figure":
        if name not in self.charts:
            raise unknown("chart", name, self.charts)
        return self.charts[name](ax)

    def __str__(self) -> str:
        text = str(self._printed) if self._printed else as_text(self._front)
        return "\n\n".join([text, "\n  ".join(self._next_step)]) if self._next_step else text

    __repr__ = __str__

    def _repr_html_(self) -> str:
        page = self._printed._repr_html_() if self._printed else as_web_page(self._front)
        return page + "".join(tagged(tag, text) for tag, text in zip(("p", "pre"), self._next_step))


def report_study(study: Study, lang: str) -> Report:
    """Reports on a study, or on a run of a user's own."""
    chapters = with_other_checks(write_chapters(study, lang), study, lang)
    words = words_for(study, lang)
    front = of_run.front_page(chapters, study, words)
    report = Report(study.main.run.path, study.main.run, chapters, front)
    return _published(report, outline.of_run(front, chapters, words), study, words)


def report_tournament(study: Study, lang: str) -> Report:
    """Reports on a tournament. The PDF tells only how the players fared, but every chapter's findings are kept."""
    chapters = write_chapters(study, lang)
    words = words_for(study, lang)
    front = of_commands.of_tournament(chapters, study, words)
    report = Report(study.main.run.path, study.main.run, chapters, front, chapters["metagame"])
    sections = [*chapters["metagame"].sections, *chapters["strategies"].sections]
    pages = outline.of_command(words("chapter.tournament"), front, sections, asides=True)
    return _published(report, pages, study, words)


# Each of these commands has one chapter. Its `study` holds the run that stands for all of the command's games.


def report_comparison(
    variants: list[Variant], compared: list[Comparison], precision: float | None, command: str, folder: Path, lang: str
) -> Report:
    """Reports on several drafts. `compared` sets each later variant beside the first."""
    told = told_in_full(variants)
    writer = ChapterWriter("comparison", replace(variants[told].study, command=command), lang)
    comparison.write(writer, variants, compared[told - 1], precision)
    front = of_commands.of_comparison(writer.done(), variants, writer.words, variants[told].prices is not None)
    rules = ", ".join(variant.label for variant in variants) if len(variants) > 2 else ""
    return _of_one_chapter("comparison", writer, front, folder, _challenged_drafts(variants), rules=rules)


def report_sweep(variants: list[Variant], swept: Sweep, command: str, folder: Path, lang: str) -> Report:
    writer = ChapterWriter("sweep", replace(variants[0].study, command=command), lang)
    sweep.write(writer, swept, variants)
    front = of_commands.of_sweep(writer.done(), writer.study, writer.words)
    return _of_one_chapter("sweep", writer, front, folder, _challenged_drafts(variants))


def report_balance(study: Study, proposal: Proposal, folder: Path, lang: str) -> Report:
    writer = ChapterWriter("changes", study, lang)
    changes.write(writer, proposal)
    front = of_commands.of_balance(writer.done(), study, writer.words)
    challenged = [Challenged.of_study(study, writer.words("column.as_printed"))]
    if proposal.changes:
        challenged.append(Challenged.of_study(proposal.after, writer.words("column.proposed"), "proposed_"))
    method = ("intervals", "verdicts", "balance", "tolerances")
    return _of_one_chapter("changes", writer, front, folder, challenged, method)


def report_prices(study: Study, priced: PriceList, folder: Path, lang: str) -> Report:
    writer = ChapterWriter("prices", study, lang)
    lines = prices.write(writer, priced)
    front = of_commands.of_prices(writer.done(), lines, study, writer.words)
    challenged = [Challenged.of_study(study, writer.words("column.as_printed"))]
    if priced.prices.confirmation:
        proposed = priced.prices.confirmation.study
        challenged.append(Challenged.of_study(proposed, writer.words("column.proposed"), "proposed_"))
    method = ("intervals", "verdicts", "prices", "tolerances")
    return _of_one_chapter("prices", writer, front, folder, challenged, method)


def report_standing(study: Study, folder: Path, lang: str) -> Report:
    """Reports only that the reference was beaten, for a command that has nothing else to tell."""
    writer = ChapterWriter("trust", study, lang)
    front = [of_commands.setting(study, writer.words)]
    return _of_one_chapter("trust", writer, front, folder, [Challenged.of_study(study)], ("intervals",))


def report_playtests(study: Study, fit: Fit, folder: Path, lang: str) -> Report:
    writer = ChapterWriter("playtests", study, lang)
    playtests.write(writer, fit)
    front = of_commands.of_playtests(writer.done(), study, writer.words)
    return _of_one_chapter("playtests", writer, front, folder, [], ("playtests",))


def ending_with_prototype(report: Report, rules: Path, lang: str) -> Report:
    """Ends what a report prints with the command that puts the rules that it proposes on a real table."""
    words = Words(lang)
    command = shell_line("banquete", "prototype", "--rules", rules, *(["--lang", lang] if lang != "en" else []))
    return replace(report, _next_step=(words("prototype.try_it"), command))


def _challenged_drafts(variants: list[Variant]) -> list[Challenged]:
    return [
        Challenged(variant.study.ruleset, variant.standing, variant.label, f"draft_{number}_")
        for number, variant in enumerate(variants, 1)
    ]


def _of_one_chapter(
    name: str,
    writer: ChapterWriter,
    front: list[Part],
    folder: Path,
    challenged: list[Challenged],
    method: tuple[str, ...] = outline.METHOD,
    rules: str = "",
) -> Report:
    """Finishes and writes a report of one chapter. Any warning that a reference was beaten goes first on page one."""
    if any(ruleset.standing for ruleset in challenged):
        warnings = tell_standings(writer, challenged)
        writer.section.aside = True
        if warnings:
            front = [Part(writer.words("report.beaten"), warnings), *front]
    chapter = writer.done()
    study = writer.study
    pages = replace(outline.of_command(chapter.title, front, chapter.sections), method=method, rules=rules)
    return _published(Report(folder, study.main.run, {name: chapter}, front), pages, study, writer.words)


def _command_to_reproduce(study: Study, lang: str) -> str:
    command = study.command or "banquete report DIR"
    if command.startswith("banquete simulate"):
        command += " --out DIR && banquete report DIR"
    if lang != "en":
        command += f" --lang {lang}"
    for key, value in study.tolerances.model_dump(exclude_unset=True, exclude={"format"}).items():
        command += " " + shell_line("--tolerance", f"{key}={toml_value(value)}")
    return command


def _published(report: Report, pages: outline.Outline, study: Study, words: Words) -> Report:
    """Writes the report's PDF and `findings.json`, and returns the report."""
    pdf = typeset(pages, study, words, _command_to_reproduce(study, words.lang))

    notes = []
    for chapter in report.chapters.values():
        for section in chapter.sections:
            for note in (*section.answer, *section.remedy, *section.steps, *section.remarks):
                notes.append({"question": section.question, "text": note})
    stored = {
        "format": 1,
        "command": study.command,
        "games": len(study.main.run),
        "lang": words.lang,
        "tolerances": study.tolerances.model_dump(exclude_defaults=True),
        "problems": of_run.problems(report.chapters, words),
        "findings": [finding.as_data() for finding in report.findings],
        "notes": notes,
    }
    write_json(report.path / FINDINGS, stored)
    report.pdf = write_beside_edits(report.path / PDF, pdf)
    study.store.save_sums()
    if study.own_run:
        study.own_run.save_sums()
    return report
