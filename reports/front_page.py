"""Page one: plain sentences, worst problem first."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from analysis.checks.estimates import by_problem
from reports.chapter import Chapter
from reports.findings import Finding, Findings
from reports.wording import Words


@dataclass
class Part:
    heading: str
    items: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    numbered: bool = False
    command: str = ""


def problems(findings: Iterable[Finding], words: Words) -> list[dict[str, Any]]:
    """Page one's list, as `findings.json` holds it: one entry for each kind and subject, worst first."""
    return [
        {"kind": kind, "subject": about, "text": _sentence(found, words), "findings": [each.id for each in found]}
        for (kind, about), found in by_problem(findings).items()
    ]


def checks_of(chapters: dict[str, Chapter]) -> Findings:
    """Beside a study's own checks, those of its proposal are about other rules."""
    own = [chapter for name, chapter in chapters.items() if name != "changes" or len(chapters) == 1]
    return Findings(each for chapter in own for each in chapter.findings if each.kind and each.verdict != "info")


def of_run(chapters: dict[str, Chapter], words: Words) -> list[Part]:
    checks = checks_of(chapters)
    verdicts = [each.verdict for each in checks]
    counted = words(
        "report.unsettled", total=len(checks), fine=verdicts.count("fine"), unsure=verdicts.count("inconclusive")
    )
    lines = _problem_lines(checks, words)
    remarks = [counted, words("report.strong_judges" if words.play else "report.own_players")]
    parts = [Part(words("report.problems"), lines or [words("report.no_problems")], remarks, bool(lines))]
    studied = bool(chapters["changes"].tables or len(chapters["changes"].sections) > 1)
    if studied:
        parts += of_changes(chapters["changes"], words)
    guide = chapters["guide"].sections[0]
    tips = [each.text for each in guide.shown[: 2 if studied else 3]]
    parts.append(Part(words("report.winning"), tips, [] if tips else guide.notes))
    if not studied:
        prefix = "strong_" * bool(words.play)
        glance = [
            *chapters["endings"].findings.of(prefix + "mean_rounds")[-1:],
            *chapters["majorities"].findings.of(prefix + "majorities_decide")[-1:],
        ]
        parts.append(Part(words("report.glance"), [each.text for each in glance], [words("report.left_out")]))
        parts[-1].command = "banquete study --depth full"
    return parts


def of_changes(chapter: Chapter, words: Words) -> list[Part]:
    steps = list(chapter.tables["proposal"]["text"]) if "proposal" in chapter.tables else []
    left = chapter.sections[-1].notes
    return [Part(words("report.changes"), steps, left if steps else [*chapter.sections[0].notes, *left], True)]


def of_comparison(chapter: Chapter, words: Words) -> list[Part]:
    cards = [section for section in chapter.sections if any(each.kind for each in section.shown)]
    parts = [Part(each.question, [*each.notes, *(finding.text for finding in each.shown)]) for each in cards]
    moved = [each.text for section in chapter.sections for each in section.shown[:2] if each.moved]
    remarks = [words("report.nothing_moved")] * (not moved) + chapter.sections[-1].notes
    return [*parts, Part(words("report.moved"), moved, remarks)]


def _sentence(found: list[Finding], words: Words) -> str:
    """The worst case, and the other player counts that share it."""
    worst = found[0]
    counts = sorted({each.players for each in found if _are_alike(each, worst)} - {worst.players})
    return worst.text + (words("report.also_counts", counts=words.listed(counts)) if counts else "")


def _are_alike(one: Finding, other: Finding) -> bool:
    return (one.name, one.is_too_high) == (other.name, other.is_too_high)


def _problem_lines(checks: Findings, words: Words) -> list[str]:
    """Problems that are alike share a line, which names every one of them."""
    groups: list[list[list[Finding]]] = []
    for found in by_problem(checks).values():
        alike = next((group for group in groups if _are_alike(group[0][0], found[0])), None)
        if alike is None:
            groups.append([found])
        else:
            alike.append(found)
    lines = []
    for worst, *rest in groups:
        others = [words.name(found[0].kind, found[0].about) for found in rest]
        lines.append(_sentence(worst, words) + (words("report.also", others=words.listed(others)) if others else ""))
    return lines
