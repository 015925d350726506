"""The price list: what to print instead, and then each deck with its figures."""

from analysis.pricing.price_list import PriceList
from reports.chapters import cards, cost_curve, majority_cards, objectives, whole_game
from reports.wording.cards import printed_parts
from reports.writing import price_list, tables
from reports.writing.price_list import Line
from reports.writing.writer import ChapterWriter
from sims.rules.loading import changed

_QUESTIONS = {
    "restaurant": "restaurant_cards",
    "pigeon": "pigeon_cards",
    "objective": "traps_and_gifts",
    "majority": "majority_cards",
}
_MOST_NAMED = 6  # more cards than this are only counted


def write(writer: ChapterWriter, priced: PriceList) -> list[Line]:
    lines: list[Line] = []
    for kind, test in priced.tests.items():
        study = test.study
        writer.ask(_QUESTIONS[kind])
        if kind == "objective":
            lines += objectives.judge(writer, study, priced.prices)
        elif kind == "majority":
            lines += majority_cards.judge(writer, study, priced.prices)
        else:
            lines += cards.judge(writer, kind, study, priced.prices)
        if kind == "restaurant":
            cost_curve.write(writer, study)

    for section in writer.chapter.sections:  # the list of every card takes the place of the decks' own tables
        section.printed_tables = [table for table in section.printed_tables if table.in_place]

    writer.ask("what_to_print")
    _tell_changes(writer, lines)
    writer.print_table(price_list.changes_table(writer.words, lines))
    writer.print_table(price_list.full_table(writer.words, lines, "every_card"))
    _list_reprints(writer, priced)
    writer.keep_table("price_list", price_list.as_frame(writer.words, lines))
    writer.chapter.sections.insert(0, writer.chapter.sections.pop())  # the answer comes first
    if priced.extended:
        whole_game.write(writer, priced.extended)
        writer.chapter.sections.insert(1, writer.chapter.sections.pop())
    return lines


def _tell_changes(writer: ChapterWriter, lines: list[Line]) -> None:
    """Tells how many cards to change or cut, and which are unconfirmed, left as problems, in doubt or untested."""
    words = writer.words
    changing = [line for line in lines if line.action in ("change", "cut")]
    if changing:
        key = "cards_to_change"
    elif any(line.verdict == "problem" for line in lines):
        key = "no_card_mended"
    else:
        key = "no_card_to_change"
    writer.tell(key, count=len(changing), total=len(lines))

    groups = {
        "prices_unconfirmed": [line for line in changing if line.misses],
        "cards_left": [line for line in lines if line.verdict == "problem" and line.action == "undecided"],
        "cards_in_doubt": [line for line in lines if line.verdict == "inconclusive" and not line.price],
        "cards_likely_wrong": [line for line in changing if line.verdict == "inconclusive"],
        "cards_untested": [line for line in lines if line.verdict == "untested"],
    }
    if any(line.confirmed for line in changing) and not groups["prices_unconfirmed"]:
        writer.tell("prices_confirmed")
    for key, group in groups.items():
        if len(group) > _MOST_NAMED:
            writer.tell(key, names=words("price.so_many", count=len(group)))
        elif group:
            names = [words("common.quoted", name=words.card_name(line.card)) for line in group]
            writer.tell(key, names=words.listed(names))


def _list_reprints(writer: ChapterWriter, priced: PriceList) -> None:
    """Prints each reprint that was played: the parts of the card that it changes, and its worst figure."""
    words = writer.words
    rows = []
    for trial in priced.prices.trials:
        card = tuple(trial["card"])
        figure = trial["figure"]
        before = printed_parts(words, priced.ruleset, card)
        reprint = printed_parts(words, changed(priced.ruleset, trial["changes"]), card)
        new_parts = "; ".join(text for part, text in reprint.items() if text != before.get(part))
        margin = (figure["high"] - figure["low"]) / 2
        rows.append(
            [
                words.card_name(card),
                new_parts or "; ".join(reprint.values()),
                words.quantity(figure["name"], figure["subject"]),
                str(figure["players"]),
                words.number(figure["estimate"], figure["unit"], margin),
            ]
        )
    writer.print_table(
        tables.titled(words, "reprints", ["card", "reprint", "worst_figure", "players", "value"], rows, 3)
    )
