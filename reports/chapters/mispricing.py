"""The section on objectives that are gifts, traps or out of reach, and on their fair prices."""

from analysis.checks.estimates import by_problem
from analysis.experiments.objectives import objective_verdicts, objective_worths, second_opinions
from analysis.experiments.prices import fair_prices
from analysis.measures import objectives as measures
from reports.chapters import pictures, tables
from reports.chapters.answer import Answer
from reports.chapters.problems import tell_card_verdicts
from reports.chapters.writer import ChapterWriter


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
    if not problems:
        writer.tell_spread("edge", edges)
    for (_, name), (worst, *_) in by_problem(checks).items():
        if rate := met.one(worst.players, objective=name):
            cause = writer.sentence("objective_cause", met=rate, points=cards[name].points)
            writer.diagnosis("objective", name).cause.append(cause)
    prices = writer.add_all(fair_prices(evidence))
    for price in (each for answer in prices for each in answer.solid()):
        name = price.subject["objective"]
        sentence = writer.tell("fair_price", price=price, now=cards[name].points)
        writer.diagnosis("objective", name).remedy.append(sentence)
        if not price.low <= cards[name].points <= price.high:
            writer.diagnosis("price", name).summary.append(sentence)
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
