"""The file that `rules --new` writes, for a designer to start a variant from."""

import tempfile
from pathlib import Path

from sims.errors import InputError
from sims.files.output import check_new_file, write_whole
from sims.rules.keys import differences, spelled_out
from sims.rules.loading import load_ruleset, without_notes
from sims.rules.schema import Ruleset
from sims.rules.writing import as_toml


def write_starter(ruleset: Ruleset, path: Path) -> Path:
    check_new_file(path, ".toml", ".xlsx")
    if path.suffix.lower() == ".xlsx":
        return write_whole(path, checked_workbook(ruleset, path))
    data = {key: value for key, value in spelled_out(ruleset).items() if key != "name"}
    return write_whole(path, as_toml(data, commented=True))


def checked_workbook(ruleset: Ruleset, path: Path, former: Ruleset | None = None) -> bytes:
    """A cell has no quotes, so a rare name reads as something else: a resource called `total`, or one with a comma."""
    from sims.rules.workbook_writing import as_workbook  # openpyxl is slow to import

    content = as_workbook(ruleset, former)
    with tempfile.TemporaryDirectory() as folder:
        try:
            with without_notes():
                again = load_ruleset(write_whole(Path(folder, "copy.xlsx"), content), was_played=True)
            lost = next(iter(differences(ruleset, again)), "")
        except InputError as error:
            lost = str(error).removeprefix(str(Path(folder, "copy.xlsx#")))
    if lost:
        raise InputError(f"{path}: a workbook cannot hold this ruleset ({lost}). Rename that, or write a .toml file")
    return content
