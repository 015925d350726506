"""An empty sheet of results, which is sure to be read once it is filled in."""

from pathlib import Path

from sims.files.output import check_new_file, write_whole
from sims.rules.schema import Ruleset
from sims.rules.workbook_writing import table_as_workbook


def score_sheet_headings(ruleset: Ruleset) -> list[str]:
    seats = [f"Seat {seat}" for seat in range(1, max(ruleset.player_counts) + 1)]
    return ["Date", *seats, "Rounds", "Minutes", "Ending", "Notes"]


def write_blank_sheet(ruleset: Ruleset, path: Path) -> Path:
    check_new_file(path, ".xlsx", ".csv")
    headings = score_sheet_headings(ruleset)
    if path.suffix.lower() == ".csv":
        return write_whole(path, ",".join(headings) + "\n")
    prompts = {heading: "The final score. Seat 1 plays first." for heading in headings if heading.startswith("Seat")}
    choices = {"Ending": ruleset.rules.end_reasons}
    return write_whole(path, table_as_workbook("scores", [[*headings]], prompts, choices))
