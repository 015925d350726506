"""A ruleset's card tables, read from the sheets in which designers keep them. Whatever is left out is noted."""

import re
from functools import cache, partial
from pathlib import Path
from typing import Any

from sims.errors import InputError, nearest, quoted, unknown, within
from sims.files.sheets import read_sheets
from sims.files.text import fold, loose
from sims.files.values import typed_path
from sims.files.workbooks import MAX_COLUMNS, MAX_LINES, Sheet, column_letters
from sims.rules import cells
from sims.rules.effects import BOXED_PIGEONS
from sims.rules.headings import COLUMNS, OPTIONAL, POWERS, TITLES, columns_of, fit, holds_list
from sims.rules.limits import MAX_COST
from sims.rules.naming import KINDS, ingredients_of, meant, referred_to
from sims.rules.power_cells import is_meant_as_a_power, read_power
from sims.rules.vocabulary import MAJORITIES

_NUMBERS = ("copies", "length", "income", "points", "count")
_TOTAL = r"(grand_|sub-?_?)?(total(s|es)?|suma?)([_:(].*)?|.*_totals?:?"
_FAILED_FORMULA = r"#[¡¿]?[A-Z/0]+[!?]|#N/[AD]|Err:\d+"


def read_card_table(table: str, folder: Path, source: str, ruleset: dict[str, Any]) -> "CardTable":
    """`source` is a file's name; `cards.xlsx#Sheet` picks a sheet. `ruleset` is the data so far, for its names."""
    file, title = re.split(r"(?i)(?:(?<=\.xls[xm])|(?<=\.ods))#|$", source, maxsplit=1)
    path = typed_path(file, folder)
    sheets = read_sheets(path, partial(fit, table))
    with within(str(path)):
        sheet, is_guess = _chosen(table, sheets, title, path.name)
    cards = CardTable(table, sheet, f"{path}#{sheet.title}" if len(sheets) > 1 else str(path), ruleset)
    if is_guess:
        cards.notes.append(f"{path}: the {table} are read from the sheet {quoted(sheet.title)} alone")
    return cards


def _chosen(table: str, sheets: list[Sheet], title: str, file: str) -> tuple[Sheet, bool]:
    titles = {loose(sheet.title): sheet for sheet in sheets}
    if title.strip() and loose(title) not in titles:
        raise unknown("sheet", title, [sheet.title for sheet in sheets])
    exact = [sheet for sheet in sheets if fold(sheet.title) == fold(title or table)]
    named = exact + [titles[each] for each in (loose(title), *TITLES[table].split()) if each and each in titles]
    if named or len(sheets) == 1:
        return (named or sheets)[0], False
    fits = [max((fit(table, line) for line in sheet.lines), default=0) for sheet in sheets]
    enough = min(max(fits, default=0), 1 + len(set(COLUMNS[table]) - set(OPTIONAL)))
    found = [sheet for sheet, each in zip(sheets, fits) if each >= enough]
    if enough and len(found) > 1:
        raise InputError(f"several sheets hold cards; name one, as in {file}#{found[0].title}")
    return (found or [Sheet("")])[0], sum(bool(sheet.lines) for sheet in sheets) > 1


class CardTable:
    def __init__(self, table: str, sheet: Sheet, place: str, ruleset: dict[str, Any]) -> None:
        self.table, self.sheet, self.place = table, sheet, place
        self.cards: dict[str, Any] = {}
        self.rows: list[str] = []  # where each card stands
        self.notes: list[str] = []
        self._old, resources = (
            each if isinstance(each := ruleset.get(key), dict) else {} for key in (table, "resources")
        )
        listed = ("ingredient", ingredients_of(resources)) if table == "restaurants" else ("majority", MAJORITIES)
        self._known = listed[1]
        self._resolve = cache(lambda name: referred_to(listed[0], fold(name), self._known))
        if sheet.is_too_large:
            raise InputError(f"{place}: more than {MAX_LINES} rows or {MAX_COLUMNS} columns")
        for row in range(self._read_headings() + 1, len(sheet.lines)):
            if any(sheet.lines[row]):
                with within(f"{place}: row {row + 1}"):
                    self._read_row(row)

    def _note(self, row: int, text: str) -> None:
        self.notes.append(f"{self.place}: row {row + 1}: {text}")

    def _read_headings(self) -> int:
        lines, wanted = self.sheet.lines, COLUMNS[self.table]
        fits = [fit(self.table, line) for line in lines[:MAX_LINES]]
        if not any(fits):
            raise InputError(f"{self.place}: no header row with the columns name, {', '.join(wanted)}")
        start = fits.index(max(fits))
        self._headings, self._columns = lines[start], columns_of(self.table, lines[start])
        for column in POWERS:
            if column in self._columns and self._holds_remarks(column, lines[start + 1 :]):
                del self._columns[column]
        used = {index for indexes in self._columns.values() for index in indexes}
        others = {index: heading for index, heading in enumerate(self._headings) if heading and index not in used}
        # Without a list of what a restaurant costs, each ingredient may have a column of its own.
        has_amounts = self.table == "restaurants" and "cost" not in self._columns
        self._amounts = {at: key for at, each in others.items() if has_amounts and (key := self._resolve(each))}
        ignored = [heading for index, heading in others.items() if index not in self._amounts]
        for column in ("name", *wanted):
            found = self._columns.get(column, [])
            if len(found) > 1 and not holds_list(self.table, column):
                raise InputError(f"{self.place}: row {start + 1}: the column {column!r} is given twice")
            if not found and column not in OPTIONAL and not (column == "cost" and self._amounts):
                hint = nearest(column, map(str.lower, ignored), 0.7).replace("did you mean", "is it")
                raise InputError(f"{self.place}: row {start + 1}: no column is headed {column!r}{hint}")
        for row in range(start):
            if any(lines[row]):
                self._note(row, f"{_shown(lines[row])} stands above the headings, and is ignored")
        guessed = [
            f"{quoted(self._headings[at[0]])} as {key}"
            for key, at in self._columns.items()
            if fold(self._headings[at[0]]) != key
        ]
        if guessed:
            self._note(start, f"read {', '.join(guessed)}")
        if ignored:
            self._note(start, f"these columns are ignored: {', '.join(map(quoted, ignored[:MAX_COLUMNS]))}")
        return start

    def _holds_remarks(self, column: str, lines: list[list[str]]) -> bool:
        """Under a heading such as `Effect`, designers also describe their cards in their own words."""
        at, name = self._columns[column][0], self._columns["name"][0]
        filled = [line for line in lines if "".join(line[at : at + 1]) not in ("", *cells.NONE)]
        if self.table == "pigeons":  # a new one cannot do without
            names = ("".join(line[name : name + 1]) for line in filled)
            is_new = not all(meant("pigeon", each, BOXED_PIGEONS) for each in names)
            return not is_new and not all(is_meant_as_a_power(column, line[at]) for line in filled)
        if column == "needs":
            return not any(fold(cell) == "counts" for line in lines for cell in line)
        is_ours = loose(self._headings[at]) == "onopen"
        return bool(filled) and not is_ours and not any(is_meant_as_a_power(column, line[at]) for line in filled)

    def _read_row(self, row: int) -> None:
        line = self.sheet.lines[row]
        if [loose(cell) for cell in line if cell] == [loose(cell) for cell in self._headings if cell]:
            return self._note(row, "the headings are repeated, and left out")
        found = self._cells(row)
        name = fold(found.pop("name", [""])[0])
        if why := self._why_no_card(name, found, line):
            return self._note(row, f"{_shown(line)} is left out, as {why}")
        self._check_formulas(row)
        if not name:
            raise InputError("the name is empty")
        if not found:
            raise InputError(f"{quoted(name)} has no {COLUMNS[self.table][0]}")
        card = {}
        for column, texts in found.items():
            if column not in OPTIONAL or texts[0] not in cells.NONE:
                with within(column):
                    card[column] = self._value(column, texts, row)
        if name in self.cards:
            raise InputError(f"{quoted(name)} is listed twice")
        if row in self.sheet.marked:
            self._note(row, f"{quoted(name)} is {self.sheet.marked[row]}, but counts. Delete the row to leave it out")
        is_one_value = len(COLUMNS[self.table]) == 1 or (self.table == "pigeons" and card.keys() == {"copies"})
        self.cards[name] = card[COLUMNS[self.table][0]] if is_one_value else card
        self.rows.append(f"{self.place}: row {row + 1}")
        return None

    def _cells(self, row: int) -> dict[str, list[str]]:
        """By column. A list that has spilled into the cells to its right gets them back."""
        line, found, column = self.sheet.lines[row], dict[str, list[str]](), ""
        owners = {index: column for column, indexes in self._columns.items() for index in indexes}
        for index, cell in enumerate(line):
            heading = self._headings[index] if index < len(self._headings) else ""
            before, column = column, owners.get(index, "" if heading else column)
            if not cell:
                continue
            if index in owners:
                found.setdefault(column, []).append(cell)
            elif index in self._amounts:
                with within(heading):
                    found.setdefault("cost", []).extend([self._amounts[index]] * min(cells.number(cell), MAX_COST + 1))
            elif heading:
                if holds_list(self.table, before) and self._goes_on_a_list(cell):
                    self._note(row, f"{quoted(cell)} is ignored. If it is part of the {before}, move it to that cell")
            elif holds_list(self.table, column) and self._goes_on_a_list(cell):
                found.setdefault(column, []).append(cell)
                self._note(row, f"{quoted(cell)} has no heading, and is read as part of the {column}")
            elif index >= len(self._headings):
                raise InputError("more cells than the header has columns; put quotes round a list")
            else:
                self._note(row, f"{quoted(cell)} in column {column_letters(index)} has no heading, and is ignored")
        return found

    def _goes_on_a_list(self, cell: str) -> bool:
        """A misspelt name does too, so that it is refused and not lost."""
        if self.table == "rows":
            return bool(re.fullmatch(r"[\d+\s,;|.]+", cell))
        try:
            listed = cells.names(cell, self._resolve, lambda note: None)
        except InputError:
            return False
        return bool(listed) and all(name in self._known or nearest(name, self._known, 0.75) for name in listed)

    def _why_no_card(self, name: str, found: dict[str, list[str]], line: list[str]) -> str:
        texts, is_whole = [text for each in found.values() for text in each], {"cost", "kind"} & found.keys()
        has_formulas = any(text.startswith("=") for text in (name, *texts))
        if meant(KINDS[self.table], name, self._old):
            return ""
        labels = [name] if name else map(fold, line)
        if any(re.fullmatch(_TOTAL, label) for label in labels) and not (name and is_whole):
            return "a total"
        if not name and not has_formulas and not is_whole and all(re.fullmatch(r"[\d.,]+", text) for text in texts):
            return "it names no card"
        is_alone = sum(map(bool, line)) == 1 and not has_formulas
        return (
            "a title"
            if is_alone and (len(set(COLUMNS[self.table]) - set(OPTIONAL)) > 1 or re.search(r"\W", name))
            else ""
        )

    def _check_formulas(self, row: int) -> None:
        for index in sorted([*self._amounts, *(index for each in self._columns.values() for index in each)]):
            cell, text = f"{column_letters(index)}{row + 1}", "".join(self.sheet.lines[row][index : index + 1])
            if (row, index) in self.sheet.uncomputed:
                raise InputError(
                    f"cell {cell} holds the formula {quoted(text)} with no stored value. "
                    "Open the file in a spreadsheet program, and save it again"
                )
            if re.fullmatch(_FAILED_FORMULA, text):
                raise InputError(f"the formula in cell {cell} has failed, with {text}")

    def _value(self, column: str, texts: list[str], row: int) -> Any:
        note = partial(self._note, row)
        if self.table == "rows":
            return [space for text in texts for space in cells.spaces(text, note)]
        if holds_list(self.table, column):
            return [name for text in texts for name in cells.names(text, self._resolve, note)]
        if column in POWERS:
            return read_power(column, texts[0])
        if column == "shape":
            return [line for line in re.split(r"[\s,;|/]+", texts[0]) if line]
        return cells.number(texts[0]) if column in _NUMBERS else texts[0]


def _shown(line: list[str]) -> str:
    return quoted(", ".join(filter(None, line)))
