"""The errors that users see as one line, without a traceback."""

import difflib
import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress


class BanqueteError(Exception):
    """Work could not be finished; the message says why and what to do."""

    def __init__(self, message: str) -> None:
        # A message repeats what the user typed, which may be enormous.
        super().__init__(message if len(message) < 4000 else f"{message[:700]} … {message[-700:]}")


class InputError(BanqueteError, ValueError):
    """Something that the user gave is wrong; the message names the place and the cause."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Says where any bad input that turns up inside was found."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 70 else text[:67] + "..."


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    options = list(known)
    hint = nearest(name, options) or "; known: " + (", ".join(options[:30]) or "none")
    return InputError(f"unknown {what} {quoted(name)}{hint}")


def nearest(name: object, known: Iterable[str], cutoff: float = 0.7) -> str:
    """The end of a message, or nothing."""
    found = difflib.get_close_matches(str(name)[:80].lower(), list(known), n=1, cutoff=cutoff)
    return f"; did you mean {found[0]!r}?" if found else ""


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """An argument checked against its range."""
    with suppress(TypeError):
        value = int(value) if isinstance(value, float) and value.is_integer() else value  # pandas makes floats of them
        if not isinstance(value, bool) and low <= (number := operator.index(value)) <= high:  # type: ignore[arg-type]
            return number
    raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}")
