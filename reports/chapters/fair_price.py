"""The sentences and the table on objectives' fair prices."""

from collections.abc import Container, Iterable
from typing import Any

from analysis.cards.fair_price import fair_prices, worths_at_prices
from analysis.checks.estimates import Estimate, Figures
from reports.findings import Finding
from reports.writing import tables
from reports.writing.writer import ChapterWriter


def write(writer: ChapterWriter, problem_cards: Container[str]) -> None:
    """A card that is a problem has a sentence of its own, as its remedy. The others share one."""
    prices = [each for answer in writer.record_all(fair_prices(writer.study)) for each in answer.solid()]
    others: dict[int, list[Finding]] = {}
    for price in prices:
        if (name := price.subject["objective"]) in problem_cards:
            sentence = writer.tell("fair_price", price=price, now=_printed(writer, price))
            writer.diagnosis("objective", name).remedy.append(sentence)
        else:
            others.setdefault(price.players, []).append(price)
    for some in others.values():
        writer.tell("fair_prices", **_listed(writer, some))
        _note_for_page_one(writer, some)
    tell_prices_played(writer, worths_at_prices(writer.study))


def tell_prices_played(writer: ChapterWriter, worths: list[Figures], nearest: Iterable[Estimate] = ()) -> None:
    """Lists the worth at every price that was played, and names the cards that got no fair price or nearest one."""
    words = writer.words
    priced = {(each.about, each.players) for each in (*writer.chapter.findings.of("objective_fair_price"), *nearest)}
    for answer in writer.record_all(worths):
        unpriced = [each for each in answer.solid() if (each.subject["objective"], each.players) not in priced]
        if unpriced:
            names = dict.fromkeys(words.name("objective", each.subject["objective"]) for each in unpriced)
            quoted = words.listed(words("common.quoted", name=name) for name in names)
            writer.tell("no_fair_price", names=quoted, found=unpriced)
        writer.remark("fair_prices")
        rows = [
            [
                words.name("objective", each.subject["objective"]),
                str(each.subject["price"]),
                *tables.cells(words, each, "players", "figure", "span"),
            ]
            for each in answer.findings
        ]
        header = ["objective", "price", "players", "objective_edge", "interval"]
        writer.print_table(tables.titled(words, "prices_played", header, rows))


def _note_for_page_one(writer: ChapterWriter, prices: list[Finding]) -> None:
    """Of the cards whose printed points lie outside their price's interval."""
    if off := [each for each in prices if not each.low - 0.5 <= _printed(writer, each) <= each.high + 0.5]:
        summary = writer.diagnosis("price", "all").summary
        summary += [writer.sentence("fair_prices", **_listed(writer, off)), writer.sentence("price_key")]
        if any(each.estimate > _printed(writer, each) for each in off):
            summary.append(writer.sentence("price_rise"))


def _listed(writer: ChapterWriter, prices: list[Finding]) -> dict[str, Any]:
    items = [writer.sentence("at_price", price=each, now=_printed(writer, each)) for each in prices]
    return {"prices": "; ".join(items), "count": len(prices), "n": prices[0].players}


def _printed(writer: ChapterWriter, price: Finding) -> int:
    return writer.study.ruleset.objectives[price.subject["objective"]].points
