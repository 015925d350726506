"""Files that appear whole or not at all, and never in place of a user's edits."""

import contextlib
import hashlib
import itertools
import json
import logging
import os
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sims.errors import BanqueteError, InputError

WRITTEN = ".written.json"  # in an output folder: a digest of each file as a command left it
_PAUSES = (0.05, 0.1, 0.25, 0.6)  # seconds

Content = bytes | str | Iterable[bytes]


def write_whole(path: Path, content: Content) -> Path:
    partial = partial_path(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        in_place = path.is_symlink() or (path.exists() and not path.is_file())  # such as /dev/stdout
        with (path if in_place else partial).open("wb") as file:
            # A path that is not UTF-8 holds surrogates. Escaped, they are still good JSON.
            content = content.encode(errors="backslashreplace") if isinstance(content, str) else content
            file.writelines([content] if isinstance(content, bytes) else content)
        if not in_place:
            _replace(partial, path)
    except OSError as error:
        mend = (
            "close any program that has it open"
            if isinstance(error, PermissionError) and path.is_file()
            else "mend that"
        )
        raise BanqueteError(
            f"cannot write {path}: {error.strerror}. Nothing is lost: {mend} and run the same command again"
        ) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
    return path


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while another program has either open, as a virus scanner or a preview briefly does."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(new, old)
        time.sleep(pause)
    os.replace(new, old)


def partial_path(path: Path) -> Path:
    """Parquet readers skip names that start with a dot, so a half-written shard is never read."""
    return path.parent / f".{path.name[-50:]}.partial"


def write_json(path: Path, value: Any) -> Path:
    return write_whole(path, json_text(value))


def json_text(value: Any) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def write_beside_edits(path: Path, content: Content, trust_unlisted: bool = True) -> Path:
    """For a file in an output folder. If someone has changed it since we wrote it, ours takes another name.

    A folder from before such lists were kept has none, and there `trust_unlisted` decides.
    """
    written = _written_to(path.parent)
    fresh = write_whole(path.with_name(f".{path.name}.new"), content)
    digest = _digest(fresh)
    for target in _numbered(path):
        is_ours = not target.exists() or _digest(target) in (digest, written.get(target.name))
        if is_ours or (trust_unlisted and target == path and target.name not in written):
            break
    try:
        _replace(fresh, target)
    except OSError as error:
        fresh.unlink()
        raise BanqueteError(f"cannot write {target}: {error.strerror}. Close it, and run the command again") from None
    write_json(path.parent / WRITTEN, {"format": 1, "files": written | {target.name: digest}})
    if target != path:
        logging.getLogger(__name__).warning("%s has been edited, so it is kept. The new one is %s.", path, target.name)
    return target


def remove_other_answers(folder: Path, written: list[Path], names: str = "balanced|priced|reference") -> None:
    """Removes the files with such `names` that an earlier command wrote to this folder, unless they were edited."""
    for name, digest in _written_to(folder).items():
        path = folder / name
        if re.match(names, name) and path not in written and _digest(path) == digest:
            path.unlink()


def _written_to(folder: Path) -> dict[str, str]:
    try:
        written = dict(json.loads((folder / WRITTEN).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    return {name: digest for name, digest in written.items() if name == Path(name).name}


def check_suffix(path: Path, *suffixes: str) -> Path:
    """Refuses a name that says that the file is something else. One like /dev/stdout says nothing."""
    if path.suffix.lower() not in ("", *suffixes):
        raise InputError(f"{path}: its name should end in {' or '.join(suffixes)}, since that is what it will hold")
    return path


def check_new_file(path: Path, *suffixes: str) -> None:
    if path.exists():
        raise InputError(f"{path} already exists; choose a new name")
    check_suffix(path, *suffixes)


def write_keeping_the_old(path: Path, content: str | bytes) -> Path:
    """For a file that the user has named, which may be one of their own."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if path.is_file() and path.stat().st_size and path.read_bytes() != data:
        keep_a_copy(path)
    return write_whole(path, data)


def keep_a_copy(path: Path) -> None:
    copy = next(
        each for each in _numbered(path) if not each.exists() or (each != path and _digest(each) == _digest(path))
    )
    logging.getLogger(__name__).warning("The former %s is kept as %s.", path, write_whole(copy, path.read_bytes()).name)


def _numbered(path: Path) -> Iterable[Path]:
    return itertools.chain([path], (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2)))


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError:
        return ""
