"""The section on objectives that are gifts, traps or out of reach, and on their fair prices."""

from typing import Any

from analysis.checks.estimates import by_problem
from analysis.experiments.objectives import objective_verdicts, objective_worths, second_opinions
from analysis.experiments.prices import fair_prices
from analysis.measures import objectives as measures
from reports.chapters import pictures, tables
from reports.chapters.answer import Answer
from reports.chapters.problems import tell_card_verdicts
from reports.chapters.writer import ChapterWriter
from reports.findings import Finding


def labels(writer: ChapterWriter) -> dict[str, str]:
    cards = writer.evidence.run.ruleset.objectives
    return {name: f"{writer.words.name('objective', name)} ({card.points})" for name, card in cards.items()}


def write(writer: ChapterWriter, net: Answer, payout: Answer) -> None:
    evidence, drawing = writer.evidence, pictures.dots(net, writer.words, pictures.zero)
    # No price is printed that was not played, but the figure keeps its id.
    prices = measures.level_prices(evidence.run.ruleset, (payout.mixed or payout).table)
    writer.add("objective_level_price", "points", ("objective",), prices)
    if verdicts := writer.add_all(objective_verdicts(evidence)):
        _by_experiment(writer, *verdicts)
        writer.offer(net.name, drawing)
        return
    alarms = tell_card_verdicts(writer, "objectives", [*payout.findings, *net.findings])
    extremes = writer.tell_spread("net", net)
    writer.remark("traps_and_gifts", gift=evidence.tolerances.objective, trap=evidence.tolerances.trap)
    writer.draw(net.name, drawing, "net_differs" if extremes or alarms else "net_alike")


def _by_experiment(writer: ChapterWriter, met: Answer, edges: Answer) -> None:
    evidence, words, cards = writer.evidence, writer.words, writer.evidence.run.ruleset.objectives
    worths, others = writer.add_all(objective_worths(evidence)), writer.add_all(second_opinions(evidence))
    most, checks = evidence.tolerances.objective, [*edges.findings, *met.findings]
    problems = tell_card_verdicts(writer, "objectives", checks, most=most)
    if unjudged := [each for each in edges.solid() if each.verdict == "info"]:
        writer.tell("not_judged", found=sorted(unjudged, key=lambda each: each.estimate)[:2])
    if not problems:
        writer.tell_spread("edge", edges)
    for (_, name), (worst, *_) in by_problem(checks).items():
        if rate := met.one(worst.players, objective=name):
            cause = writer.sentence("objective_cause", met=rate, points=cards[name].points)
            writer.diagnosis("objective", name).cause.append(cause)
    prices = writer.add_all(fair_prices(evidence))
    _tell_prices(
        writer, [each for answer in prices for each in answer.solid()], {name for _, name in by_problem(checks)}
    )
    writer.remark("objective_worth", reach=evidence.tolerances.reach)
    if prices:
        writer.remark("fair_prices")
    if blind := [each for each in met.solid() if each.row["blind_spot"]]:
        worst = min(blind, key=lambda each: each.estimate)
        (other,) = others[0].at(worst.players, **worst.subject)
        writer.rest_on([worst, other])
        writer.remark("blind_spots", worst=worst, other=other)
    judged = {each.verdict for each in edges.findings}
    title = "objectives_off" if "problem" in judged else "objectives_level" if "fine" in judged else "objective_edges"
    count = len({each.about for each in edges.findings.problems})
    writer.draw(edges.name, pictures.dots(edges, words, pictures.zero), title, count=count, most=most)
    writer.offer("objective_worth", pictures.dots(worths[0], words, pictures.zero))
    writer.sheet(tables.grid(words, "forced", [met, edges, *worths], labels(writer)))


def _tell_prices(writer: ChapterWriter, prices: list[Finding], faulty: set[str]) -> None:
    """A card that is a problem has a sentence of its own, as its remedy. Page one lists the others that are off."""
    printed = {name: card.points for name, card in writer.evidence.run.ruleset.objectives.items()}

    def listed(some: list[Finding]) -> dict[str, Any]:
        items = [writer.sentence("at_price", price=each, now=printed[each.subject["objective"]]) for each in some]
        return {"prices": "; ".join(items), "count": len(some), "n": some[0].players}

    others: dict[int, list[Finding]] = {}
    for price in prices:
        if (name := price.subject["objective"]) in faulty:
            writer.diagnosis("objective", name).remedy.append(writer.tell("fair_price", price=price, now=printed[name]))
        else:
            others.setdefault(price.players, []).append(price)
    for some in others.values():
        writer.tell("fair_prices", **listed(some))
        if off := [
            each for each in some if not each.low - 0.5 <= printed[each.subject["objective"]] <= each.high + 0.5
        ]:
            summary = writer.diagnosis("price", "all").summary
            summary += [writer.sentence("fair_prices", **listed(off)), writer.sentence("price_key")]
            if any(each.estimate > printed[each.subject["objective"]] for each in off):
                summary.append(writer.sentence("price_rise"))
