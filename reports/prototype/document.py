"""All that the templates read."""

from typing import Any

from reports.box.pictures import GROUND, pictures
from reports.box.rulebook import card_lines, has_bonus_points, rows_in_order, rulebook
from reports.box.score_sheet import endings, score_headings, seat_headings
from reports.charts.board import SEAT_INKS
from reports.charts.chart import SEAT_COLOURS
from reports.front.setting import rules_name
from reports.prototype.decks import decks, restaurant_face
from reports.prototype.order import BOX, Order
from reports.prototype.square import printed_square, widest_square
from reports.wording import Words, capital
from reports.wording.cards import unholdable_cards
from reports.writing.instructions import instructions
from sims.rules.loading import shipped_ruleset
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import HALVES, SCORE_PARTS

_ROUNDS_TO_TICK = 20
_TAKEN_IN_THE_EXAMPLE = 3


def document(order: Order, words: Words, command: str) -> dict[str, Any]:
    """`command` is the one that reads the evening's scores."""
    ruleset = order.ruleset
    name = rules_name(ruleset, words)
    rows = [_row(ruleset, row, words) for row in rows_in_order(ruleset)]
    return {
        "lang": words.lang,
        "name": name,
        "subtitle": words("prototype.subtitle", counts=words.listed(order.counts)),
        "advice": words("prototype.advice_changed" if order.only_changed else "prototype.advice"),
        "words": {key.removeprefix("paper."): words(key) for key in words.messages if key.startswith("paper.")},
        "pictures": pictures(),
        "ground": GROUND,
        "changes": _changes(order, words),
        "rules": [(part.key, part.title, part.paragraphs) for part in rulebook(ruleset, order.counts, words)],
        "legend": _legend(order, words),
        "example": _example(rows, words) | {"restaurant": _first_building(order, words)},
        "decks": decks(order, words),
        "seats": [_seat(order, seat, words) for seat in order.seats],
        "rows": rows,
        "has_start_marker": ruleset.rules.start_moves,
        "blocking_markers": order.blocking_markers,
        "square": printed_square(order),
        "has_square": order.has_square,
        "sides": {half: words.name("majority", half) for half in HALVES},
        "scores": _scores(order, words) | {"command": command},
    }


def _changes(order: Order, words: Words) -> list[tuple[str, list[str]]]:
    """Gives headed lists: the variant's changes to its base, its new cards, and the base's changes to the box."""
    base = shipped_ruleset(order.base)
    own = list(instructions(words, base, order.ruleset).values())
    inherited = instructions(words, shipped_ruleset(BOX), base)
    # Where the variant changes a rule again, the base's sentence would be false.
    still_true = instructions(words, shipped_ruleset(BOX), order.ruleset)
    known = card_lines(base, words)
    new_cards = []
    for part, lines in card_lines(order.ruleset, words).items():
        new_cards += [line for name, line in lines.items() if name not in known[part]]
    lists = {
        words(f"prototype.since_{order.base}"): own + unholdable_cards(words, order.ruleset),
        words("prototype.new_cards"): new_cards,
        words("prototype.inherited"): [text for rule, text in inherited.items() if still_true.get(rule) == text],
    }
    return [(heading, sentences) for heading, sentences in lists.items() if sentences]


def _legend(order: Order, words: Words) -> list[tuple[str, str]]:
    square = widest_square(order)
    legend = {kind: words(f"decor.{kind}") for kind, _ in square.elements}
    if square.pigeons.any():
        legend["pigeon"] = words("board.pigeon_cell")
    return list(legend.items())


def _row(ruleset: Ruleset, name: str, words: Words) -> dict[str, Any]:
    """Each space shows what the whole row scores once it is emptied, so that nobody has to multiply at the table."""
    row = ruleset.rows[name]
    scores = row.scores(ruleset.rules)
    spaces = []
    for taken, (price, printed) in enumerate(zip(row.cost, row.points), 1):
        is_product = ruleset.rules.terrace_scoring == "per_tile"
        product = f"{taken} × {scores[taken] // taken}" if is_product else ""
        spaces.append({"price": price, "score": scores[taken], "product": product, "is_gold": printed == "+"})
    return {"name": capital(words("prototype.row", name=words.name("row", name))), "spaces": spaces}


def _example(rows: list[dict[str, Any]], words: Words) -> dict[str, Any]:
    """Reads the longest row for the rulebook, with a few of its tiles taken."""
    spaces = max((row["spaces"] for row in rows), key=len)[: 2 * _TAKEN_IN_THE_EXAMPLE]
    taken = min(_TAKEN_IN_THE_EXAMPLE, len(spaces) - 1)
    score = spaces[taken - 1]["score"] if taken else 0
    return {
        "spaces": spaces,
        "taken": taken,
        "text": words("prototype.example", score=score, price=spaces[taken]["price"]),
    }


def _first_building(order: Order, words: Words) -> dict[str, Any]:
    """Gives a restaurant for the rulebook's picture, which has room for four cells."""
    cards = order.ruleset.restaurants
    name = min(cards, key=lambda name: not cards[name].copies)
    return restaurant_face(name, order, words) | {"length": min(cards[name].length, 4)}


def _seat(order: Order, seat: int, words: Words) -> dict[str, Any]:
    letter = chr(ord("A") + seat)
    return {
        "letter": letter,
        "name": words("prototype.player", letter=letter),
        "colour": SEAT_COLOURS[seat],
        "ink": SEAT_INKS[seat],
        "has_board": order.has_board(seat),
        "pieces": order.pieces(seat),
    }


def _scores(order: Order, words: Words) -> dict[str, Any]:
    seats = len(order.seats)
    has_bonus = has_bonus_points(order.ruleset, order.counts)
    sources = [*SCORE_PARTS, "bonus"] if has_bonus else SCORE_PARTS
    return {
        "headings": score_headings(seats, words),
        "seats": seat_headings(seats, words),
        "sources": [capital(words.name("source", source)) for source in sources],
        "endings": words("prototype.endings", endings=", ".join(endings(order.ruleset, words))),
        "rounds": min(order.ruleset.rules.end_round or _ROUNDS_TO_TICK, _ROUNDS_TO_TICK),
    }
