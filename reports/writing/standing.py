"""How far the reference could be beaten, and what follows from that."""

from dataclasses import replace
from typing import NamedTuple

from analysis.experiments.standing import Challenge, Standing
from analysis.experiments.study import Study
from reports.chapter import Chapter, Section
from reports.findings import Finding, Findings
from reports.wording import Words
from reports.writing.writer import ChapterWriter
from sims.rules.loading import is_shipped
from sims.rules.schema import Ruleset


class Challenged(NamedTuple):
    """One of a command's rulesets, and how its reference fared."""

    ruleset: Ruleset
    standing: Standing | None
    label: str = ""  # what the report calls it, if it has several
    prefix: str = ""  # of its findings' ids

    @classmethod
    def of_study(cls, study: Study, label: str = "", prefix: str = "") -> "Challenged":
        return cls(study.ruleset, study.standing, label, prefix)


def tell_standings(writer: ChapterWriter, rulesets: list[Challenged]) -> list[str]:
    """Answers whether the reference could play each. Returns what page one must open with, where it could not."""
    writer.ask("reference_holds")
    warnings = []
    for challenged in rulesets:
        if not challenged.standing:
            continue
        sentences = _sentences(writer, challenged, challenged.standing)
        writer.section.answer += sentences
        if challenged.standing.is_beaten(writer.study.tolerances):
            warnings += sentences
    if writer.section.answer:
        writer.remark("challenge")
    elif len(rulesets) == 1:
        writer.tell("needs_no_challenge" if is_shipped(rulesets[0].ruleset) else "was_not_challenged")

    if warnings:
        is_named = any(challenged.standing and challenged.standing.is_named for challenged in rulesets)
        warnings.append(writer.tell("name_another" if is_named else "train_longer"))
    return warnings


def _sentences(writer: ChapterWriter, challenged: Challenged, standing: Standing) -> list[str]:
    """Records how far challengers beat the reference, before and after any adapting, and returns that in words."""
    words = Words(writer.words.lang, challenged.ruleset, "strong", writer.words.counts)
    rules = words("challenge.labelled", label=challenged.label) if challenged.label else words("challenge.these_rules")
    sentences = []
    if standing.before_adapting:
        first = standing.before_adapting
        most = _recorded(writer, first, f"{challenged.prefix}unadapted_", words, is_verdict=False)
        sentences.append(writer.sentence("adapted", rules=rules, tactic=_tactic(words, first), most=most))

    challenge = standing.challenge
    most = _recorded(writer, challenge, challenged.prefix, words, is_verdict=True)
    values = {"rules": rules, "tactic": _tactic(words, challenge), "most": most, "limit": most.ceiling}
    if standing.is_beaten(writer.study.tolerances):
        sentences.append(writer.sentence("beaten", **values))
    else:
        outcome = "holds" if most.verdict == "fine" else "may_hold"
        sentences.append(writer.sentence(outcome, challengers=challenge.challengers, **values))
    return sentences


def _recorded(writer: ChapterWriter, challenge: Challenge, prefix: str, words: Words, is_verdict: bool) -> Finding:
    """Records the challenger's wins at each table size, and returns those that tell most against the reference."""
    figures = challenge.figures(writer.study.tolerances).estimates()
    findings = writer.include(figures, prefix, words, is_verdict)
    worst_first = ("problem", "inconclusive", "fine", "info")
    return min(findings, key=lambda finding: (worst_first.index(finding.verdict), -finding.estimate))


def _tactic(words: Words, challenge: Challenge) -> str:
    subjects = challenge.best.subjects
    if challenge.best.kind == "without":
        return words("challenge.without", cards=words.either(words.name("restaurant", key) for key in subjects))
    return words(f"challenge.{subjects[0]}")


def without_verdicts(chapter: Chapter, words: Words) -> Chapter:
    """Strips the verdicts and answers from a chapter on a beaten reference's games, and keeps its figures."""
    findings = [
        replace(finding, verdict="info", tolerance=None, more_games=None) if finding.play == "strong" else finding
        for finding in chapter.findings
    ]
    tables = {
        name: table.assign(verdict="info") if "verdict" in table else table for name, table in chapter.tables.items()
    }
    section = Section(chapter.sections[0].question, remarks=[words("note.no_verdict")])
    return Chapter(chapter.title, Findings(findings), tables, sections=[section])
