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
    """Groups the problems that are alike, worst first. The seats are one, since what one gains the others lose."""
    groups: dict[object, Group] = {}
    for problem, evidence in by_problem(findings).items():
        nature = "seat" if problem[0] == "seat" else _nature(_telling(evidence))
        groups.setdefault(nature, {})[problem] = evidence
    return sorted(groups.values(), key=precedence)


def precedence(group: Group) -> tuple[bool, bool]:
    """A card that wins games by itself, and then a race, can cause the other problems. So they come before them."""
    return not decides_games(group), next(iter(group))[0] != "race"


def decides_games(group: Group) -> bool:
    """Says whether the group has a card that wins games by itself."""
    for evidence in group.values():
        for finding in evidence:
            check = CHECK_NAMED.get(finding.name)
            if check is not None and check.is_in_wins and finding.low > _DECISIVE:
                return True
    return False


def summary(group: Group, words: Words) -> str:
    """Tells a group's worst case, the tables at which it shows, and the other cards that share it."""
    evidence, *others = group.values()
    worst = _telling(evidence)
    alike = [finding for finding in evidence if _nature(finding) == _nature(worst)]
    name, side, _ = _nature(worst)
    key = f"problem.{name}_{side}"
    named = {kind: words.name(kind, value) for kind, value in worst.subject.items()}
    if worst.kind == "target":
        key = f"problem.target_{side}"
    sentence = words(key, worst=worst, found=alike, limit=words.limit(worst), **named) if words.has(key) else worst.text

    rest = [findings[0] for findings in others if findings[0].subject]
    if worst.kind == "seat":  # some win too much, and others too little
        return " ".join([sentence, *(words("report.other_seat", seat=seat) for seat in rest)])
    return f"{sentence} {words('report.also', others=rest)}" if rest else sentence


def tell_problems(writer: ChapterWriter, findings: Iterable[Finding]) -> list[Group]:
    groups = groups_of(findings)
    for group in groups:
        writer.rest_on(evidence[0] for evidence in group.values())
        writer.section.answer.append(summary(group, writer.words))
    return groups


def tell_card_verdicts(writer: ChapterWriter, cards: str, findings: Iterable[Finding], **values: Any) -> list[Group]:
    """Tells the problems among one kind of card, names the cards still open, and calls the others fine."""
    judged = Findings(finding for finding in with_a_figure(findings) if finding.verdict != "info")
    groups = tell_problems(writer, judged)

    at_fault = _subjects(judged.problems)
    unsure = [finding for finding in judged if finding.verdict == "inconclusive" and finding.about not in at_fault]
    if unsure and any(finding.has_enough_deals for finding in judged):
        named = "cards_also_open" if groups else "cards_open"
        key = named if len(_subjects(unsure)) <= _MOST_NAMED else "many_cards_open"
        writer.tell(key, found=unsure, count=len(_subjects(unsure)))

    if _subjects(judged) - at_fault - _subjects(unsure):
        which = "others" if groups or unsure else "all"
        writer.tell(f"{cards}_{which}_fine", **values)
    return groups


def _subjects(findings: Iterable[Finding]) -> set[str]:
    return {finding.about for finding in findings}


def _telling(evidence: list[Finding]) -> Finding:
    """Picks the finding to tell: a card's figure in points if that shows its problem, or else the worst."""
    return next((finding for finding in evidence if finding.name == IN_POINTS.get(finding.kind)), evidence[0])


def _nature(finding: Finding) -> tuple[str, str, str]:
    return finding.name, "high" if finding.is_too_high else "low", finding.subject.get("majority", "")
