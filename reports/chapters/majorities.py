"""What it takes to win each majority, and how much the majority cards decide."""

from typing import Any

from analysis.experiments import cards
from analysis.measures import majorities as measures
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import player_win_share
from reports.chapters.writer import ChapterWriter
from reports.charts import plots

MEASURES = (*measures.MEASURES, seat_win_share, player_win_share)  # a card is set beside the last two


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    writer.ask("majority_counts")
    columns = [
        writer.answer(each)
        for each in (measures.majority_winning_count, measures.majority_tied, measures.majority_unscored)
    ]
    counts, ties, unscored = columns
    columns.append(writer.answer(measures.majority_leader_win_share))
    writer.show(ties.highest(), unscored.highest(writer.most))
    writer.dots(counts, counts.highest(), "winning_count")
    _sheet(writer, "majority", columns)
    writer.answer(measures.card_winning_count)

    writer.ask("majority_winners")
    by_player, by_seat = (
        writer.of_main_run(measures.majority_led_by_player),
        writer.answer(measures.majority_led_by_seat),
    )
    writer.show(by_player.highest(writer.most), by_seat.highest(writer.most))
    for best in by_player.highest(writer.most) if len(evidence.run.players) > 1 else ():
        table = by_player.table.query("players == @writer.most")
        writer.chart(by_player.name, plots.matrix(best.text, table, words, ("player", "majority"), "share"))

    writer.ask("majorities_decide")
    decides = writer.answer(measures.card_decides)
    overall = writer.answer(measures.majorities_decide)
    writer.beside(overall, overall.findings, evidence.tolerances.share)
    writer.show(writer.answer(measures.majority_share_of_lead).findings)
    writer.note("majority_tolerance", least=evidence.tolerances.majorities[0], most=evidence.tolerances.majorities[1])
    writer.dots(decides, decides.highest(), "winner_changes")

    writer.ask("card_favours")
    writer.show(writer.answer(measures.card_seat_spread).findings)
    writer.of_main_run(measures.card_seat_win_share)
    if len(evidence.run.players) > 1:
        writer.of_main_run(measures.card_player_win_share)
    writer.note("card_tolerance", tolerance=100 * evidence.tolerances.majority_card)
    forced = writer.add_all(cards.majority_card_worths(evidence))
    if forced:
        writer.note("card_worth")
    _sheet(
        writer,
        "majority_card",
        [decides, writer.answer(measures.card_tied), writer.answer(measures.card_unscored), *forced],
    )


def _sheet(writer: ChapterWriter, key: str, columns: list[Any]) -> None:
    counts, subjects = writer.evidence.counts, dict.fromkeys(each.subject[key] for each in columns[0].findings)
    rows = []
    for subject in subjects:
        figures = zip(*(writer.cells(columns, count, **{key: subject}) for count in counts))
        rows.append([writer.words.name(key, subject), *(" / ".join(each).replace("\xa0", "") for each in figures)])
    writer.sheet(key, [key, *(each.name for each in columns)], rows, counts=" / ".join(map(str, counts)))
