"""From the path that a user gives to the games in it, and to the list of what was left out."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from analysis.playtests import bg_stats
from analysis.playtests.headings import fit
from analysis.playtests.plays import Log, Play
from analysis.playtests.questions import NEW_SHEET, Answers
from analysis.playtests.results import Choices, Playtests
from analysis.playtests.sheet import read_sheet
from sims.errors import InputError, within
from sims.files.left_out import LeftOut
from sims.files.numbers import is_number
from sims.files.sheets import path_and_tab, read_sheets, tab_called
from sims.files.tables import Table, fits_of, list_tabs, only_visible
from sims.files.text import MAX_SAVED_BYTES, read_json
from sims.files.workbooks import Sheet
from sims.rules.schema import Ruleset

_JSON = (".json", ".bgsplay")


class Reading(NamedTuple):
    playtests: Playtests
    plays: list[Play]  # as they were written down. They hold people's names, so they are never stored

    def as_table(self) -> pd.DataFrame:
        """A row for each player. Columns that no game fills are left off, but for the seat."""
        rows: list[dict[str, Any]] = []
        for game, (play, result) in enumerate(zip(self.plays, self.playtests.results), 1):
            shared = {key: getattr(play, key) for key in ("rounds", "ending", "minutes", "label", "date")}
            for place, (entrant, score) in enumerate(zip(play.entrants, result.totals)):
                player = {"seat": place + 1 if result.seats_known else None, "score": score, "player": entrant.name}
                parts = {key: by_seat[place] for key, by_seat in result.parts.items()}
                rows.append({"game": game} | player | parts | shared)
        table = pd.DataFrame(rows, columns=None if rows else ["game", "seat", "score"])
        filled = [key for key in table if key in ("game", "seat", "score") or table[key].dropna().ne("").any()]
        return table[filled].convert_dtypes().astype({"seat": "Int64"})


def read_playtests(source: str | Path, ruleset: Ruleset, answers: Answers | None = None) -> Reading:
    """Reads a sheet, a BG Stats export or records, and logs what it leaves out."""
    answers = answers or Answers()
    path, tab = path_and_tab(source)
    log = Log(ruleset, answers.title)
    choices: list[Choices] = []
    is_json = path.suffix.lower() in _JSON and not path.is_dir()
    data = read_json(path, MAX_SAVED_BYTES) if is_json else None
    if (is_json or path.is_dir()) and (answers.columns or answers.ignored_rows):
        raise InputError(f"{path}: it is not a sheet, so it takes neither --column nor --ignore-rows")
    if path.suffix.lower() == ".xml":
        raise InputError(
            f"{path}: BoardGameGeek's plays are read as CSV, and not as XML. Save them as CSV, with a row for each play"
        )
    if bg_stats.is_export(data):
        with within(str(path)):
            bg_stats.read_export(data, log)
    elif is_json or path.is_dir():
        from analysis.playtests.records import read_records  # it loads Numba, which a sheet does without

        if answers.title is not None:
            raise InputError(f"{path}: records are all of this game, so they take no --title")
        log.games, choices = read_records(path, ruleset, log.left_out)
    else:
        sheets = read_sheets(path, fit)
        with within(str(path)):
            read_sheet(_table_of_results(sheets, tab, str(path), log.left_out), answers, log)
    for note in log.left_out.notes(str(path)):
        logging.getLogger(__name__).warning("%s", note)
    omissions = log.left_out.omissions()
    if not log.games and not choices:
        if any(omission.why == "other_rules" for omission in omissions):
            raise InputError(f"{path}: its games are under other rules; name them with --rules")
        raise InputError(f"{path}: it has no game with scores that these rules could give")
    playtests = Playtests(
        source=path.resolve().name + (f"#{tab}" if tab else ""),
        results=tuple(result for _, result in log.games),
        choices=tuple(choices),
        left_out=tuple(omissions),
    )
    return Reading(playtests, [play for play, _ in log.games])


def _table_of_results(sheets: list[Sheet], tab: str, file: str, left_out: LeftOut) -> Table:
    """Where no heading is understood, the first line of words above numbers is asked about."""
    with_results = [sheet for sheet in sheets if fits_of(sheet, fit)] or [sheet for sheet in sheets if sheet.lines]
    sheet = tab_called(sheets, tab) if tab else only_visible(with_results, "results", file)
    list_tabs((other for other in sheets if other is not sheet), left_out)
    worded = [row for row, line in sheet.lines.items() if sum(map(bool, line)) > 1 and not any(map(is_number, line))]
    above_numbers = [row for row in worded if any(map(is_number, sheet.lines.get(row + 1, ())))]
    top = min(fits_of(sheet, fit) or above_numbers or worded, default=None)
    if top is None:
        remedy = "Head the scores Seat 1, Seat 2… if they are in the order of play, and else each of them Score"
        raise InputError(f"no row holds headings. {remedy}.\n{NEW_SHEET}")
    return Table(sheet, top, left_out)
