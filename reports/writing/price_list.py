"""A line for each card: what it prints, its figure and its verdict, and what to print instead."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analysis.cards.verdicts import IN_POINTS
from analysis.checks.catalogue import HEADLINE_OF_AREA
from analysis.checks.estimates import DECKS, VERDICTS, Card, Estimate, Verdict, worst_verdict
from analysis.evaluation.evaluation import with_a_figure
from analysis.pricing.prices import Price, Prices
from reports.chapter import PlayedCause, PrintedTable, each_once
from reports.findings import Finding, Findings
from reports.wording import Words
from reports.wording.cards import printed_parts
from reports.writing.instructions import reprint
from reports.writing.problems import summary
from reports.writing.tables import titled
from reports.writing.writer import ChapterWriter
from sims.rules.loading import changed

_FIGURE = IN_POINTS | {"row": HEADLINE_OF_AREA["rows"]}
_ACTIONS = {"fair": "change", "nearest": "change", "cut": "cut", "cured": "keep", "left": "undecided"}


@dataclass(frozen=True)
class Line:
    card: Card
    findings: Findings
    price: Price | None
    printed: dict[str, str]
    instead: dict[str, str]  # the same parts once the price is printed; empty if there is none
    confirmed: Findings  # its figures then, on unseen deals
    new_name: str = ""  # if its price makes its name false

    @property
    def worst(self) -> Finding | None:
        judged = (finding for finding in with_a_figure(self.findings) if finding.verdict in VERDICTS)
        return min(judged, key=lambda finding: (VERDICTS.index(finding.verdict), -finding.severity), default=None)

    @property
    def verdict(self) -> Verdict:
        return worst_verdict(with_a_figure(self.findings))

    @property
    def action(self) -> str:
        if self.price:
            return _ACTIONS[self.price.outcome]
        return "keep" if self.verdict in ("fine", "inconclusive") else "undecided"

    @property
    def figure(self) -> Finding | None:
        """The card's figure at the table where the card is worst, or else at the largest table."""
        return self._figure_among(self.findings)

    @property
    def confirmed_figure(self) -> Finding | None:
        return self._figure_among(self.confirmed)

    @property
    def misses(self) -> list[Finding]:
        """The findings that are still beyond their tolerance on unseen deals.

        A measure that found no fault before counts only if it is clearly beyond.
        """
        names = {_FIGURE[self.card[0]], *(problem.name for problem in self.findings.problems)}
        beyond = [finding for finding in self.confirmed if finding.severity > 0]
        return [finding for finding in beyond if finding.name in names or finding.verdict == "problem"]

    def figures(self, findings: Iterable[Finding]) -> dict[int, Finding]:
        return {finding.players: finding for finding in findings if finding.name == _FIGURE[self.card[0]]}

    def _figure_among(self, findings: Findings) -> Finding | None:
        figures = self.figures(findings)
        if self.worst and self.verdict != "fine" and self.worst.players in figures:
            return figures[self.worst.players]
        return figures[max(figures)] if figures else None


def lines_of(writer: ChapterWriter, cards: Iterable[Card], findings: Sequence[Finding], prices: Prices) -> list[Line]:
    """Returns a line for each card, and adds to the chapter the figures that confirmed its price on unseen deals."""
    words = writer.words
    ruleset = writer.study.ruleset
    lines = []
    priced = changed(ruleset, prices.changes)
    for card in cards:
        price = prices.by_card.get(card)
        instead = {}
        if price and _ACTIONS[price.outcome] == "change":
            instead = printed_parts(words, priced, card)
        confirmed = [estimate for estimate in prices.confirmed if estimate.card == card]
        told = writer.include(confirmed, "at_fair_number_", Words(words.lang, priced), is_verdict=False)
        judged = Findings(replace(new, verdict=old.verdict) for new, old in zip(told, confirmed))
        card_findings = Findings(finding for finding in findings if finding.card == card)
        name = Words(words.lang, priced).card_name(card)
        new_name = name if instead and name != words.card_name(card) else ""
        lines.append(Line(card, card_findings, price, printed_parts(words, ruleset, card), instead, judged, new_name))
        _note_causes(writer, lines[-1], prices)
    return lines


def _note_causes(writer: ChapterWriter, line: Line, prices: Prices) -> None:
    """A card's causes are any edit whose undoing mends it, and then the numbers that its price changes."""
    causes = []
    for number, undoing in enumerate(prices.undoings, 1):
        if undoing.then.card == line.card:
            (then,) = writer.include([undoing.then], f"undone_{number}_", writer.words, is_verdict=False)
            causes.append(PlayedCause(list(undoing.changes), then.id))
    evidence = line.confirmed_figure or line.worst
    if line.price and line.price.changes and evidence:
        keys = [key for key in line.price.changes if not key.endswith(".label")]
        if keys not in [cause.keys for cause in causes]:
            causes.append(PlayedCause(keys, evidence.id))
    if causes:
        writer.diagnosis(*line.card).causes += causes


# In words


def prints(line: Line) -> str:
    return "; ".join(filter(None, line.printed.values()))


def instead(words: Words, line: Line) -> str:
    """Says in short what to print in place of what the card prints."""
    if line.action == "cut":
        return words("price.cut")
    texts = [text for part, text in line.instead.items() if text != line.printed.get(part) or _is_list(line)]
    if line.new_name and not _is_list(line):
        texts.append(words("common.quoted", name=line.new_name))
    return "; ".join(texts)


def _is_list(line: Line) -> bool:
    return line.card[0] == "majority"


def reason(words: Words, line: Line) -> str:
    """Words the reason for a card's verdict."""
    worst = line.worst
    if not worst:
        return words("price.untested")
    if line.verdict == "problem":
        return summary({line.card: line.findings.problems}, words)
    if line.verdict == "inconclusive":
        return words(
            "price.likely" if line.price else "price.open",
            figure=worst,
            unsettled=words.quantity(worst.name, worst.subject),
        )
    if _is_list(line):
        decides = line.findings.of("card_decides")
        ties = line.findings.of("card_no_contest")
        return words("price.majority_fine", decides=decides, ties=max(ties, key=lambda finding: finding.estimate))
    return words("price.fine", found=line.findings)


def remedy(words: Words, line: Line) -> list[str]:
    """Gives the sentences on what to do with a card, and on how that fared on unseen deals."""
    if not line.price:
        return []
    name = words("common.quoted", name=words.card_name(line.card))
    if line.action != "change":
        is_too_hard = line.card[0] == "objective" and line.worst and not line.worst.is_too_high
        key = f"price.{line.price.outcome}_{'trap' if is_too_hard else line.card[0]}"
        return [words(key if words.has(key) else f"price.{line.price.outcome}_card", name=name)]
    sentences = [reprint(words, name, line.printed, line.instead)]
    if line.new_name:
        sentences.append(words("change.rename", name=line.new_name))
    if line.misses:
        sentences.append(words(f"price.{line.price.outcome}_missed", found=line.misses))
    elif line.confirmed:
        figures = list(line.figures(line.confirmed).values())
        has_figure = figures and not _is_list(line) and line.card[0] != "row"
        sentences.append(words(f"price.holds_{line.card[0]}" if has_figure else "price.holds", found=figures))
    return sentences


def tell_remedies(writer: ChapterWriter, lines: Iterable[Line], most_told: int = 2) -> None:
    """Tells the remedies on page one and in the answer, or in a table beneath the answer if there are many."""
    priced = [line for line in lines if line.price]
    told = []
    for line in priced:
        diagnosis = writer.diagnosis(*line.card)
        sentences = remedy(writer.words, line)
        diagnosis.remedy += sentences
        if len(priced) <= most_told or line.action not in ("change", "cut") or line.misses:
            told += sentences
    writer.section.remedy += each_once(told)
    if len(priced) > most_told:
        writer.print_table(changes_table(writer.words, priced))


def _figure_cell(words: Words, figure: Finding | None) -> str:
    if not figure:
        return "–"
    return words("price.figure" if len(words.counts) > 1 else "price.only_figure", figure=figure)


def _before_and_after(words: Words, line: Line) -> list[str]:
    """Gives the cells for a card's figure before and after its change.

    A majority card is never changed for its points, so it shows the fault that it is changed for.
    """
    fault = line.worst if _is_list(line) else None
    if not fault or not words.has(f"price.{fault.name}"):
        return [_figure_cell(words, line.figure), _figure_cell(words, line.confirmed_figure)]

    after = [finding for finding in line.confirmed if finding.name == fault.name and finding.players == fault.players]
    then = max(after, key=lambda finding: finding.severity, default=None)
    key = f"price.{fault.name}"
    return [words(key, figure=_figure_cell(words, finding)) if finding else "–" for finding in (fault, then)]


def changes_table(words: Words, lines: Iterable[Line]) -> PrintedTable:
    rows = [
        [words.card_name(line.card), prints(line), instead(words, line), *_before_and_after(words, line)]
        for line in lines
        if line.action in ("change", "cut")
    ]
    header = ["card", "prints", "print_instead", "in_points", "then_in_points"]
    return replace(titled(words, "price_changes", header, rows, 3), in_place=True)


def full_table(words: Words, lines: Iterable[Line], caption: str) -> PrintedTable:
    rows = [
        [
            words.card_name(line.card),
            prints(line),
            instead(words, line) or "–",
            words(f"verdict.{line.verdict}"),
            _figure_cell(words, line.figure),
        ]
        for line in lines
    ]
    return titled(words, caption, ["card", "prints", "print_instead", "verdict", "in_points"], rows, 3)


# As data


def as_frame(words: Words, lines: Sequence[Line]) -> pd.DataFrame:
    """Gives the lines as a table. Keys and verdicts are as in `findings.json`, and other text is translated."""

    def numbers(figure: Estimate | None, suffix: str = "") -> dict[str, Any]:
        values = (figure.estimate, figure.low, figure.high) if figure else (float("nan"),) * 3
        return {f"{name}{suffix}": round(value, 1) for name, value in zip(("figure", "low", "high"), values)}

    def row_of(line: Line) -> dict[str, Any]:
        kind, key = line.card
        row = {
            "deck": DECKS[kind],
            "card": key,
            "name": words.card_name(line.card),
            "prints": prints(line),
            "players": line.figure.players if line.figure else None,
            **numbers(line.figure),
            "verdict": line.verdict,
            "action": line.action,
            "print_instead": instead(words, line),
            **numbers(line.confirmed_figure, "_after"),
            "reason": " ".join([reason(words, line), *remedy(words, line)]),
        }
        for count, figure in line.figures(line.findings).items():
            row[f"figure_{count}p"] = round(figure.estimate, 1)
        return row

    rows = [row_of(line) for line in lines]
    return pd.DataFrame(rows).astype({"players": "Int64"}) if rows else pd.DataFrame()
