"""Values and paths as users hand them over from Python, a shell or a typed file."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted

MAX_NESTING = 12


def plain(value: Any, depth: int = 0) -> Any:
    """NumPy's and pandas' values as Python's own. A frame, or a series with names, is a table by its index."""
    if depth > MAX_NESTING:  # whoever reads it refuses that
        return value
    if type(value).__module__.partition(".")[0] in ("numpy", "pandas"):
        if hasattr(value, "iterrows"):
            value = {name: dict(row.dropna()) for name, row in value.astype(object).iterrows()}
        elif hasattr(value, "items") and all(isinstance(name, str) for name in value.index):
            value = dict(value.items())
        elif hasattr(value, "tolist"):
            value = value.tolist()
    if isinstance(value, Mapping):
        return {plain(key, depth + 1): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, depth + 1) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def user_path(path: Any, folder: Path = Path()) -> Path:
    """`~` is the home folder, which a shell expands only at the start of an unquoted word."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"{quoted(path)} is not a path")
    return folder / os.path.expanduser(os.fspath(path))


def typed_path(path: Any, folder: Path = Path()) -> Path:
    """Of a file to read. Unless it exists as typed, stray spaces go and Windows' backslashes are slashes."""
    exact = user_path(path, folder)
    return exact if os.path.lexists(exact) else user_path(str(path).strip().replace("\\", "/"), folder)


def shell_line(*words: object) -> str:
    """Words of a command, quoted so that they can be pasted."""
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([str(word) for word in words])
