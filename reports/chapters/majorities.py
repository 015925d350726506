"""What it takes to win each majority, and how much the majority cards decide."""

from typing import Any

from analysis.experiments import cards
from analysis.measures import majorities as measures
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import player_win_share
from reports.chapters.writer import ChapterWriter
from reports.charts import plots

MEASURES = (*measures.MEASURES, seat_win_share, player_win_share)  # a card is judged against the last two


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
    by_player, by_seat = writer.answer(measures.majority_led_by_player), writer.answer(measures.majority_led_by_seat)
    writer.show(by_player.highest(writer.most), by_seat.highest(writer.most))
    for best in by_player.highest(writer.most) if len(evidence.run.players) > 1 else ():
        table = by_player.table.query("players == @writer.most")
        writer.chart(by_player.name, plots.matrix(best.text, table, words, ("player", "majority"), "share"))

    writer.ask("majorities_decide")
    decides = writer.answer(measures.card_decides)
    writer.show(writer.answer(measures.majorities_decide).findings)
    writer.dots(decides, decides.highest(), "winner_changes")

    writer.ask("card_favours")
    for each in (measures.card_seat_win_share, measures.card_player_win_share):
        if each is measures.card_player_win_share and len(evidence.run.players) == 1:
            continue
        answer = writer.answer(each)
        tested = [finding for finding in answer.findings if finding.verdict != "info"]
        writer.show(answer.problems_or(sorted(tested, key=lambda finding: -finding.severity)[:1]))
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
