"""From the path that a user gives to the games in it, and to the list of what was left out."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from analysis.playtests import bg_stats
from analysis.playtests.headings import fit
from analysis.playtests.plays import Play
from analysis.playtests.results import Choices, Playtests, Result
from analysis.playtests.sheet import ResultSheet
from sims.errors import InputError, quoted, within
from sims.files.left_out import LeftOut
from sims.files.sheets import path_and_tab, read_sheets, tab_called
from sims.files.tables import fits_of, list_tabs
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
            shared = {"rounds": result.rounds, "ending": result.ending, "label": play.label, "date": play.date}
            for place, (entrant, score) in enumerate(zip(play.entrants, result.totals)):
                player = {"seat": place + 1 if result.seats_known else None, "score": score, "player": entrant.name}
                parts = {key: by_seat[place] for key, by_seat in result.parts.items()}
                rows.append({"game": game} | player | parts | shared)
        table = pd.DataFrame(rows, columns=None if rows else ["game", "seat", "score"])
        filled = [key for key in table if key in ("game", "seat", "score") or table[key].dropna().ne("").any()]
        return table[filled].convert_dtypes().astype({"seat": "Int64"})


def read_playtests(source: str | Path, ruleset: Ruleset, title: str | None = None) -> Reading:
    """Reads a sheet, a BG Stats export or records, and logs what it leaves out."""
    path, tab = path_and_tab(source)
    left_out = LeftOut()
    choices: list[Choices] = []
    is_json = path.suffix.lower() in _JSON and not path.is_dir()
    data = read_json(path, MAX_SAVED_BYTES) if is_json else None
    if bg_stats.is_export(data):
        with within(str(path)):
            games = bg_stats.read_export(data, ruleset, title, left_out)
    elif is_json or path.is_dir():
        from analysis.playtests.records import read_records  # it loads Numba, which a sheet does without

        if title is not None:
            raise InputError(f"{path}: records are all of this game, so they take no --title")
        games, choices = read_records(path, ruleset, left_out)
    else:
        games = _read_sheet(path, tab, ruleset, title, left_out)
    for note in left_out.notes(str(path)):
        logging.getLogger(__name__).warning("%s", note)
    omissions = left_out.omissions()
    if not games and not choices:
        has_other_rules = any(omission.why == "other_rules" for omission in omissions)
        cause = (
            "its games are under other rules; name them with --rules"
            if has_other_rules
            else "it has no game with scores"
        )
        raise InputError(f"{path}: {cause}")
    playtests = Playtests(
        source=path.resolve().name + (f"#{tab}" if tab else ""),
        results=tuple(result for _, result in games),
        choices=tuple(choices),
        left_out=tuple(omissions),
    )
    return Reading(playtests, [play for play, _ in games])


def _read_sheet(
    path: Path, tab: str, ruleset: Ruleset, title: str | None, left_out: LeftOut
) -> list[tuple[Play, Result]]:
    sheets = read_sheets(path, fit)
    with within(str(path)):
        sheet = _tab_of_results([tab_called(sheets, tab)] if tab else sheets, path.name, is_named=bool(tab))
        list_tabs((other for other in sheets if other is not sheet), left_out)
        return ResultSheet(sheet, ruleset, title, left_out).games


def _tab_of_results(sheets: list[Sheet], file: str, is_named: bool) -> Sheet:
    """Returns the one tab that holds results, and refuses none or several. A hidden tab counts only if `is_named`."""
    with_results = [sheet for sheet in sheets if fits_of(sheet, fit)]
    visible = [sheet for sheet in with_results if is_named or not sheet.is_hidden]
    if len(visible) > 1:
        first = quoted(visible[0].title)
        second = quoted(visible[1].title)
        raise InputError(f"the tabs {first} and {second} both hold results; name one, as in {file}#{visible[0].title}")
    if with_results and not visible:
        raise InputError(f"only a hidden tab holds results. To read it, name it: {file}#{with_results[0].title}")
    if not visible:
        raise InputError(
            "no headings were found. Give a column for each seat (Seat 1, Seat 2…), "
            "or a row for each player with the columns Game, Seat and Score"
        )
    return visible[0]
