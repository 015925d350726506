"""Page one of a study or a run: the game's health, the scorecard, and the problems with their causes and remedies."""

from collections.abc import Iterable
from typing import Any

from analysis.checks.catalogue import AREAS
from analysis.checks.estimates import FEWEST_DEALS, worst_verdict
from analysis.evaluation.evaluation import with_a_figure
from analysis.experiments.study import Study
from reports.chapter import Chapter, each_once
from reports.findings import Findings, distinct
from reports.front.page import Item, Part
from reports.front.setting import about_people, about_players, about_rules
from reports.wording import Words
from reports.writing.problems import Group, decides_games, groups_of, summary
from reports.writing.scorecard import in_area, scorecard

_MOST_EXPLAINED = 6  # further problems are only stated
_TIPS = 3


def problems(chapters: dict[str, Chapter], words: Words) -> list[dict[str, Any]]:
    """Returns page one's problems as `findings.json` holds them: one for each kind and subject, worst first."""
    listed = []
    for group in groups_of(_checks(chapters)):
        for (kind, about), findings in group.items():
            rank = (not decides_games(group), -findings[0].severity)
            entry = {
                "kind": kind,
                "subject": about,
                "text": _summary(group, chapters, words),
                "findings": [finding.id for finding in findings],
            }
            listed.append((rank, entry))
    return [entry for _, entry in sorted(listed, key=lambda pair: pair[0])]


def front_page(chapters: dict[str, Chapter], study: Study, words: Words) -> list[Part]:
    if not study.can_give_verdicts:
        setting = [*about_rules(study.ruleset, words), *about_players(study, words)]
        return [
            Part(words("report.beaten"), chapters["trust"].sections[0].answer, exhibits=[scorecard(Findings(), words)]),
            Part(words("report.setting"), setting, in_terminal=False),
        ]

    checks = _checks(chapters)
    guide = chapters["guide"].sections[0]
    groups = groups_of(checks)
    remedies = [_known(group, chapters.values(), "remedy") for group in groups[:_MOST_EXPLAINED]]
    remedies = _without_repeats(remedies, words)
    items = [_explained(group, remedy, chapters, words) for group, remedy in zip(groups, remedies)]
    items += [Item(_summary(group, chapters, words)) for group in groups[_MOST_EXPLAINED:]]

    first = [words("report.card_first")] if len(groups) > 1 and decides_games(groups[0]) else []
    is_full = bool(chapters["changes"].sections[0].answer)
    if is_full and groups:
        first.append(words("report.with_proposal"))
    further = []
    if not is_full:
        further.append(words("report.left_out" if study.has_strong_play else "report.run_a_study"))

    parts = [
        Part(words("report.health"), _health(checks, len(groups), study, words), exhibits=[scorecard(checks, words)]),
        Part(words("report.problems"), first, items=items),
        Part(words("report.winning"), items=list(map(Item, guide.steps[:_TIPS])), in_pdf=False),
        Part(
            words("report.setting"),
            [*about_rules(study.ruleset, words), *about_players(study, words), *further],
            in_terminal=False,
        ),
        Part("", [about_people(study, words), *further], in_pdf=False),
    ]
    return [part for part in parts if part.sentences or part.items]


def _checks(chapters: dict[str, Chapter]) -> Findings:
    """Returns the checks on the games that pass the verdicts."""
    checks = []
    for name, chapter in chapters.items():
        if name == "changes" and len(chapters) > 1:
            continue  # a study's proposal is about other rules
        checks += [finding for finding in chapter.findings if finding.kind]
    return distinct(with_a_figure(checks))


def _health(checks: Findings, count: int, study: Study, words: Words) -> list[str]:
    """Says which areas of the game have each verdict. `count` is the number of problems."""
    if not any(check.has_enough_deals for check in checks):
        return [words("report.too_few", games=len(study.main.run), deals=FEWEST_DEALS)]
    areas: dict[str, list[str]] = {"problem": [], "fine": [], "inconclusive": [], "untested": []}
    for area in AREAS:
        areas[worst_verdict(in_area(checks, area))].append(words(f"area.{area}"))

    told = []
    for verdict, names in areas.items():
        if names:
            told.append(words(f"health.{verdict}", areas=words.listed(names), count=count))
    if not count:
        return [words("health.no_problem"), *told]
    return [told[0], words("health.sure"), *told[1:]]


def _summary(group: Group, chapters: dict[str, Chapter], words: Words) -> str:
    return " ".join(_known(group, chapters.values(), "summary") or [summary(group, words)])


def _without_repeats(remedies: list[list[str]], words: Words) -> list[list[str]]:
    """Replaces a remedy that an earlier problem has too by a reference to that problem.

    One rule often helps with several problems. Only the first spells it out, and says where to go from there.
    """
    told = []
    changes = [remedy[:1] for remedy in remedies]
    for at, remedy in enumerate(remedies):
        first = changes.index(remedy[:1])
        if remedy and first < at:
            rest = [sentence for sentence in remedy[1:] if sentence != remedies[first][-1]]
            remedy = [words("report.same_remedy", number=first + 1), *rest]
        told.append(remedy)
    return told


def _explained(group: Group, remedy: list[str], chapters: dict[str, Chapter], words: Words) -> Item:
    """Makes page one's item for a group of problems: its summary, its cause if one is known, and its remedy."""
    cause = _known(group, chapters.values(), "cause")[:2]
    searched = "tell.see_proposal" if chapters["changes"].sections[0].answer else "report.no_remedy_sought"
    details = []
    cause_text = " ".join(cause)
    if cause_text:
        details.append((words("report.cause"), cause_text))
    remedy_text = " ".join(remedy) or words(searched)
    if remedy_text:
        details.append((words("report.remedy"), remedy_text))
    return Item(_summary(group, chapters, words), tuple(details))


def _known(group: Group, chapters: Iterable[Chapter], field: str) -> list[str]:
    """Gathers the sentences in one field of the chapters' diagnoses of a group of problems."""
    keys = [(kind, "all" if kind == "seat" else about) for kind, about in group]
    sentences = []
    for chapter in chapters:
        for key in keys:
            if key in chapter.diagnoses:
                sentences += getattr(chapter.diagnoses[key], field)
    return each_once(sentences)
