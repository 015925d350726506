"""A run's tables and findings as CSV or XLSX, in which a user's text never becomes a formula."""

import csv
import io
import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from reports.audience import Audience
from reports.chapters.contents import write_chapters
from reports.report import FINDINGS
from sims.errors import InputError, unknown
from sims.files.models import check_format
from sims.files.output import write_beside_edits
from sims.runs.folder import held_for_study
from sims.runs.layout import MANIFEST, TABLES
from sims.runs.run import Run, stretches

FORMATS = ("csv", "xlsx")
_SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_FIRST_SEAT = r"seat_win_share/\dp/0"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def export(folder: Path, kind: str, out: Path | None) -> list[Path]:
    kind = kind.strip().lower()
    if kind not in FORMATS:
        raise unknown("format", kind, FORMATS)
    has_games = (folder / MANIFEST).exists() or not (folder / FINDINGS).exists()
    run = Run(folder) if has_games else None
    tables = {"findings": iter([_findings(folder, run)])}
    tables |= {name: _parts(run, name) for name in TABLES if name != "moves"} if run else {}
    out = out or folder / "export"
    with held_for_study(out, {"command": "export"}):
        if kind == "xlsx":
            return [write_beside_edits(out / "tables.xlsx", _workbook(tables))]
        return [write_beside_edits(out / f"{name}.csv", _csv(parts)) for name, parts in tables.items()]


def _parts(run: Run, name: str) -> Iterator[pd.DataFrame]:
    return (run.table(name, games) for (games,) in stretches([run]))


def _findings(folder: Path, run: Run | None) -> pd.DataFrame:
    """Those of the report. If the run has grown since, they are found again, in its language and by its tolerances."""
    path = folder / FINDINGS
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else {"findings": []}
        rows = stored["findings"]
        # A file that does not say how many games it rests on shows it in its first seats' figures.
        games = stored.get("games") or sum(row["games"] for row in rows if re.fullmatch(_FIRST_SEAT, row["id"]))
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged; run the command that wrote it again") from None
    check_format(stored, str(path))
    if run and games != len(run):
        if rows:
            logging.getLogger(__name__).warning(
                "%s has more games than its report, so these findings are newer.", folder
            )
        audience = Audience.of(stored.get("lang", "en"), stored.get("tolerances"))
        chapters = write_chapters(audience.evidence(run), audience.lang)
        rows = [each.as_data() for chapter in chapters.values() for each in chapter.findings]
    table = pd.DataFrame(rows).drop(columns="tolerance", errors="ignore")
    return table.astype({"more_games": "Int64"}) if rows else table


def _csv(parts: Iterator[pd.DataFrame]) -> Iterator[bytes]:
    def defused(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value

    for index, part in enumerate(parts):
        texts = {name: part[name].map(defused) for name in part.select_dtypes(exclude=["number", "bool"])}
        # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
        text = part.assign(**texts).to_csv(
            index=False, header=index == 0, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
        )
        yield text.encode("utf-8" if index else "utf-8-sig")  # the mark tells Excel the encoding


def _workbook(tables: dict[str, Iterator[pd.DataFrame]]) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)

    def cell(sheet: Any, value: Any) -> Any:
        if not isinstance(value, str) or not value.startswith(("=", "#")):
            return None if value is pd.NA or value != value else value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"
        return text

    for name, parts in tables.items():
        written = 0
        for part in parts:
            for row in part.itertuples(index=False):
                if written % _SHEET_ROWS == 0:  # a long table goes on in further sheets
                    sheet = book.create_sheet(name + f" {written // _SHEET_ROWS + 1}" * (written > 0))
                    sheet.append(list(part.columns))
                sheet.append([cell(sheet, value) for value in row])
                written += 1
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
