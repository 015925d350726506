"""Which columns of a card sheet are read. A sheet is refused if a column that is not read could change a card."""

import re
from dataclasses import dataclass
from functools import partial

from sims.errors import nearest, quoted
from sims.files.numbers import is_number
from sims.files.tables import Table
from sims.files.text import fold, loose
from sims.rules.cells import Resolve
from sims.rules.headings import COLUMNS, OPTIONAL, columns_of, fit, holds_list
from sims.rules.naming import referred_to
from sims.rules.vocabulary import EFFECTS

NUMBERS = ("copies", "length", "income", "points", "count")


@dataclass
class CardColumns:
    keys: dict[int, str]  # for each column that is read, the card's key that it gives
    amounts: dict[int, str]  # columns that each hold how many of one ingredient a restaurant costs

    @property
    def name(self) -> int:
        return next(column for column, key in self.keys.items() if key == "name")


def read_columns(deck: str, table: Table, resolve: Resolve) -> CardColumns:
    found = columns_of(deck, table.headings)
    keys = {column: key for key, columns in found.items() for column in columns}
    amounts = {}
    if deck == "restaurants" and "cost" not in found:
        others = (column for column, heading in enumerate(table.headings) if heading and column not in keys)
        amounts = {column: name for column in others if (name := resolve(table.heading(column)))}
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
    _refuse_unread_numbers(deck, table, columns := CardColumns(dict(sorted(keys.items())), amounts))
    return columns


def _refuse_doubtful_numbers(deck: str, table: Table, found: dict[str, list[int]]) -> None:
    """A heading such as `Number` or `Count` is trusted only where nothing speaks against it."""
    unread = table.unread
    rivals = columns_of(deck, [heading if at in unread else "" for at, heading in enumerate(table.headings)])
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
        if not any(is_number(row.cells[column]) and row.cells[column] != "0" for row in table.filled(column)):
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
