"""Files that appear whole or not at all."""

import contextlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sims.errors import BanqueteError


def write_whole(path: Path, content: bytes | str | Iterable[bytes]) -> Path:
    # Parquet readers skip names that start with a dot, so a half-written shard is never read.
    partial = path.parent / f".{path.name}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        in_place = path.is_symlink() or (path.exists() and not path.is_file())  # such as /dev/stdout
        with (path if in_place else partial).open("wb") as file:
            content = content.encode() if isinstance(content, str) else content
            file.writelines([content] if isinstance(content, bytes) else content)
        if not in_place:
            os.replace(partial, path)
    except OSError as error:
        raise BanqueteError(
            f"cannot write {path}: {error.strerror}. Nothing is lost: mend that and run the same command again"
        ) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
    return path


def write_json(path: Path, value: Any) -> Path:
    return write_whole(path, json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False) + "\n")
