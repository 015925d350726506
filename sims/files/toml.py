"""TOML as people type it. A slip with one possible meaning is read; any other is shown, with its mend."""

import re
import tomllib
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted
from sims.files.text import fold_keys, read_text
from sims.files.values import MAX_NESTING

_TEXT = r"""\"\"\"[\s\S]*?\"\"\"|'{3}[\s\S]*?'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_TEXT_OR_COMMENT = rf"{_TEXT}|#[^\n]*"
_CURLY = r'[“„«”]{3}([\s\S]*?)[”“»]{3}|[“„«”]([^"“”»\n]*)[”“»"]|"([^"“”\n]*)[”“](?=[^"\n]*$)|[‘’]([^‘’"\n]*)[‘’]'
_BARE_KEY = r"(?m)(?:^|(?<=[{,.\[]))([ \t]*)(\w(?:[\w /&’-]*\w)?)(?=[ \t]*(?:=|\.|\]+[ \t]*(?:#.*)?$))"
_HINTS = (
    (r"=\s*[-+]?\d+,\d+", "write a decimal with a point, as in 0.5, and a list in brackets, as in [1, 2]"),
    (r"[“”‘’]", 'use straight quotes (") in place of curly ones'),
    (r'"[^"]*\\', "write a path with / in place of \\"),
    (r"^[^=\[#]+:", "write = between a key and its value"),
    (r"[=\[,]\s*(?!true|false)[^\W\d][^\"=]*$", 'put text in quotes, as in "small"'),
)


def parse_toml(text: str, place: str) -> dict[str, Any]:
    # The parser takes quadratic memory over one enormous dotted key.
    if any(line.count(".") > 200 for line in re.sub(_TEXT_OR_COMMENT, "", text).splitlines()):
        raise InputError(f"{place}: nested more than {MAX_NESTING} levels deep")
    try:
        data = tomllib.loads(repaired(text), parse_float=_float)
    except RecursionError:
        raise InputError(f"{place}: nested more than {MAX_NESTING} levels deep") from None
    except ValueError as error:
        raise InputError(f"{place}: not valid TOML: {error}{_shown(text, str(error))}") from None
    return fold_keys(data, place)


def _float(text: str) -> float | str:
    """`10.000` stays text, since a whole number is refused if it could have decimals or thousands."""
    return text if re.fullmatch(r"[1-9]\d{0,2}\.000", text) else float(text)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    return parse_toml(text, str(path))


def repaired(text: str) -> str:
    """With small booleans, straight quotes, and quotes round each key or number that needs them. Good TOML stays."""
    for repair in (_lower_booleans, _straighten_quotes, _quote_keys, _quote_numbers):
        try:
            tomllib.loads(text)
            break
        except ValueError:
            text = repair(text)
    return text


def _lower_booleans(text: str) -> str:
    pattern = rf"{_TEXT_OR_COMMENT}|(\b(?i:true|false)\b)"
    return re.sub(pattern, lambda match: match[0].lower() if match[1] else match[0], text)


def _straighten_quotes(text: str) -> str:
    def straight(match: re.Match[str]) -> str:
        quote = '"' * (3 if match.lastindex == 1 else 1)
        return quote + match[match.lastindex] + quote if match.lastindex else match[0]

    return re.sub(f"(?m){_TEXT_OR_COMMENT}|{_CURLY}", straight, text)


def _quote_keys(text: str) -> str:
    def in_quotes(match: re.Match[str]) -> str:
        return f'{match[1]}"{match[2]}"' if match[2] and not re.fullmatch(r"[A-Za-z0-9_-]+", match[2]) else match[0]

    return re.sub(f"{_BARE_KEY}|{_TEXT_OR_COMMENT}", in_quotes, text)


def _quote_numbers(text: str) -> str:
    """`3%` and `0,03` become text, which is then read as it would be in a cell."""
    pattern = rf"(?m){_TEXT_OR_COMMENT}|(?<![\d.])(\d++(?:\.\d++)? ?%)|(?<==) *+(\d++,\d++ ?%?)(?=[ \t]*(?:#|$))"
    return re.sub(pattern, lambda match: f'"{match[match.lastindex]}"' if match.lastindex else match[0], text)


def _shown(text: str, error: str) -> str:
    number, lines = re.search(r"line (\d+)", error), text.rstrip().split("\n")
    line = lines[min(int(number[1]), len(lines)) - 1 if number else -1].strip()
    hint = next((f"; {hint}" for pattern, hint in _HINTS if re.search(pattern, line[:300])), "")
    return f": {quoted(line)}{hint}"
