"""What the table refuses, with its reason in the page's language."""

import re
from typing import Any

from banquete._table.words import TableWords
from sims.errors import BanqueteError, InputError


class Refusal(InputError):
    """A request that the table refuses. `key` names its message under `refused`."""

    def __init__(self, key: str, status: int = 400, **values: Any) -> None:
        self.key = key
        self.status = status
        self.values = values
        super().__init__(self.in_words(TableWords()))

    def in_words(self, words: TableWords) -> str:
        return words(f"refused.{self.key}", **self.values)


def reason_for(error: BanqueteError, words: TableWords) -> str:
    """Explains an error in the page's language.

    The engine explains in English alone. In another language, only the place that it names is passed on.
    """
    if isinstance(error, Refusal):
        return error.in_words(words)
    if words.lang == "en":
        return str(error)
    if not isinstance(error, InputError):
        return words("refused.failure")
    place = re.search(r"(?:^|: )([a-z_]+(?:\[\d+\]|\.\w+)*): ", str(error))
    return words("refused.unreadable_at", place=place[1]) if place else words("refused.unreadable")
