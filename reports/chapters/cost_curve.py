"""What a restaurant gives for what it costs, with the worth of an income and of each power."""

from dataclasses import replace

import pandas as pd

from analysis.cards.cost_curve import CostCurve, outclassed, powers_of
from analysis.cards.duels import curve_by_duels, income_and_power_worths, restaurant_gaps
from analysis.checks.estimates import estimates_of
from analysis.experiments.study import Study
from reports.charts.cards import cost_chart
from reports.wording.cards import power_text
from reports.writing import tables
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter

_MOST_NAMED = 3


def write(writer: ChapterWriter, study: Study) -> None:
    """Tells and draws the cost curve, from the study that tested the restaurants."""
    curve = curve_by_duels(study)
    if not curve:
        return
    words = writer.words
    tolerance = study.tolerances.peer
    writer.ask("cost_curve")
    income, powers = writer.record_all(income_and_power_worths(study))
    if not income.with_enough_deals():
        return

    costs = sorted({len(card.cost) for card in curve.deck.values()})
    writer.tell("income_in_points", income=income.findings[0])
    if len(costs) > 1:
        slope = curve.usual_worth(costs[-1]) - curve.usual_worth(costs[-1] - 1)
        writer.tell("curve_slope", slope=round(slope))
    # A card that has no peer of its cost is allowed more.
    ceilings = {gap.about: gap.ceiling for gap in estimates_of(restaurant_gaps(study))}
    beyond = [name for name in curve.deck if curve.excess(name) > ceilings.get(name, tolerance)]
    above = [words.name("restaurant", name) for name in beyond]
    below = [words.name("restaurant", name) for name in curve.deck if curve.excess(name) < -tolerance]
    for key, names in (("above_the_curve", above), ("below_the_curve", below)):
        if names:
            writer.tell(key, names=words.listed(names), count=len(names))
    _tell_outclassed(writer, curve)

    problems = {finding.about for finding in writer.chapter.findings.problems if finding.kind == "restaurant"}
    drawing = cost_chart(curve, tolerance, problems, words)
    title = "above_the_curve" if above else "none_above_the_curve"
    writer.draw("cost_curve", drawing, title, names=words.listed(above), n=writer.largest_table)

    rows = [(name, len(card.cost), curve.worth(name), curve.excess(name)) for name, card in curve.deck.items()]
    writer.keep_table("cost_curve", pd.DataFrame(rows, columns=["restaurant", "cost", "worth", "above_curve"]))
    _list_powers(writer, curve, powers)


def _tell_outclassed(writer: ChapterWriter, curve: CostCurve) -> None:
    worse: dict[str, list[str]] = {}
    for better, other in outclassed(curve.ruleset):
        worse.setdefault(better, []).append(writer.words.name("restaurant", other))
    for better in sorted(worse, key=lambda name: -curve.excess(name))[:_MOST_NAMED]:
        name = writer.words.name("restaurant", better)
        writer.tell("outclasses", name=name, others=writer.words.listed(worse[better]))


def _list_powers(writer: ChapterWriter, curve: CostCurve, powers: Answer) -> None:
    words = writer.words
    rows = []
    for finding in powers.findings:
        card = curve.deck[finding.subject["restaurant"]]
        other_powers = [power for power in powers_of(card) if power != finding.subject["power"]]
        alone = card.model_copy(update=dict.fromkeys(other_powers))  # sets those to None
        name, figure, span = tables.cells(words, finding, "name", "figure", "span")
        rows.append([name, power_text(words, alone), figure, span])
    table = tables.titled(words, "powers", ["restaurant", "power", "power_in_points", "interval"], rows, 2)
    writer.print_table(replace(table, in_place=True))
