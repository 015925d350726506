"""The price list: what to print instead, and then each deck with its figures."""

from analysis.pricing.price_list import PriceList
from reports.chapters import cards, cost_curve, majority_cards, objectives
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
        section.printed_tables = [each for each in section.printed_tables if each.in_place]
    writer.ask("what_to_print")
    _tell_changes(writer, lines)
    writer.print_table(price_list.changes_table(writer.words, lines))
    writer.print_table(price_list.full_table(writer.words, lines, "every_card"))
    _list_drafts(writer, priced)
    writer.keep_table("price_list", price_list.as_frame(writer.words, lines))
    writer.chapter.sections.insert(0, writer.chapter.sections.pop())  # the answer comes first
    return lines


def _tell_changes(writer: ChapterWriter, lines: list[Line]) -> None:
    words = writer.words
    changing = [line for line in lines if line.action in ("change", "cut")]
    is_any_wrong = any(line.verdict == "problem" for line in lines)
    key = "cards_to_change" if changing else "no_card_to_change" if not is_any_wrong else "no_card_mended"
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
    for key, some in groups.items():
        if some:
            names = words.listed(words("common.quoted", name=words.card_name(line.card)) for line in some)
            writer.tell(key, names=names if len(some) <= 6 else words("price.so_many", count=len(some)))


def _list_drafts(writer: ChapterWriter, priced: PriceList) -> None:
    words = writer.words
    rows = []
    for trial in priced.prices.trials:
        card = tuple(trial["card"])
        figure = trial["figure"]
        before = printed_parts(words, priced.ruleset, card)
        draft = printed_parts(words, changed(priced.ruleset, trial["changes"]), card)
        rows.append(
            [
                words.card_name(card),
                "; ".join(text for part, text in draft.items() if text != before.get(part))
                or "; ".join(draft.values()),
                words.quantity(figure["name"], figure["subject"]),
                str(figure["players"]),
                words.number(figure["estimate"], figure["unit"], (figure["high"] - figure["low"]) / 2),
            ]
        )
    writer.print_table(tables.titled(words, "drafts", ["card", "draft", "worst_figure", "players", "value"], rows, 3))
