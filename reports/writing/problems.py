"""Problems in words. Those that are alike share a sentence, in a chapter and on page one."""

from collections.abc import Iterable
from typing import Any

from analysis.cards.verdicts import IN_POINTS
from analysis.checks.catalogue import CHECK_NAMED
from analysis.checks.estimates import by_problem
from analysis.evaluation.evaluation import with_a_figure
from reports.findings import Finding, Findings
from reports.wording import Words
from reports.writing.writer import ChapterWriter

Group = dict[tuple[str, str], list[Finding]]  # by kind and subject, worst first
_MOST_NAMED = 4
_DECISIVE = 0.5  # added to the chance of winning


def groups_of(findings: Iterable[Finding]) -> list[Group]:
    """Worst first. The seats are one problem, since what one gains the others lose."""
    groups: dict[object, Group] = {}
    for problem, found in by_problem(findings).items():
        groups.setdefault("seat" if problem[0] == "seat" else _nature(_telling(found)), {})[problem] = found
    return sorted(groups.values(), key=lambda group: not decides_games(group))


def decides_games(group: Group) -> bool:
    """A card that wins games by itself can cause the other problems, so it comes before them."""
    findings = [finding for found in group.values() for finding in found if finding.name in CHECK_NAMED]
    return any(CHECK_NAMED[finding.name].is_in_wins and finding.low > _DECISIVE for finding in findings)


def summary(group: Group, words: Words) -> str:
    """The worst case, the tables at which it shows, and the other cards that share it."""
    found, *others = group.values()
    worst = _telling(found)
    alike = [each for each in found if _nature(each) == _nature(worst)]
    name, side, _ = _nature(worst)
    key = f"problem.{name}_{side}"
    named = {kind: words.name(kind, value) for kind, value in worst.subject.items()}
    sentence = words(key, worst=worst, found=alike, **named) if words.has(key) else worst.text
    rest = [each[0] for each in others if each[0].subject]
    if worst.kind == "seat":  # some win too much, and others too little
        return " ".join([sentence, *(words("report.other_seat", seat=each) for each in rest)])
    return f"{sentence} {words('report.also', others=rest)}" if rest else sentence


def tell_problems(writer: ChapterWriter, findings: Iterable[Finding]) -> list[Group]:
    groups = groups_of(findings)
    for group in groups:
        writer.rest_on(found[0] for found in group.values())
        writer.section.answer.append(summary(group, writer.words))
    return groups


def tell_card_verdicts(writer: ChapterWriter, cards: str, findings: Iterable[Finding], **values: Any) -> list[Group]:
    """The problems among one kind of card, then the rest: those still open by name, and the others as fine."""
    judged = Findings(each for each in with_a_figure(findings) if each.verdict != "info")
    groups = tell_problems(writer, judged)
    unsure = [
        each for each in judged if each.verdict == "inconclusive" and each.about not in _subjects(judged.problems)
    ]
    if unsure and any(each.is_solid for each in judged):
        named = "cards_also_open" if groups else "cards_open"
        key = named if len(_subjects(unsure)) <= _MOST_NAMED else "many_cards_open"
        writer.tell(key, found=unsure, count=len(_subjects(unsure)))
    if _subjects(judged) - _subjects([*judged.problems, *unsure]):
        writer.tell(f"{cards}_{'others' if groups or unsure else 'all'}_fine", **values)
    return groups


def _subjects(findings: Iterable[Finding]) -> set[str]:
    return {each.about for each in findings}


def _telling(found: list[Finding]) -> Finding:
    """A card's figure in points, if that shows its problem; or else the worst."""
    return next((each for each in found if each.name == IN_POINTS.get(each.kind)), found[0])


def _nature(finding: Finding) -> tuple[str, str, str]:
    return finding.name, "high" if finding.is_too_high else "low", finding.subject.get("majority", "")
