"""How each objective fares, which are traps or gifts, and which a player should keep."""

from analysis.experiments import cards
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
    payout, net = writer.answer(measures.objective_payout), writer.answer(measures.objective_net_when_kept)
    writer.show(payout.problems_or(payout.highest(writer.most)), net.problems_or(net.lowest(writer.most)))
    writer.note("traps_and_gifts", gift=evidence.tolerances.objective, trap=evidence.tolerances.trap)
    writer.dots(net, net.lowest(), "net_points", reference=zero)

    writer.ask("objective_keep")
    forced = writer.add_all(cards.objective_worths(evidence))
    if forced:
        gain, wins, fair = forced
        writer.show(gain.highest(), gain.findings.problems[:4] or gain.lowest(writer.most))
        writer.note("objective_worth")
        writer.dots(gain, gain.highest(), "lead", reference=zero)
        columns += [net, gain, wins, fair]
    else:
        keepers = writer.answer(measures.objective_keeper_win_share)
        writer.show(keepers.highest())
        writer.note("objective_observed")
        prices = measures.level_prices(evidence.run.ruleset, payout.table)
        columns += [net, payout, keepers, writer.add("objective_level_price", "points", ("objective",), prices)]
    _sheets(writer, columns)


def _sheets(writer: ChapterWriter, columns: list[Answer]) -> None:
    printed = writer.evidence.run.ruleset.objectives
    for count in reversed(writer.evidence.counts):
        rows = [
            [writer.words.name("objective", name), str(card.points), *writer.cells(columns, count, objective=name)]
            for name, card in printed.items()
        ]
        writer.sheet("objectives", ["objective", "printed", *(each.name for each in columns)], rows, n=count)
