"""The games folder, which is all that the server reads or writes."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from banquete._game.game import Game
from banquete._table.access import OWNER_ONLY, write_privately
from banquete._table.refusals import Refusal
from banquete._table.session import Seating, Session
from sims.errors import InputError, quoted
from sims.files.output import json_text
from sims.files.text import fold_keys, read_json
from sims.players.player import Chooser
from sims.rules.loading import SHIPPED
from sims.rules.schema import Ruleset

_KEPT_IN_MEMORY = 8
RETRY = "retry"  # such a game goes in a folder of its own, so that `playtests` does not count its start twice
_RETRIES = "retries"


class Summary(NamedTuple):
    name: str
    saved_at: float
    ruleset: Ruleset
    seating: Seating
    round: int
    winners: list[int]  # empty until it is over


class GameStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # By game. A user's player keeps its notes in its chooser, which must outlast an undo or a refused move.
        self.choosers: dict[str, dict[str, Chooser]] = defaultdict(dict)
        self._open: dict[str, Session] = {}
        self._summaries: dict[str, Summary] = {}

    def new_name(self, kind: str = "game") -> str:
        """Gives a name that no game has had, since a page may still be open on one that was deleted."""
        return f"{kind}-{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(4)}"

    def get(self, name: str) -> Session:
        if name not in self._open:
            self._remember(name, Session.of_record(self._read(name), f"{name}.json"))
        return self._open[name]

    def put(self, name: str, session: Session) -> None:
        write_privately(self._path(name), json_text(session.record))
        self._summaries.pop(name, None)
        self._remember(name, session)

    def forget(self, name: str) -> None:
        """Drops a game from memory, so that after a change that failed, the file is what counts."""
        self._open.pop(name, None)

    def delete(self, name: str) -> None:
        self._read(name)  # only a game of this table's is ever deleted
        self._path(name).unlink()
        self.forget(name)
        self.choosers.pop(name, None)

    def latest_first(self) -> Iterator[Summary]:
        """Yields a summary of each saved game, and passes over other files."""
        files = [(path.lstat().st_mtime, path.stem) for path in self._files()]
        for saved_at, name in sorted(files, reverse=True):
            with suppress(InputError):
                if name not in self._summaries or self._summaries[name].saved_at != saved_at:
                    self._summaries[name] = self._summary(name, saved_at)
                yield self._summaries[name]

    def keep_private(self) -> None:
        """Closes to other users the games that an earlier release saved. Other files stay as they are."""
        for path in self._files():
            with suppress(InputError, OSError):
                if path.stat().st_mode & 0o077:
                    Seating.checked(self._read(path.stem), path.name)
                    path.chmod(OWNER_ONLY)

    def _files(self) -> list[Path]:
        return [*self.folder.glob("*.json"), *self.folder.glob(f"{_RETRIES}/{RETRY}-*.json")]

    def _summary(self, name: str, saved_at: float) -> Summary:
        record = self._read(name)
        seating = Seating.checked(record, name)
        game = Game.from_record(record, seed=seating.seed)
        seating.check_fits(game.players, name)
        winners = [seat for seat, score in enumerate(game.result["seats"]) if game.over and score["rank"] == 1]
        return Summary(name, saved_at, game.rules, seating, game.round, winners)

    def _remember(self, name: str, session: Session) -> None:
        self._open = dict(list(self._open.items())[-_KEPT_IN_MEMORY:]) | {name: session}

    def _path(self, name: str) -> Path:
        path = (self.folder / _RETRIES if name.startswith(f"{RETRY}-") else self.folder) / f"{name}.json"
        if not re.fullmatch(r"\w[\w ()-]{0,80}", name) or path.is_symlink():
            raise Refusal("no_game", 404, name=quoted(name))
        return path

    def _read(self, name: str) -> dict[str, Any]:
        path = self._path(name)
        if not path.is_file():
            raise Refusal("no_game", 404, name=quoted(name))
        record = fold_keys(read_json(path), path.name)
        rules = record.get("rules") if isinstance(record, dict) else None
        if not (stands_alone(rules) and isinstance(record.get("moves"), list)):
            raise Refusal("not_ours", name=path.name)
        return record


def stands_alone(rules: Any) -> bool:
    """Returns whether rules are a shipped name or are written out in tables. Any other form could name a file."""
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
    if not isinstance(rules, dict):
        return False
    for key, value in rules.items():
        is_table = key in tables and isinstance(value, dict)
        if not is_table and key not in ("format", "name"):
            return False
    return True
