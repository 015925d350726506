"""A column of words, which compares as fast as one of numbers."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.errors import unknown

Word = str | None


class WordColumn:
    """A word or None for each move. A word that it cannot hold is refused, since a typo would match nothing."""

    def __init__(self, name: str, words: Sequence[Word], codes: np.ndarray, absent: Collection[str] = ()) -> None:
        """`codes` are places in `words`, where -1 is the last. The `absent` words are no typos, but match nothing."""
        self._name = name
        self._words = words
        self._codes = codes
        self._absent = absent

    @property
    def words(self) -> list[str]:
        """The words that it can hold under this ruleset."""
        return [word for word in dict.fromkeys(self._words) if word is not None]

    def isin(self, words: Iterable[Word]) -> NDArray[np.bool_]:
        """Whether each move has one of these words."""
        wanted = [words] if isinstance(words, str) else list(words)
        self._refuse_typos(wanted)
        return np.array([word in wanted for word in self._words]).take(self._codes)

    def map(self, values: Mapping[Word, float], default: float = 0.0) -> NDArray[np.float64]:
        """The value of each move's word, or the default."""
        self._refuse_typos(values.keys())
        return np.array([values.get(word, default) for word in self._words], float).take(self._codes)

    def __eq__(self, other: object) -> Any:
        if isinstance(other, WordColumn | np.ndarray):
            return np.asarray(self) == np.asarray(other)
        return self.isin([other])  # type: ignore[list-item]

    def __ne__(self, other: object) -> Any:
        return ~(self == other)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self._words, dtype or object).take(self._codes)

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[Word]:
        return iter(np.asarray(self))

    def __getitem__(self, rows: Any) -> Any:
        codes = self._codes[rows]
        return WordColumn(self._name, self._words, codes, self._absent) if codes.ndim else self._words[codes]

    def __repr__(self) -> str:
        return np.array2string(np.asarray(self), separator=", ", threshold=20)

    def _refuse_typos(self, words: Iterable[object]) -> None:
        for word in words:
            is_known = word is None or (isinstance(word, str) and (word in self._words or word in self._absent))
            if not is_known:
                raise unknown(self._name, word, self.words)
