"""Text and JSON as people really save them."""

import codecs
import json
import re
import unicodedata
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted
from sims.files.values import MAX_NESTING, plain

MAX_BYTES = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of 1 MB")
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = unicodedata.normalize("NFC", data.decode(encoding))
        except UnicodeDecodeError:
            continue
        return re.sub(r"\r*\n|\r", "\n", text).replace("\xa0", " ").lstrip("\ufeff").rstrip("\x1a")
    raise InputError(f"{path}: not a text file in UTF-8, UTF-16 or Windows-1252")


def fold(name: str) -> str:
    """The one spelling of a key or name: letter case and stray spaces change nothing."""
    name = unicodedata.normalize("NFC", name).strip().lower()
    return "/".join("_".join(part.split()) for part in name.split("/"))


def loose(name: str) -> str:
    """What is left of a name without its accents and punctuation: `Bar à vin` and `bar_a_vin` are alike."""
    # Only Latin accents go, since a mark can make another word in other scripts.
    return re.sub(r"""[\s_\-–.,:;'’"“”«»()\u0300-\u036f]""", "", unicodedata.normalize("NFKD", name.casefold()))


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
        if (name := fold(str(key))) in folded:
            raise InputError(f"{place}: the key {quoted(key)} is given twice")
        folded[name] = fold_keys(item, place, depth + 1)
    return folded


def read_json(path: Path) -> Any:
    text = read_text(path)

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
