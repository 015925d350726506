"""What a cell of a card sheet says: a number, a row of numbers, or a list such as `2 potato, meat`."""

import re
from collections.abc import Callable

from sims.errors import InputError, quoted
from sims.files.numbers import DASHES, is_dash, whole, yes_or_no
from sims.files.text import fold
from sims.rules.limits import MAX_COST

_SEPARATORS = r"[,;|+\n]"
_TIMES = re.compile(r"(?P<after>[x×*] ?\d+|\( ?[x×]?\d+[x×]? ?\))|(?P<before>\d+ ?[x×*])|\d+")

Resolve = Callable[[str], str | None]  # from a name to its key, if it has one


def number(cell: str) -> int:
    """`3`, `x3` or `3x`. A dash is none."""
    bare = re.sub(r"(?i)^[x×] ?(?=\d)|(?<=\d) ?[x×]$", "", cell)
    return 0 if is_dash(cell) else whole(bare)


def amount(cell: str) -> int:
    """A number, or a mark such as `X` for each one."""
    marks = [yes_or_no(mark) for mark in cell if mark not in " \ufe0f" and not mark.isdigit()]
    if yes_or_no(cell) is not None:
        return int(bool(yes_or_no(cell)))
    return len(marks) if all(marks) and not re.search(r"\d", cell) else number(cell)


def spaces(cell: str) -> list[int | str]:
    """Numbers in a row, and `+` for an income space. In `1,0 2,0`, the commas are decimal ones."""
    items = [item for item in re.split(r",?\s+|[;|]", cell) if item]
    pairs = [item for item in items if "," in item]
    are_decimals = len(items) > 1 and all(re.fullmatch(r"\d+,\d{1,2}", item) for item in pairs)
    if not (are_decimals and any(re.search(",0+$", item) for item in pairs)):
        items = [part for item in items for part in re.split(r",(?!0\d)", item) if part]
    return [item if item == "+" else number(item) for item in items]


def names(cell: str, resolve: Resolve) -> list[str]:
    """A name that is not known is passed on as it is, for the ruleset's own check to refuse."""
    if is_dash(cell):
        return []
    if len(cell) > 1000:
        raise InputError(f"{quoted(cell)} is too long for a list")
    found = []
    for piece in filter(str.strip, re.split(_SEPARATORS, cell)):
        if key := resolve(piece):
            found.append(key)
            continue
        if re.search(rf"[{DASHES}]\d", piece):
            raise InputError(f"{quoted(piece.strip())} has a minus sign; write 2 potato, 1 meat")
        listed = _counted(_words(piece.lower(), resolve), piece)
        is_one_name = re.search(_SEPARATORS, cell) and not re.search(r"\d", piece) and not all(map(resolve, listed))
        found += [fold(piece)] if is_one_name else listed
    return found


def _words(piece: str, resolve: Resolve) -> list[str | re.Match[str]]:
    """Keys and multiples, in order. The longest name that is known wins."""
    words: list[str] = []
    for word in re.sub(r"(?<=\d) (?=[x×*] )|(?<=[ ][x×*]) (?=\d)", "", " ".join(piece.split())).split():
        parts = [word] if resolve(word) else re.split(r"[/&:]|(^\d+[x×*]?|[x×*]\d+$|\([x×]?\d+[x×]?\))", word)
        words += filter(None, parts)
    found: list[str | re.Match[str]] = []
    while words:
        size = next((size for size in range(min(len(words), 6), 0, -1) if resolve(" ".join(words[:size]))), 0)
        if size or words[0] not in ("and", "y", "de"):
            found.append((size and resolve(" ".join(words[:size]))) or _TIMES.fullmatch(words[0]) or words[0])
        del words[: size or 1]
    return found


def _counted(words: list[str | re.Match[str]], piece: str) -> list[str]:
    """A bare number counts the name after it, unless the list ends in a number, as `potato 2 meat 1` does."""
    bare_follow = bool(words) and isinstance(words[0], str) and not isinstance(words[-1], str)
    times: dict[int, int] = {}
    for index, word in enumerate(words):
        if not isinstance(word, str):
            follows = (not word["before"] and bare_follow) or (word["after"] and isinstance(words[0], str))
            at = index - 1 if follows or index == len(words) - 1 else index + 1
            count = int(re.sub(r"\D", "", word[0])[:9])
            if at < 0 or at in times or not isinstance(words[at], str) or count > MAX_COST:
                raise InputError(f"cannot tell how many of what {quoted(piece.strip())} means; write 2 potato, 1 meat")
            times[at] = count
    return [word for index, word in enumerate(words) if isinstance(word, str) for _ in range(times.get(index, 1))]
