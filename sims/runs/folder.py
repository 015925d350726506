"""Taking charge of an output folder: one command at a time, and never over someone else's files."""

import atexit
import hashlib
import json
import logging
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import Timeout

from sims.behaviour import engine_name
from sims.errors import BanqueteError, InputError
from sims.files.locks import locked
from sims.files.output import partial_path, write_json
from sims.files.values import shell_line, user_path
from sims.players.player import Player
from sims.rules.keys import dotted

SEVERAL_RUNS = "experiment.json"  # marks the folder of a command that has no main run
_LOCK = ".lock"
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def held(folder: Path, marker: str) -> Iterator[None]:
    """Locks a folder that is new, empty or has the file `marker`. The system frees the lock if we die."""
    with ExitStack() as stack:
        try:
            if folder.exists() and not folder.is_dir():
                raise InputError(f"{folder} is a file; the output needs a folder")
            folder.mkdir(parents=True, exist_ok=True)
            found = {path.name for path in folder.iterdir() if not path.name.startswith(_LOCK)}
            found -= {*_CLUTTER, partial_path(folder / marker).name}
            if found and marker not in found:
                raise InputError(f"{folder} holds other files, such as {min(found)}; choose a new or empty folder")
            stack.enter_context(locked(folder.resolve() / _LOCK, wait=False))
        except Timeout:
            raise InputError(f"{folder} is in use by another command; wait for it, or choose another folder") from None
        except OSError as error:
            raise BanqueteError(f"cannot write to {folder}: {error.strerror}") from None
        yield


def refuse_another(folder: Path, stored: dict[str, Any], wanted: dict[str, Any]) -> None:
    """Raises unless the folder was started with what is wanted now."""
    for key, value in json.loads(json.dumps(wanted)).items():
        if stored.get(key) != value:
            raise InputError(
                f"{folder} holds another run, which differs in its {key}{_detail(stored.get(key), value)}. "
                "Repeat its command to finish it, or choose another folder"
            )


def _detail(old: object, new: object) -> str:
    if isinstance(old, dict) and isinstance(new, dict):
        old, new = dotted(old), dotted(new)
        return f" ({next((key for key in old | new if old.get(key) != new.get(key)), '')})"
    return "" if isinstance(new, list) else f" ({old} there, {new} here)"


@contextmanager
def held_for_command(folder: Path, identity: dict[str, Any]) -> Iterator[None]:
    """For a command that keeps several runs inside its folder."""
    marker = folder / SEVERAL_RUNS
    with held(folder, marker.name):
        if marker.exists():
            try:
                stored = dict(json.loads(marker.read_bytes()))
            except (ValueError, TypeError):
                raise InputError(f"{marker} is damaged, or is not ours; choose another folder") from None
            refuse_another(folder, stored, {"format": 1} | identity)
        else:
            write_json(marker, {"format": 1} | identity)
        yield


def output_folder(out: str | Path | None, work: object, players: Iterable[Player] = ()) -> Path:
    """`None` is a temporary folder. In a name, `{id}` becomes a digest of the work, so the same work resumes.

    No digest shows that a user's own player is unchanged, so with one of those `{id}` is new each time.
    """
    if out is None:
        temporary = tempfile.mkdtemp(prefix="banquete-")
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return Path(temporary)
    name = str(user_path(out))
    if "{id}" not in name or not any(player.code for player in players):
        return Path(name.replace("{id}", digest([work, engine_name()])[:6]))
    folder = Path(name.replace("{id}", uuid.uuid4().hex[:8]))
    logging.getLogger(__name__).warning(
        "Your own player may have changed, so it plays new games. To resume these, add %s", shell_line("--out", folder)
    )
    return folder


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
