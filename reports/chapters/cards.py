"""Is a restaurant, a row or a pigeon too strong, or never worth having?"""

from analysis.experiments.bans import card_strengths
from analysis.measures import usage
from analysis.measures.strategies import restaurant_rate
from reports.chapters.writer import ChapterWriter, zero

MEASURES = (restaurant_rate,)
_TAKEN = {"restaurant": usage.restaurant_taken, "row": usage.row_taken, "pigeon": usage.pigeon_taken}


def write(writer: ChapterWriter) -> None:
    tolerances, strengths = writer.evidence.tolerances, card_strengths(writer.evidence)
    writer.ask("restaurant_cards")
    rates = writer.of_main_run(restaurant_rate)
    if writer.reference is writer.evidence:
        writer.show(rates.problems_or(rates.highest(writer.most)))
        writer.note("cards_need_study")
        return
    writer.note("ban_method", card=100 * tolerances.card, reliance=tolerances.reliance, dead=tolerances.dead)
    for kind, measure in _TAKEN.items():
        if kind != "restaurant":
            writer.ask(f"{kind}_cards")
        answers = writer.add_all(each for each in strengths if each.kind == kind)
        (taken,) = writer.add_all([writer.reference.figures(measure)])
        writer.show(*(each.problems_or(each.highest(writer.most)) for each in answers))
        writer.show(taken.problems_or(taken.lowest(writer.most)))
        for answer in answers[:1]:
            writer.dots(answer, answer.highest(writer.most), answer.name.partition("_")[2], reference=zero)
