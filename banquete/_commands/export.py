"""`banquete export`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from banquete._commands.arguments import RunSource, UserPath


def export(
    folder: RunSource,
    *,
    format: Annotated[str, Parameter(metavar="csv|xlsx")] = "csv",
    out: Annotated[UserPath | None, Parameter(metavar="DIR")] = None,
) -> list[Path]:
    """Write a folder's tables and findings for a spreadsheet.

    Args:
        folder: The folder of a run, a study or another command.
        format: A CSV file for each table, or one workbook.
        out: The folder to write; by default, export inside the one that is read.
    """
    from reports import spreadsheets
    from reports.progress import progress_display
    from sims.files.values import user_path

    source = user_path(getattr(folder, "path", folder))
    return spreadsheets.export(source, format, user_path(out) if out else None, progress_display())
