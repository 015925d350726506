"""From the path that a user gives to the games in it."""

from pathlib import Path

from analysis.playtests.results import Playtests
from analysis.playtests.sheet import read_results
from sims.files.values import typed_path
from sims.rules.schema import Ruleset


def read_playtests(source: str | Path, ruleset: Ruleset) -> Playtests:
    path = typed_path(source)
    if not path.is_dir() and path.suffix.lower() != ".json":
        return Playtests(source=path.name, results=tuple(read_results(path, ruleset)))
    from analysis.playtests.records import read_records  # it loads Numba, which a sheet does without

    files = sorted(path.iterdir()) if path.is_dir() else [path]
    records = [each for each in files if each.suffix.lower() == ".json" and not each.name.startswith(".")]
    return read_records(records, path.resolve().name, ruleset)
