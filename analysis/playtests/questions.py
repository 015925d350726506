"""What a sheet of results leaves open is asked, and the user answers with flags."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from analysis.playtests.headings import Column, column_of
from sims.errors import InputError, quoted, unknown
from sims.files.tables import Row, Table
from sims.files.text import fold
from sims.files.values import shell_line
from sims.files.workbooks import column_letters

ACTIONS = ("ignore", "last", "add")  # for a column; the other two make one game of the lines that it labels
NEW_SHEET = (
    "A sheet is read if it has a row for each game, or a row for each player in a game. Columns of games, tables side "
    "by side and cells with several scores are not.\n"
    "Any results can be copied into the sheet that this writes: banquete playtests --new scores.xlsx\n"
    "Its seats are in the order of play. For a game in any other order, put an x under “Order unknown”."
)

ColumnFlags = str | Iterable[str] | Mapping[str, str] | None


@dataclass(frozen=True)
class Answers:
    title: str | None = None
    columns: ColumnFlags = None
    ignored_rows: object = None

    @property
    def column_flags(self) -> list[str]:
        if isinstance(self.columns, Mapping):
            return [f"{meaning}={heading}" for meaning, heading in self.columns.items()]
        return [self.columns] if isinstance(self.columns, str) else list(map(str, self.columns or ()))

    def as_flags(self) -> dict[str, object]:
        return {"title": self.title, "column": self.column_flags, "ignore_rows": self.ignored_rows}

    def meanings(self, table: Table) -> dict[int, Column]:
        """Returns what the user says that each column holds, by its place."""
        places = {fold(column_letters(place)): place for place in range(table.width)}
        places |= {fold(heading): place for place, heading in enumerate(table.headings) if heading}
        meanings = {}
        for flag in self.column_flags:
            heading, _, action = flag.rpartition("=")
            column: Column | None = Column(fold(action))
            if fold(action) not in ACTIONS:
                meaning, _, heading = flag.partition("=")
                column = column_of(meaning)
            if not column or not heading:
                raise InputError(f"--column {quoted(flag)}: write score=HEADING, 'Seat 1=HEADING' or HEADING=ignore")
            if fold(heading) not in places:
                raise InputError(f"--column: {unknown('heading', heading, filter(None, table.headings))}")
            meanings[places[fold(heading)]] = column
        return meanings

    @cached_property
    def row_spans(self) -> list[range]:
        """Returns the numbers of the rows to leave out, from a text such as `7,9-12` or from a list."""
        spans = []
        for piece in re.findall(r"[^\s,\[\]()']+", str(self.ignored_rows or "")):
            span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", piece)
            if not span:
                raise InputError(f"--ignore-rows: write the rows' numbers, as in 7,9-12, not {quoted(piece)}")
            spans.append(range(int(span[1]), int(span[2] or span[1]) + 1))
        return spans


def answer(table: Table, meaning: str, *places: int) -> str:
    """Returns the flags that give these columns a meaning. `{n}` in it counts them from 1."""
    words = []
    for number, place in enumerate(places, 1):
        name = table.heading(place) if _has_a_name(table, place) else column_letters(place)
        words += ["--column", f"{name}={meaning}" if meaning in ACTIONS else f"{meaning.format(n=number)}={name}"]
    return shell_line(*words)


def as_players(table: Table, scores: list[int]) -> dict[str, str]:
    """The two things that it may mean if a row has several final scores, and the flags that say each."""
    return {
        f"each row is a game, with {named(table, *scores)} in no known order": answer(table, "score", *scores),
        "each row is a game, with those in the order of play": answer(table, "Seat {n} score", *scores),
    }


def named(table: Table, *places: int) -> str:
    """Names columns by their headings, or by their letters where they have none of their own."""
    names = [quoted(table.heading(at)) if _has_a_name(table, at) else f"column {column_letters(at)}" for at in places]
    return ", ".join(names)


def _has_a_name(table: Table, place: int) -> bool:
    heading = table.heading(place)
    return bool(re.fullmatch("[^-].*", heading)) and list(map(fold, table.headings)).count(fold(heading)) == 1


def question(cause: str, options: Mapping[str, str]) -> str:
    """Words a question, with a line for each thing that may be so and the flags that say it."""
    return f"{cause}." + "".join(f"\n  if {case}, add: {flags.strip()}" for case, flags in options.items() if flags)


def or_leave_out(cause: str, rows: list[Row]) -> str:
    numbers = ",".join(str(row.number) for row in rows)
    case = "that is no game" if len(rows) == 1 else f"none of the rows {numbers} is of a game"
    return question(cause, {case: f"--ignore-rows {numbers}"})
