"""Is a seat favoured, and by how many points?"""

from analysis.measures import seats as measures
from reports.chapters.writer import ChapterWriter, even_share, zero

MEASURES = measures.MEASURES


def write(writer: ChapterWriter) -> None:
    evidence = writer.evidence
    writer.ask("seat_favoured")
    shares = writer.answer(measures.seat_win_share)
    writer.beside(shares, shares.highest(), evidence.tolerances.seat)
    writer.show(shares.problems_or(()))
    writer.note("seat_tolerance", tolerance=100 * evidence.tolerances.seat)
    writer.dots(shares, shares.highest(), "win_share", reference=even_share, ranked=False)

    writer.ask("compensation")
    bonus = writer.answer(measures.seat_compensation)
    writer.show(bonus.highest())
    writer.dots(bonus, bonus.highest(), "points", reference=zero, ranked=False)
