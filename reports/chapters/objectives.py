"""How each objective fares, which are traps or gifts, and which a player should keep."""

from analysis.experiments.objectives import objective_verdicts, objective_worths, second_opinions
from analysis.experiments.prices import fair_prices
from analysis.measures import objectives as measures
from reports.chapters.writer import Answer, ChapterWriter, zero
from reports.charts import plots

MEASURES = measures.MEASURES


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    writer.ask("objective_fates")
    claimed = writer.answer(measures.objective_claimed)
    writer.show(
        claimed.highest(writer.most), claimed.lowest(writer.most), writer.answer(measures.objectives_decide).findings
    )
    for hardest in claimed.lowest(writer.most):
        table, axes = (claimed.table.query("players == @writer.most"), (words("axis.claimed"), words("axis.printed")))
        writer.chart("prices", plots.prices(hardest.text, table, words, evidence.run.ruleset, axes))
    fates = (
        measures.objective_kept,
        measures.objective_shared,
        measures.objective_claimed_by_holder,
        measures.objective_failed,
        measures.objective_claimed_as_common,
        measures.objective_claim_round,
    )
    columns = [writer.answer(each) for each in fates]
    writer.ask("objective_timing")
    waits = writer.answer(measures.objective_rounds_to_claim)
    writer.show(waits.lowest(writer.most), waits.highest(writer.most))
    writer.dots(waits, waits.highest(), "rounds")

    writer.ask("traps_and_gifts")
    payout, net, keepers = (
        writer.answer(each)
        for each in (measures.objective_payout, measures.objective_net_when_kept, measures.objective_keeper_win_share)
    )
    # No price is printed that was not played, but the figure keeps its id.
    prices = measures.level_prices(evidence.run.ruleset, (payout.mixed or payout).table)
    writer.add("objective_level_price", "points", ("objective",), prices)
    if verdicts := writer.add_all(objective_verdicts(evidence)):
        _by_experiment(writer, *verdicts)
    else:
        writer.show(payout.problems_or(payout.highest(writer.most)), net.problems_or(net.lowest(writer.most)))
        writer.note("traps_and_gifts", gift=evidence.tolerances.objective, trap=evidence.tolerances.trap)

    writer.ask("objective_keep")
    writer.show(net.highest(writer.most), net.lowest(writer.most), keepers.highest(writer.most))
    writer.note("objective_observed")
    writer.dots(net, net.lowest(), "net_points", reference=zero)
    _sheets(writer, "objectives", [*columns, net, payout, keepers])


def _by_experiment(writer: ChapterWriter, met: Answer, edges: Answer) -> None:
    evidence, words = writer.evidence, writer.words
    worths, others = writer.add_all(objective_worths(evidence)), writer.add_all(second_opinions(evidence))
    judged = [each for each in edges.findings if each.verdict != "info"]
    writer.show(edges.problems_or(sorted(judged, key=lambda each: -each.severity)[:2]), met.problems_or(()))
    writer.note("objective_worth", most=evidence.tolerances.objective, reach=evidence.tolerances.reach)
    blind = [each for each in met.findings if each.row["blind_spot"]]
    for worst in sorted(blind, key=lambda each: each.estimate)[:1]:
        writer.show([worst], others[0].at(worst.players, **worst.subject))
        writer.note(
            "blind_spots", cards=words.listed(dict.fromkeys(words.name("objective", each.about) for each in blind))
        )
    writer.dots(edges, edges.highest(), "edge", reference=zero)
    writer.chart_alone("objective_worth", worths[0], "lead")

    writer.ask("fair_prices")
    prices = writer.add_all(fair_prices(evidence))
    writer.show(*(each.findings for each in prices))
    writer.note("fair_prices" if prices else "no_fair_price")
    _sheets(writer, "forced", [met, edges, *worths, *prices])


def _sheets(writer: ChapterWriter, caption: str, columns: list[Answer]) -> None:
    printed = writer.evidence.run.ruleset.objectives
    for count in reversed(writer.evidence.counts):
        rows = [
            [writer.words.name("objective", name), str(card.points), *writer.cells(columns, count, objective=name)]
            for name, card in printed.items()
        ]
        writer.sheet(caption, ["objective", "printed", *(each.name for each in columns)], rows, n=count)
