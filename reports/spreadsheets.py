"""A run's tables and findings, exported for spreadsheets."""

import json
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from analysis.checks.tolerances import Tolerances, load_tolerances
from analysis.experiments.study import Study
from analysis.experiments.study_folder import load_study
from reports.cell_formats import as_csv, as_workbook
from reports.chapters.contents import write_chapters
from reports.findings import distinct
from reports.report import FINDINGS
from sims.errors import InputError, unknown
from sims.files.models import check_format
from sims.files.output import write_beside_edits
from sims.progress import Meter, OnProgress, silent
from sims.runs.folder import held_for_command
from sims.runs.layout import MANIFEST
from sims.runs.run import Run

FORMATS = ("csv", "xlsx")
_FIRST_SEAT = r"seat_win_share/\dp/0"


def export(folder: Path, kind: str, out: Path | None, progress: OnProgress = silent) -> list[Path]:
    """Writes a folder's findings and logged tables, except moves, as CSV files or one workbook. Returns their paths."""
    kind = kind.strip().lower()
    if kind not in FORMATS:
        raise unknown("format", kind, FORMATS)
    has_games = (folder / MANIFEST).exists() or not (folder / FINDINGS).exists()
    study = load_study(folder, Tolerances()) if has_games else None
    run = study.main.run if study else None
    out = out or folder / "export"
    names = [name for name in run.logged if name != "moves"] if run else []
    tables = {"findings": iter([_findings(folder, study)])}
    rows = sum(map(run.count_rows, names)) if run else 0
    with held_for_command(out, {"command": "export"}), Meter(progress, "Exporting", rows, "rows") as meter:
        if run:
            tables |= {name: _parts(run, name, meter) for name in names}
        if kind == "xlsx":
            return [write_beside_edits(out / "tables.xlsx", as_workbook(tables))]
        return [write_beside_edits(out / f"{name}.csv", as_csv(parts)) for name, parts in tables.items()]


def _parts(run: Run, name: str, meter: Meter) -> Iterator[pd.DataFrame]:
    for games in run.stretches():
        part = run.table(name, games)
        yield part
        meter.advance(len(part))


def _findings(folder: Path, study: Study | None) -> pd.DataFrame:
    """Reads the report's findings. If the run has changed, finds them again, in its language and tolerances."""
    path = folder / FINDINGS
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else {"findings": []}
        rows = stored["findings"]
        # A file that does not say how many games it rests on shows it in its first seats' figures.
        games = stored.get("games") or sum(row["games"] for row in rows if re.fullmatch(_FIRST_SEAT, row["id"]))
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged; run the command that wrote it again") from None
    check_format(stored, str(path))
    if study and (games, stored.get("command", study.command)) != (len(study.main.run), study.command):
        if rows:
            logging.getLogger(__name__).warning("%s has changed since its report, so these findings are newer.", folder)
        # An earlier release may have stored tolerances that no longer exist.
        known = {key: value for key, value in stored.get("tolerances", {}).items() if key in Tolerances.model_fields}
        chapters = write_chapters(replace(study, tolerances=load_tolerances(known)), stored.get("lang", "en"))
        findings = distinct(finding for chapter in chapters.values() for finding in chapter.findings)
        rows = [finding.as_data() for finding in findings]
    table = pd.DataFrame(rows).drop(columns="tolerance", errors="ignore")
    if "played_by" in table:
        table["played_by"] = table["played_by"].str.join(", ")
    return table.astype({"more_games": "Int64"}) if rows else table
