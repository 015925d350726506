"""Page one: plain sentences, worst problem first."""

from dataclasses import dataclass, field

from reports.chapter import Chapter
from reports.findings import Finding, Findings
from reports.wording import Words

_MOST_PROBLEMS = 6
_MOST_NAMED = 4
_CARDS = ("objective", "restaurant", "end_reason", "player")


@dataclass
class Part:
    heading: str
    items: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    numbered: bool = False
    command: str = ""


def of_run(chapters: dict[str, Chapter], words: Words) -> list[Part]:
    checks = Findings(
        each
        for name, chapter in chapters.items()
        if name != "changes"
        for each in chapter.findings
        if each.verdict != "info"
    )
    verdicts = [each.verdict for each in checks]
    counted = words(
        "report.unsettled", total=len(checks), fine=verdicts.count("fine"), unsure=verdicts.count("inconclusive")
    )
    problems = _problems(checks.problems, words)
    parts = [Part(words("report.problems"), problems or [words("report.no_problems")], [counted], bool(problems))]
    studied = bool(chapters["changes"].tables or len(chapters["changes"].sections) > 1)
    if studied:
        parts += of_changes(chapters["changes"], words)
    tips = [each.text for each in chapters["guide"].highlights[: 2 if studied else 4]]
    parts.append(Part(words("report.winning"), tips, [words("note.observed" if tips else "report.no_tips")]))
    if not studied:
        glance = [
            *chapters["endings"].findings.of("mean_rounds"),
            *chapters["majorities"].findings.of("majorities_decide")[-1:],
        ]
        parts.append(Part(words("report.glance"), [each.text for each in glance], [words("report.left_out")]))
        parts[-1].command = "banquete study --depth full"
    return parts


def of_changes(chapter: Chapter, words: Words) -> list[Part]:
    steps = list(chapter.tables["proposal"]["text"]) if "proposal" in chapter.tables else []
    left = chapter.sections[-1].notes
    return [Part(words("report.changes"), steps, left if steps else [*chapter.sections[0].notes, *left], True)]


def of_comparison(chapter: Chapter, words: Words) -> list[Part]:
    moved = [each.text for section in chapter.sections for each in section.shown[:2] if each.moved]
    return [
        Part(words("report.moved"), moved, [words("report.nothing_moved")] * (not moved) + chapter.sections[-1].notes)
    ]


def _problems(problems: Findings, words: Words) -> list[str]:
    """One sentence for each kind of problem: its worst case, then the other cards or player counts that share it."""
    kinds: dict[tuple[str, bool], list[Finding]] = {}
    for each in problems:
        kinds.setdefault((each.measure, each.is_too_high and "seat" not in each.subject), []).append(each)
    sentences = []
    for worst, *rest in list(kinds.values())[:_MOST_PROBLEMS]:
        key = next((key for key in _CARDS if key in worst.subject and len(worst.subject) == 1), None)
        same = [each for each in rest if key is None or each.subject == worst.subject]
        counts = sorted({each.players for each in same} - {worst.players})
        others = list(dict.fromkeys(words.name(key, each.subject[key]) for each in rest if key and each not in same))
        if len(others) > _MOST_NAMED:
            others[_MOST_NAMED:] = [words("report.and_more", count=len(others) - _MOST_NAMED)]
        text = worst.text + (
            words("report.also_counts", counts=words.listed(counts)) if counts and len(worst.subject) < 2 else ""
        )
        sentences.append(text + (words("report.also", others=words.listed(others)) if others else ""))
    return sentences
