"""Writes a ruleset as its changes to another."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sims.files.output import write_beside_edits
from sims.rules.keys import nested
from sims.rules.loading import SHIPPED, load_ruleset
from sims.rules.schema import Ruleset
from sims.rules.writing import as_toml


def write_variant(path: Path, original: Ruleset, changes: Mapping[str, Any]) -> Path:
    parent = original.name
    if parent not in SHIPPED or load_ruleset(parent) != original:
        # A copy, so that the file stays true when the designer goes on editing the original.
        parent = write_beside_edits(path.with_name("original.toml"), as_toml(original.as_data()), False).name
    return write_beside_edits(path, as_toml({"format": 1, "extends": parent} | nested(changes)), False)
