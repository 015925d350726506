"""Page one of `compare`, `sweep`, `balance`, `price`, `playtests` and `tournament`."""

from analysis.experiments.comparison import Comparison
from analysis.experiments.study import Study
from analysis.variants.proposal import Proposal
from analysis.variants.sweep import Sweep
from reports.chapter import Chapter, Section
from reports.findings import told
from reports.front.page import Item, Part
from reports.front.setting import about_players, about_rules, changes_between, some_of
from reports.wording import Words
from reports.writing.price_list import Line, remedy
from reports.writing.problems import groups_of, summary


def of_comparison(chapter: Chapter, study: Study, words: Words, comparison: Comparison, has_cards: bool) -> list[Part]:
    before, after = comparison.before.run, comparison.after.run
    changes = changes_between(before.ruleset, after.ruleset, words)
    changed = [words("report.rules_changed", changes=some_of(changes, words))] if changes else []
    for old, new in zip(before.manifest["players"], after.manifest["players"]):
        if old != new:
            changed.append(words("report.player_swapped", before=old["source"], after=new["source"]))
    on_cards = [words(f"ask.{key}") for key in ("changed_cards", "changed_card_figures", "cost_curve")]
    sections = [each for each in chapter.sections if not each.aside and each.question not in on_cards]
    moved, still = _what_moved(sections, words)
    setting = _setting(Study.of_run(before, study.tolerances), words)
    parts = [Part(words("report.changed"), changed or [words("report.nothing_changed")])]
    if changes:
        setting.sentences.insert(0, words("report.starts_from"))
    if has_cards:
        parts.append(Part(chapter.sections[0].question, chapter.sections[0].answer))
        setting.sentences.append(words("report.cards_by_strong"))
    return [*parts, Part(words("report.moved"), still, moved), setting]


def of_sweep(chapter: Chapter, study: Study, words: Words, sweep: Sweep) -> list[Part]:
    tried = words("report.swept", keys=words.listed(sweep.keys), count=len(sweep.labels), games=len(study.main.run))
    moved, still = _what_moved(chapter.sections, words)
    return [
        Part(words("report.changed"), [tried]),
        Part(words("report.moved"), still, moved),
        _setting(study, words),
    ]


def of_balance(chapter: Chapter, study: Study, words: Words, proposal: Proposal) -> list[Part]:
    groups = groups_of(told(each, words) for each in proposal.old.values())
    found = Part(
        words("report.found"),
        [] if groups else [words("health.no_problem")],
        [Item(summary(each, words)) for each in groups],
    )
    # In the PDF these follow at once, with their picture.
    sections = [
        Part(each.question, each.answer, list(map(Item, each.steps)), in_pdf=False) for each in chapter.sections
    ]
    return [found, *sections, _setting(study, words)]


def of_prices(chapter: Chapter, lines: list[Line], study: Study, words: Words) -> list[Part]:
    # In the PDF the answer follows at once, with its table.
    first, remedies = chapter.sections[0], [Item(" ".join(remedy(words, line))) for line in lines if line.price]
    first.remarks += _setting(study, words).sentences
    return [Part(first.question, first.answer, remedies, in_pdf=False)]


def of_playtests(chapter: Chapter, study: Study, words: Words) -> list[Part]:
    # In the PDF these follow at once, with their pictures.
    sections = [Part(each.question, each.answer, in_pdf=False) for each in chapter.sections if each.answer]
    return [*sections, Part(words("report.setting"), about_rules(study.ruleset, words), in_terminal=False)]


def of_tournament(chapters: dict[str, Chapter], study: Study, words: Words) -> list[Part]:
    played = words("report.tournament", games=len(study.main.run), count=len(study.main.run.players))
    first = chapters["metagame"].sections[0]
    return [Part(words("report.result"), [played, *(first.answer[:1] or first.remarks)]), _setting(study, words)]


def _what_moved(sections: list[Section], words: Words) -> tuple[list[Item], list[str]]:
    """The first sentence of each answer in which something moved, and one sentence on the rest."""
    moved = [Item(each.answer[0]) for each in sections if any(finding.moved for finding in each.shown)]
    key = "report.nothing_moved" if not moved else "report.rest_still"
    return moved, [words(key)] if len(moved) < len(sections) else []


def _setting(study: Study, words: Words) -> Part:
    sentences = [*about_rules(study.ruleset, words), *about_players(study, words)]
    return Part(words("report.setting"), sentences, in_terminal=False)
