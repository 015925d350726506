"""Text and JSON as people really save them."""

import json
import math
import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any

import charset_normalizer

from sims.errors import InputError, quoted
from sims.files.values import MAX_NESTING, plain

MAX_TYPED_BYTES = 1_000_000  # a ruleset, a style or a record
MAX_SAVED_BYTES = 200_000_000  # a workbook with pictures, or an export of many years' plays
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # almost any bytes are good Windows-1252, so it comes last


def read_bytes(path: Path, most: int = MAX_TYPED_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size or most  # a pipe has none
            if size <= most and len(data := file.read(size + 1)) <= most:
                return data
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}") from None
    raise InputError(f"{path}: larger than the limit of {most // 1_000_000} MB")


def decoded(data: bytes, place: str) -> str:
    # The library's measure of gibberish is turned off, since a map or a table of numbers looks like gibberish to it.
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    reading = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if reading is None or "\0" in str(reading):
        raise InputError(f"{place}: not a text file in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return tidied(str(reading)).lstrip("\ufeff").rstrip("\x1a")


def tidied(text: str) -> str:
    """With one form of each accent, line ending and space."""
    return re.sub(r"\r+\n?", "\n", unicodedata.normalize("NFC", text)).replace("\xa0", " ")


def read_text(path: Path, most: int = MAX_TYPED_BYTES) -> str:
    return decoded(read_bytes(path, most), str(path))


def fold(name: str) -> str:
    """The one spelling of a key or name: letter case and stray spaces change nothing."""
    name = unicodedata.normalize("NFC", name).strip().lower()
    return "/".join("_".join(part.split()) for part in name.split("/"))


@lru_cache(maxsize=10_000)  # a long log has the same few titles and names throughout
def loose(name: str) -> str:
    """What is left of a name without its accents and punctuation: `Bar à vin` and `bar_a_vin` are alike."""
    # Only Latin accents go, since a mark can make another word in other scripts.
    return re.sub(r"""[\s_\-–.,:;'’"“”«»()\u0300-\u036f]""", "", unicodedata.normalize("NFKD", name.casefold()))


@lru_cache(maxsize=10_000)
def bare_heading(heading: str) -> str:
    """A heading's `loose` form, without emoji, signs or a remark in brackets: `⭐ Points (VP)` is `points`."""
    unbracketed = re.sub(r"(?<=\S) *(\(\D*\)|\[\D*\])", "", heading[:80])
    return re.sub(r"\W", "", loose(unbracketed))


class Key(str):
    """A folded name that remembers how it was typed, so that a new card can be printed that way."""

    typed: str

    @classmethod
    def of(cls, name: str) -> "Key":
        key = cls(fold(name))
        key.typed = getattr(name, "typed", name)
        return key


def fold_keys(value: Any, place: str, depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        raise InputError(f"{place}: nested more than {MAX_NESTING} levels deep")
    value = value if depth else plain(value)
    if isinstance(value, list):
        return [fold_keys(item, place, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    folded = {}
    for key, item in value.items():
        name = Key.of(key if isinstance(key, str) else str(key))
        if name in folded:
            raise InputError(f"{place}: the key {quoted(key)} is given twice")
        folded[name] = fold_keys(item, place, depth + 1)
    return folded


def read_json(path: Path, most: int = MAX_TYPED_BYTES) -> Any:
    text = read_text(path, most)

    def refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen: dict[str, Any] = {}
        for key, value in pairs:
            if key in seen:
                raise ValueError(f"the key {quoted(key)} is given twice")
            seen[key] = value
        return seen

    try:
        return json.loads(text, object_pairs_hook=refuse_repeats)
    except RecursionError:
        raise InputError(f"{path}: nested more than {MAX_NESTING} levels deep") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON: {error}{_quote_hint(text)}") from None


def _quote_hint(text: str) -> str:
    return '; use straight quotes (") in place of curly ones' if re.search("[“”]", text) else ""
