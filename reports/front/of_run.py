"""Page one of a study or a run: the game's health, the scorecard, and the problems with their causes and remedies."""

from typing import Any

from analysis.checks.estimates import FEWEST_DEALS, worst_verdict
from analysis.evaluation.evaluation import with_a_figure
from analysis.experiments.study import Study
from analysis.levers.moves import rule_of
from reports.chapter import Chapter, Diagnosis, each_once
from reports.findings import Findings, distinct
from reports.front.page import Item, Part
from reports.front.setting import about_people, about_players, about_rules
from reports.wording import Words
from reports.writing.problems import Group, decides_games, groups_of, precedence, summary
from reports.writing.scorecard import areas_of, in_area, scorecard

_MOST_EXPLAINED = 6  # further problems are only stated
_TIPS = 3


def problems(chapters: dict[str, Chapter], words: Words) -> list[dict[str, Any]]:
    """Returns page one's problems as `findings.json` holds them: one for each kind and subject, worst first."""
    listed = []
    for group in groups_of(_checks(chapters)):
        for (kind, about), findings in group.items():
            rank = (precedence(group), -findings[0].severity)
            known = _diagnoses({(kind, about): findings}, chapters)
            entry = {
                "kind": kind,
                "subject": about,
                "text": _summary(group, chapters, words),
                "findings": [finding.id for finding in findings],
                "causes": [cause._asdict() for diagnosis in known for cause in diagnosis.causes],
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
    stories = _by_common_cause(groups, chapters)
    opening = []
    is_a_race = bool(groups) and next(iter(groups[0]))[0] == "race"
    if is_a_race or (groups and any(diagnosis.steps for diagnosis in _diagnoses(groups[0], chapters))):
        opening.append(_told_in_full(stories.pop(0), chapters, words))
    items = [_explained(story, chapters, words) for story in stories[:_MOST_EXPLAINED]]
    items += [Item(_summary(group, chapters, words)) for story in stories[_MOST_EXPLAINED:] for group in story]

    first = [words("report.card_first")] if len(groups) > 1 and decides_games(groups[0]) else []
    is_full = bool(chapters["changes"].sections[0].answer)
    if is_full and groups:
        first.append(words("report.with_proposal"))
    further = []
    if not is_full:
        further.append(words("report.left_out" if study.has_strong_play else "report.run_a_study"))

    parts = [
        *opening,
        Part(words("report.health"), _health(checks, len(groups), study, words), exhibits=[scorecard(checks, words)]),
        Part(words("report.other_problems" if opening else "report.problems"), first if items else [], items=items),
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
    for area in areas_of(checks):
        areas[worst_verdict(in_area(checks, area))].append(words(f"area.{area}"))

    told = []
    for verdict, names in areas.items():
        if names:
            told.append(words(f"health.{verdict}", areas=words.listed(names), count=count))
    if not count:
        return [words("health.no_problem"), *told]
    return [told[0], words("health.sure"), *told[1:]]


def _summary(group: Group, chapters: dict[str, Chapter], words: Words) -> str:
    return " ".join(_known([group], chapters, "summary") or [summary(group, words)])


def _by_common_cause(groups: list[Group], chapters: dict[str, Chapter]) -> list[list[Group]]:
    """Puts each problem with the first earlier one that shares a cause with it. A card's problem is told alone."""
    stories: list[tuple[set[str], list[Group]]] = []
    for group in groups:
        is_of_a_card = next(iter(group.values()))[0].card
        causes = [] if is_of_a_card else [cause for known in _diagnoses(group, chapters) for cause in known.causes]
        rules = {rule_of(key) for cause in causes for key in cause.keys}
        for earlier_rules, story in stories:
            if rules & earlier_rules:
                story.append(group)
                break
        else:
            stories.append((rules, [group]))
    return [story for _, story in stories]


def _told_in_full(story: list[Group], chapters: dict[str, Chapter], words: Words) -> Part:
    """Makes the part that opens page one: some problems with a common cause, and what mends them step by step."""
    kind, about = next(iter(story[0]))
    heading = words("report.story", count=len(story))
    if kind == "race":
        heading = words("report.story_of_a_race", race=words.name("race", about))
    sentences = [_summary(story[0], chapters, words), *_known(story[:1], chapters, "cause")]
    if not any(diagnosis.steps for diagnosis in _diagnoses(story[0], chapters)):
        sentences += _known(story[:1], chapters, "remedy")
    items = []
    for group in story[1:]:
        cause = (words("report.cause"), " ".join(_known([group], chapters, "cause")))
        items.append(Item(_summary(group, chapters, words), (cause,)))
    if items:
        sentences.append(words("report.same_causes", count=len(items)))
    steps = [diagnosis.steps for group in story for diagnosis in _diagnoses(group, chapters) if diagnosis.steps]
    return Part(heading, sentences, items, [*steps[:1]])


def _explained(story: list[Group], chapters: dict[str, Chapter], words: Words) -> Item:
    """Makes page one's item for some problems: their summaries, any causes that are known, and the first's remedy."""
    details = []
    cause = " ".join(_known(story, chapters, "cause")[: len(story) + 1])
    if cause:
        details.append((words("report.cause"), cause))
    searched = "report.see_proposal" if chapters["changes"].sections[0].answer else "report.no_remedy_sought"
    details.append((words("report.remedy"), " ".join(_known(story[:1], chapters, "remedy")) or words(searched)))
    return Item(" ".join(_summary(group, chapters, words) for group in story), tuple(details))


def _diagnoses(group: Group, chapters: dict[str, Chapter]) -> list[Diagnosis]:
    keys = dict.fromkeys((kind, "all" if kind == "seat" else about) for kind, about in group)
    return [chapter.diagnoses[key] for chapter in chapters.values() for key in keys if key in chapter.diagnoses]


def _known(groups: list[Group], chapters: dict[str, Chapter], field: str) -> list[str]:
    """Gathers the sentences in one field of the chapters' diagnoses of some problems."""
    diagnoses = [diagnosis for group in groups for diagnosis in _diagnoses(group, chapters)]
    return each_once([sentence for diagnosis in diagnoses for sentence in getattr(diagnosis, field)])
