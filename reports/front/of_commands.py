"""Page one of `compare`, `sweep`, `balance`, `playtests` and `tournament`: each answers its command's question."""

from dataclasses import replace

from analysis.checks.evidence import Evidence
from analysis.experiments.changed_cards import ChangedCards
from analysis.experiments.comparison import Comparison
from analysis.experiments.proposal import Proposal
from analysis.experiments.sweep import Sweep
from reports.chapter import Chapter, Section
from reports.chapters.problems import groups_of, summary
from reports.findings import told
from reports.front.page import Item, Part
from reports.front.setting import about_players, about_rules, changes_between, some_of
from reports.wording import Words


def of_comparison(
    chapter: Chapter,
    evidence: Evidence,
    words: Words,
    comparison: Comparison,
    _: float | None,
    cards: ChangedCards | None,
) -> list[Part]:
    before, after = comparison.before, comparison.after
    changes = changes_between(before.ruleset, after.ruleset, words)
    changed = [words("report.rules_changed", changes=some_of(changes, words))] * bool(changes)
    for old, new in zip(before.manifest["players"], after.manifest["players"]):
        changed += [words("report.player_swapped", before=old["source"], after=new["source"])] * (old != new)
    on_cards = [words(f"ask.{key}") for key in ("changed_cards", "added_cards")]
    sections = [each for each in chapter.sections if not each.aside and each.question not in on_cards]
    verdicts = [Part(each.question, each.answer) for each in chapter.sections[:1] if cards]
    moved, still = _by_whether(sections, "moved", words)
    setting = _setting(Evidence(before), words, [words("report.cards_by_strong")] * bool(cards))
    return [
        Part(words("report.changed"), changed or [words("report.nothing_changed")]),
        *verdicts,
        Part(words("report.moved"), still, moved),
        replace(setting, sentences=[words("report.starts_from")] * bool(changes) + setting.sentences),
    ]


def of_sweep(chapter: Chapter, evidence: Evidence, words: Words, sweep: Sweep) -> list[Part]:
    tried = words("report.swept", keys=words.listed(sweep.keys), count=len(sweep.labels), games=len(evidence.run))
    moved, still = _by_whether(chapter.sections, "clear", words)
    return [
        Part(words("report.changed"), [tried]),
        Part(words("report.moved"), still, moved),
        _setting(evidence, words),
    ]


def of_balance(chapter: Chapter, evidence: Evidence, words: Words, proposal: Proposal) -> list[Part]:
    groups = groups_of(told(each, words) for each in proposal.old.values())
    found = Part(
        words("report.found"),
        [words("health.no_problem")] * (not groups),
        [Item(summary(each, words)) for each in groups],
    )
    # In the PDF these follow at once, with their picture.
    sections = [
        Part(each.question, each.answer, list(map(Item, each.steps)), in_pdf=False) for each in chapter.sections
    ]
    return [found, *sections, _setting(evidence, words)]


def of_playtests(chapter: Chapter, evidence: Evidence, words: Words, _: object) -> list[Part]:
    # In the PDF these follow at once, with their pictures.
    sections = [Part(each.question, each.answer, in_pdf=False) for each in chapter.sections if each.answer]
    return [*sections, Part(words("report.setting"), about_rules(evidence.run.ruleset, words), in_terminal=False)]


def of_tournament(chapters: dict[str, Chapter], evidence: Evidence, words: Words) -> list[Part]:
    played = words("report.tournament", games=len(evidence.run), count=len(evidence.run.players))
    first = chapters["metagame"].sections[0]
    return [Part(words("report.result"), [played, *(first.answer[:1] or first.remarks)]), _setting(evidence, words)]


def _by_whether(sections: list[Section], column: str, words: Words) -> tuple[list[Item], list[str]]:
    """The first sentence of each answer in which something moved, and one sentence on the rest."""
    moved = [Item(each.answer[0]) for each in sections if any(finding.row.get(column) for finding in each.shown)]
    key = "report.nothing_moved" if not moved else "report.rest_still"
    return moved, [words(key)] * (len(moved) < len(sections))


def _setting(evidence: Evidence, words: Words, more: list[str] | None = None) -> Part:
    sentences = [*about_rules(evidence.run.ruleset, words), *about_players(evidence, words), *(more or ())]
    return Part(words("report.setting"), sentences, in_terminal=False)
