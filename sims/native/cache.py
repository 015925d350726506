"""Where compiled code is kept.

A kernel's code depends on its callees, and on structs and constants from other files.
So the folder is named after every kernel's source, and an edit anywhere starts a new one.
"""

import getpass
import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

_SIMS = Path(__file__).parents[1]
_KERNEL_SOURCES = (
    "native/*.py",
    "engine/*.py",
    "players/compiled/**/*.py",
    # Of the ruleset's modules, only these have code or constants that are compiled in.
    "rules/limits.py",
    "rules/ranking.py",
    "rules/vocabulary.py",
)


def _kernel_files() -> list[Path]:
    return [path for pattern in _KERNEL_SOURCES for path in sorted(_SIMS.glob(pattern), key=Path.as_posix)]


def kernel_modules() -> list[str]:
    paths = [path.relative_to(_SIMS.parent) for path in _kernel_files() if path.stem != "__init__"]
    return [".".join(path.with_suffix("").parts) for path in paths]


@cache
def file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:12]


@cache
def _source_digest() -> str:
    return hashlib.sha256("".join(map(file_digest, _kernel_files())).encode()).hexdigest()[:16]


@cache
def cache_folder(checked: bool) -> Path:
    """The first writable place. Never the install itself, which may be read-only."""
    chosen = os.environ.get("BANQUETE_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    name = _source_digest() + ("-checked" if checked else "")
    root = Path(os.path.expanduser(chosen)) if chosen else platformdirs.user_cache_path("banquete")
    try:
        return _writable(root / name)
    except OSError:
        pass
    try:
        # Cached code is executed, so in a shared place only a folder that is ours alone will do.
        private = Path(tempfile.gettempdir(), f"banquete-{getpass.getuser()}")
        private.mkdir(mode=0o700, exist_ok=True)
        private.chmod(0o700)
        if not hasattr(os, "getuid") or private.lstat().st_uid == os.getuid():
            return _writable(private / name)
    except (OSError, KeyError):
        pass
    return _writable(Path(tempfile.mkdtemp(prefix="banquete-"), name))


def _writable(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    return folder
