"""The one reader of tables: a line of headings, and rows beneath it.

Every cell that holds something is read, or listed as left out. A filled cell is above the headings, in a row that is
left out, in a column that is left out, or else in a column and a row that the caller reads.
"""

import itertools
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from sims.errors import InputError, quoted
from sims.files.left_out import LeftOut
from sims.files.markings import MAY_BE_STRUCK, PARTLY_STRUCK, STRUCK
from sims.files.numbers import is_number
from sims.files.sheets import LINES_SEARCHED, Fit
from sims.files.text import loose
from sims.files.values import shell_line
from sims.files.workbooks import Sheet, address, column_letters

_FAILED_FORMULA = re.compile(r"(?i)#[¡¿]?[A-Z/0]+[!?]|#N/[AD]|Err:\d+")
_SUMMARY = re.compile(
    r"(grand|sub)?(totals?|totales|sum|suma|average|avg|mean|median|media|mediana|promedio|min|max)(score|s)?"
)


@dataclass(slots=True)
class Row:
    index: int  # from 0
    cells: list[str]
    marks: dict[int, str]

    @property
    def number(self) -> int:
        return self.index + 1

    def shown(self, column: int) -> str:
        """A cell as it stands, for looking at. `text` is for reading it."""
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, column: int) -> str:
        text, mark = self.shown(column), self.marks.get(column)
        if text and mark in (STRUCK, PARTLY_STRUCK):
            raise self.fault(column, f"{quoted(text)} is {mark} out. Delete what is struck, or strike the whole row")
        if text and mark == MAY_BE_STRUCK:
            raise self.fault(
                column,
                "a rule of conditional formatting may strike it out, which the file does not record. Delete that "
                "rule, and then delete or strike out the rows that should not count",
            )
        if text and mark:
            raise self.fault(
                column,
                f"the formula {quoted(text)} has no stored value. Open the file in a spreadsheet program, and save it",
            )
        if _FAILED_FORMULA.fullmatch(text):
            raise self.fault(column, f"its formula has failed, with {text}")
        return text

    def place(self, column: int) -> str:
        return f"row {self.number}, cell {address(self.index, column)}"

    def fault(self, column: int, cause: str) -> InputError:
        return InputError(f"{self.place(column)}: {cause}")


@lru_cache(maxsize=10_000)
def is_summary_word(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(loose(text[:40])))


def fits_of(sheet: Sheet, fit: Fit) -> dict[int, int]:
    """For each of the first rows that could be the headings, how many it holds."""
    first = itertools.islice(sheet.lines.items(), LINES_SEARCHED)
    return {index: count for index, line in first if (count := fit(line))}


def rows_of(sheet: Sheet) -> list[Row]:
    return [Row(index, line, sheet.marks.get(index, {})) for index, line in sheet.lines.items()]


def only_visible(sheets: list[Sheet], what: str, file: str) -> Sheet:
    """Of the tabs that could hold `what`, returns the one that is not hidden. Without any, an empty one."""
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    if len(visible) > 1:
        names = " or ".join(shell_line(f"{file}#{sheet.title}") for sheet in visible[:4])
        raise InputError(f"{len(visible)} tabs could hold {what}. Put their rows in one, or name one, as in {names}")
    if sheets and not visible:
        raise InputError(f"only a hidden tab holds {what}. To read it, name it: {file}#{sheets[0].title}")
    return visible[0] if visible else Sheet("", {})


def list_tabs(sheets: Iterable[Sheet], left_out: LeftOut) -> None:
    """For tabs that are not read."""
    for sheet in (each for each in sheets if each.lines):
        cells = itertools.chain.from_iterable(sheet.lines.values())
        left_out.add("hidden" if sheet.is_hidden else "unused", "tab", quoted(sheet.title), cells)


class Table:
    """Call `read` with the columns that you understand, take or `leave_out` each of its rows, and then `finish`."""

    def __init__(self, sheet: Sheet, top: int, left_out: LeftOut) -> None:
        rows = rows_of(sheet)
        self.header = next(row for row in rows if row.index == top)
        self.headings, self.left_out = self.header.cells, left_out
        self.width = max(len(row.cells) for row in rows)
        self._above, self._merged = [row for row in rows if row.index < top], sheet.merged
        self._rows = {row.index: row for row in rows if row.index > top}
        self._positions = {index: position for position, index in enumerate(self._rows)}
        self._read = set[int]()

    @property
    def rows(self) -> list[Row]:
        """Those that have not been left out."""
        return list(self._rows.values())

    @property
    def unread(self) -> list[int]:
        return [column for column in range(self.width) if column not in self._read]

    def position(self, row: Row) -> int:
        """Counts the filled rows between the headings and this one, those that were left out too."""
        return self._positions[row.index]

    def heading(self, column: int) -> str:
        return self.header.shown(column)

    def filled(self, column: int) -> list[Row]:
        return [row for row in self._rows.values() if row.shown(column)]

    def read(self, columns: Collection[int], deciding: Collection[int], fit: Fit) -> list[Row]:
        """A row is struck out if all that it has in the `deciding` columns is."""
        self._read = set(columns)
        for column in columns:
            self.header.text(column)  # refuses a heading that is struck out
        self._spread_merged_cells()
        for row in self.rows:
            if row.marks and self._is_struck(row, deciding):
                self.leave_out(row, "struck")
            elif self._repeats_headings(row):
                self.leave_out(row, "repeated_headings")
            elif not any(map(str.isdecimal, row.cells)) and fit(row.cells):
                self._leave_out_headings(row)
        for row in self._above:
            self._refuse_data_above(row)
            self.left_out.add("above_headings", "row", row.number, row.cells)
        return self.rows

    def leave_out(self, row: Row, why: str, shown: Iterable[str] | None = None) -> None:
        if self._rows.pop(row.index, None):
            self.left_out.add(why, "row", row.number, row.cells if shown is None else shown)

    def leave_out_cell(self, row: Row, column: int, why: str) -> None:
        self.left_out.add(why, "cell", address(row.index, column), [row.shown(column)])

    def refuse_overflow(self, row: Row, read: Collection[int] = ()) -> None:
        """In CSV, a row that is longer than the headings has had its cells pushed to the right."""
        for column in range(len(self.headings), len(row.cells)):
            if row.cells[column] and column not in read:
                raise row.fault(
                    column, "the row has more cells than there are headings; put quotes round any with a comma"
                )

    def finish(self) -> None:
        """Lists the columns that were not read. Those that differ only in a number share a line."""
        for column in self.unread:
            heading, texts = self.heading(column), [row.cells[column] for row in self.filled(column)]
            if heading or texts:
                why = "unused" if heading else "no_heading"
                self.left_out.add(why, "column", column_letters(column), texts, self._family(heading))

    def _family(self, heading: str) -> str:
        pattern = re.sub(r"\d+", "N", heading)
        alike = [each for each in self.unread if re.sub(r"\d+", "N", self.heading(each)) == pattern]
        return pattern if len(alike) > 1 else heading

    def _spread_merged_cells(self) -> None:
        """A merged cell counts for each of its rows. A number also counts for each of its columns that is read."""
        last_row, rows = max(self._rows, default=0), self._rows
        has_own_cells = {row.index for row in self.rows if any(map(row.shown, self._read))} if self._merged else set()
        for (top, left), (bottom, right) in self._merged:
            if top not in rows or not (text := rows[top].shown(left)):
                continue
            mark, is_banner = rows[top].marks.get(left), sum(map(bool, rows[top].cells)) == 1
            for row in filter(None, map(rows.get, range(top, min(bottom, last_row) + 1))):
                if row.index != top and row.index not in has_own_cells:
                    continue  # it adds only unread cells to the merged ones, such as more notes
                row.cells, row.marks = list(row.cells), dict(row.marks)  # the sheet may be read again
                for column in range(left, min(right + 1, len(row.cells))):
                    is_shared = is_number(text) and not is_banner and column in self._read and self.heading(column)
                    row.cells[column] = text if column == left or is_shared else ""
                    if mark and row.cells[column]:
                        row.marks[column] = mark

    def _is_struck(self, row: Row, deciding: Collection[int]) -> bool:
        filled = [column for column in deciding if row.shown(column)]
        filled = filled or [column for column, text in enumerate(row.cells) if text]
        return all(row.marks.get(column) == STRUCK for column in filled)

    def _repeats_headings(self, row: Row) -> bool:
        """It may lack some, such as that of a column which was added later."""
        filled = [column for column, text in enumerate(row.cells) if text]
        return len(filled) > 1 and all(row.cells[column] == self.heading(column) for column in filled)

    def _leave_out_headings(self, row: Row) -> None:
        for column in range(self.width):
            is_needed = column in self._read or not self.heading(column)
            if is_needed and loose(row.shown(column)) != loose(self.heading(column)):
                raise row.fault(
                    column, "a second table starts here, with other headings. Put all the rows in one table"
                )
        self.leave_out(row, "repeated_headings")

    def _refuse_data_above(self, row: Row) -> None:
        """As happens when the headings are sorted along with the rows."""
        first = next(iter(self._rows.values()), None)
        numbers = [column for column in self._read if first and is_number(first.shown(column))]
        is_alike = first and all(bool(row.shown(column)) == bool(first.shown(column)) for column in self._read)
        has_numbers = numbers and all(is_number(row.shown(column)) for column in numbers)
        if is_alike and has_numbers and not any(map(is_summary_word, row.cells)) and not self._is_struck(row, ()):
            raise InputError(f"row {row.number} looks like a row of the table, but is above the headings. Move it down")
