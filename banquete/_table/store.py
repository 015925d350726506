"""The games folder, which is all that the server reads or writes."""

import itertools
import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from banquete._table.session import Seating, Session
from sims.errors import InputError, quoted
from sims.files.output import json_text, write_whole
from sims.files.text import fold_keys, read_json
from sims.players.player import Chooser
from sims.rules.loading import SHIPPED

_KEPT_IN_MEMORY, _LISTED = 8, 30


class NoSuchGame(InputError):
    pass


class GameStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # By game. A user's player keeps its notes in its chooser, which must outlast an undo or a refused move.
        self.choosers: dict[str, dict[str, Chooser]] = defaultdict(dict)
        self._open: dict[str, Session] = {}

    def new_name(self) -> str:
        start = datetime.now().strftime("game-%Y-%m-%d-")
        return next(name for n in itertools.count(1) if not self._path(name := f"{start}{n}").exists())

    def get(self, name: str) -> Session:
        if name not in self._open:
            self._remember(name, Session.of_record(self._read(name), f"{name}.json"))
        return self._open[name]

    def put(self, name: str, session: Session) -> None:
        write_whole(self._path(name), json_text(session.record))
        self._remember(name, session)

    def forget(self, name: str) -> None:
        """After a change that failed, the file is what counts."""
        self._open.pop(name, None)

    def listed(self) -> list[dict[str, Any]]:
        """The latest games first. Other files are passed over."""
        found: list[dict[str, Any]] = []
        for path in sorted(self.folder.glob("*.json"), key=lambda path: -path.lstat().st_mtime)[:_LISTED]:
            with suppress(InputError):
                record = self._read(path.stem)
                seating = Seating.checked(record, path.name)
                found.append({"name": path.stem, "seated": seating.seated, "people": seating.people})
        return found

    def _remember(self, name: str, session: Session) -> None:
        self._open = dict(list(self._open.items())[-_KEPT_IN_MEMORY:]) | {name: session}

    def _path(self, name: str) -> Path:
        if not re.fullmatch(r"\w[\w ()-]{0,80}", name) or (self.folder / f"{name}.json").is_symlink():
            raise NoSuchGame(f"{quoted(name)} is not the name of a game in the games folder")
        return self.folder / f"{name}.json"

    def _read(self, name: str) -> dict[str, Any]:
        if not (path := self._path(name)).is_file():
            raise NoSuchGame(f"the games folder has no game {quoted(name)}")
        record = fold_keys(read_json(path), path.name)
        rules = record.get("rules") if isinstance(record, dict) else None
        if not (_stands_alone(rules) and isinstance(record.get("moves"), list)):
            raise InputError(f"{path.name} is not a game that this table saved")
        return record


def _stands_alone(rules: Any) -> bool:
    """Any other way to give the rules could name a file."""
    if isinstance(rules, str):
        return rules in SHIPPED
    tables = (
        "rules",
        "players",
        "board",
        "resources",
        "pigeons",
        "restaurants",
        "rows",
        "objectives",
        "majority_cards",
    )
    return isinstance(rules, dict) and all(
        key in ("format", "name") or (key in tables and isinstance(value, dict)) for key, value in rules.items()
    )
