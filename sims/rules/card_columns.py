"""Which columns of a card sheet are read. A sheet is refused if a column that is not read could change a card."""

import re
from dataclasses import dataclass
from functools import partial

from sims.errors import nearest, quoted
from sims.files.numbers import is_number, yes_or_no
from sims.files.tables import Table
from sims.files.text import bare_heading, fold, loose
from sims.rules.cells import Resolve
from sims.rules.headings import COLUMNS, OPTIONAL, columns_of, fit, holds_list
from sims.rules.naming import referred_to
from sims.rules.vocabulary import EFFECTS

NUMBERS = ("copies", "length", "income", "points", "count", "points_if_kept")


@dataclass
class CardColumns:
    keys: dict[int, str]  # for each column that is read, the card's key that it gives
    amounts: dict[int, str]  # columns that each hold how many of one ingredient a restaurant costs

    @property
    def name(self) -> int:
        return next(column for column, key in self.keys.items() if key == "name")


def read_columns(deck: str, table: Table, resolve: Resolve) -> CardColumns:
    amounts = {}
    for column, heading in enumerate(table.headings if deck == "restaurants" else ()):
        spellings = [bare_heading(heading), *re.findall(r"\w+", heading[:80])]
        ingredients = set(filter(None, map(resolve, spellings)))
        if len(ingredients) == 1 and not columns_of(deck, [heading], are_whole=True):
            amounts[column] = ingredients.pop()
    found = columns_of(deck, ["" if column in amounts else heading for column, heading in enumerate(table.headings)])
    if amounts and all(is_number(row.cells[at]) for at in found.get("cost", ()) for row in table.filled(at)):
        found.pop("cost", None)  # it only adds up the ingredients
    if "cost" in found:
        amounts = {}
    keys = {column: key for key, columns in found.items() for column in columns}
    for column in range(1, table.width):  # a list may spill into the columns to its right
        if not table.heading(column) and holds_list(deck, keys.get(column - 1, "")):
            keys[column] = keys[column - 1]
    table.read([*keys, *amounts], found["name"], partial(fit, deck))

    for key in ("name", *COLUMNS[deck]):
        if len(found.get(key, [])) > 1 and not holds_list(deck, key):
            raise table.header.fault(found[key][1], f"the column {key!r} is given twice")
        if key not in found and key not in OPTIONAL and not (key == "cost" and amounts):
            unread = [table.heading(column).lower() for column in table.unread]
            hint = nearest(key, unread, 0.7).replace("did you mean", "is it")
            raise table.header.fault(found["name"][0], f"no column is headed {key!r}{hint}")
    _refuse_doubtful_numbers(deck, table, found)
    read = CardColumns(dict(sorted(keys.items())), amounts)
    _refuse_unread_numbers(deck, table, read)
    return read


def _refuse_doubtful_numbers(deck: str, table: Table, found: dict[str, list[int]]) -> None:
    """A heading such as `Number` or `Count` is trusted only where nothing speaks against it."""
    unread = table.unread
    rivals = columns_of(deck, [heading if at in unread else "" for at, heading in enumerate(table.headings)], True)
    for key in (key for key in NUMBERS if key in found and not holds_list(deck, key)):
        column = found[key][0]
        heading = table.heading(column)
        if loose(heading) in ("num", "number", "numero") and _counts_the_rows(table, column):
            raise table.header.fault(column, f"{quoted(heading)} seems to number the cards. Head their copies 'copies'")
        for rival in rivals.get(key, []) if loose(heading) != key else ():
            differs = any(row.cells[rival] != row.shown(column) for row in table.filled(rival))
            if differs and not _counts_the_rows(table, rival):
                cause = f"{quoted(heading)} and {quoted(table.heading(rival))} could both be the {key}"
                raise table.header.fault(rival, f"{cause}. Head the right one {key!r}")


def _counts_the_rows(table: Table, column: int) -> bool:
    numbers = [int(row.cells[column]) for row in table.filled(column) if row.cells[column][:9].isdecimal()]
    return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))


def _refuse_unread_numbers(deck: str, table: Table, columns: CardColumns) -> None:
    """Numbers beside the ingredients are most likely amounts, and those under an effect's name are that effect."""
    costs = [column for column, key in columns.keys.items() if key == "cost" and deck == "restaurants"]
    for column in table.unread:
        heading = table.heading(column)
        texts = [row.cells[column] for row in table.filled(column) if row.cells[column] != "0"]
        if not any(is_number(text) or (columns.amounts and yes_or_no(text)) for text in texts):
            continue
        if column - 1 in costs and re.fullmatch(r"(qty|quantity|amount|count|cantidad|x)\d*", loose(heading)):
            raise table.header.fault(column, "these seem to be amounts. Write each in its cost's cell, as in 2 meat")
        is_new_effect = referred_to("effect", fold(heading), set(EFFECTS) - set(COLUMNS[deck]) - {"ingredients"})
        if deck in ("pigeons", "restaurants") and is_new_effect:
            raise table.header.fault(column, f"{quoted(heading)} is an effect. Write it with the others, as in draw 2")
        is_beside = columns.amounts and min(columns.amounts) - 1 <= column <= max(columns.amounts) + 1
        if is_beside and not re.search(r"total|sum|cost|cards|cartas|valu|valor|rating|^id$|^n.?$", loose(heading)):
            raise table.header.fault(
                column,
                f"{quoted(table.heading(column))} stands with the ingredients, but no resource has that name. "
                "Correct it, add it to the resources, or move the column",
            )
