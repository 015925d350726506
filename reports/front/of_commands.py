"""Page one of `compare`, `sweep`, `balance`, `price`, `playtests` and `tournament`."""

from analysis.experiments.study import Study
from analysis.variants.health import Variant
from reports.chapter import Chapter, Section
from reports.front.page import Item, Part
from reports.front.setting import about_players, about_rules, some_changes
from reports.wording import Words
from reports.writing.price_list import Line, remedy


def of_comparison(chapter: Chapter, variants: list[Variant], words: Words, has_cards: bool) -> list[Part]:
    """Returns page one of `compare`: the leading answers, what differs from the first draft, and who played."""
    first, *others = variants
    before = first.study.main.run
    after = others[0].study.main.run
    changed = [
        words("report.player_swapped", before=old["source"], after=new["source"])
        for old, new in zip(before.manifest["players"], after.manifest["players"])
        if old != new
    ]
    for variant in others:
        changes = some_changes(before.ruleset, variant.study.ruleset, words)
        if changes:
            changed.append(" ".join([f"{variant.label}:", *changes]))
    items = list(map(Item, changed))
    same = [] if changed else [words("report.nothing_changed")]

    is_one_ruleset = all(variant.study.ruleset == before.ruleset for variant in others)
    behind = setting(first.study, words)
    if not is_one_ruleset:
        behind = Part(words("report.players_behind"), about_players(first.study, words), in_terminal=False)
        behind.sentences.append(words("report.untested_cards"))
    if has_cards:
        behind.sentences.append(words("report.cards_by_strong"))

    leading = chapter.sections[:2] if has_cards else chapter.sections[:1]
    answers = [Part.of_section(section, in_pdf=not section.charts) for section in leading]
    return [*answers, Part(words("report.changed", first=first.label), same, items), behind]


def of_sweep(chapter: Chapter, study: Study, words: Words) -> list[Part]:
    """Returns page one of `sweep`: the first answer, the measures that moved, and the rules and players."""
    first, *others = chapter.sections
    if not others:  # too few settings could be judged
        return [Part.of_section(first), setting(study, words)]

    moved = []
    for section in others:
        if any(finding.moved for finding in section.shown):
            moved.append(Item(section.answer[0]))
    sentences = [] if moved else [words("report.nothing_moved")]
    trends = Part(words("report.moved"), sentences, moved)
    return [Part.of_section(first), trends, setting(study, words)]


def of_balance(chapter: Chapter, study: Study, words: Words) -> list[Part]:
    *answers, scorecard = chapter.sections
    return [*map(Part.of_section, answers), Part.of_section(scorecard, in_pdf=False), setting(study, words)]


def of_prices(chapter: Chapter, lines: list[Line], study: Study, words: Words) -> list[Part]:
    # In the PDF the answer follows at once, with its table.
    first = chapter.sections[0]
    remedies = [Item(" ".join(remedy(words, line))) for line in lines if line.price]
    first.remarks += setting(study, words).sentences
    whole = [section for section in chapter.sections if section.question == words("ask.whole_game")]
    return [Part(first.question, first.answer, remedies, in_pdf=False), *(Part.of_section(own, False) for own in whole)]


def of_playtests(chapter: Chapter, study: Study, words: Words) -> list[Part]:
    # In the PDF these follow at once, with their pictures.
    parts = [Part(section.question, section.answer, in_pdf=False) for section in chapter.sections if section.answer]
    chapter.sections.append(Section(words("ask.bots_rules"), answer=about_rules(study.ruleset, words)))
    return parts


def of_tournament(chapters: dict[str, Chapter], study: Study, words: Words) -> list[Part]:
    played = words("report.tournament", games=len(study.main.run), count=len(study.main.run.players))
    first = chapters["metagame"].sections[0]
    result = first.answer[:1] or first.remarks
    return [Part(words("report.result"), [played, *result]), setting(study, words)]


def setting(study: Study, words: Words) -> Part:
    sentences = [*about_rules(study.ruleset, words), *about_players(study, words)]
    return Part(words("report.setting"), sentences, in_terminal=False)
