"""The table that a vectorised player scores: a row for each legal move of many games, in the game's words."""

from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from banquete._game.word_column import Word, WordColumn
from sims.engine.moves import SUBJECT_MASK, SUBJECT_SHIFT, VERB_SHIFT
from sims.engine.notation import VERBS, subject_names
from sims.engine.position import Setup
from sims.engine.scene import named_move
from sims.engine.state import PHASES
from sims.errors import BanqueteError, InputError, quoted, unknown
from sims.players.move_table import MoveTable
from sims.players.scorers import Scorer, scorer_for
from sims.rules.limits import MAX_COST
from sims.rules.loading import load_ruleset
from sims.rules.names import Names

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    "game", "verb", "card", "row", "restaurant", "x", "y",
    "price", "card_points", "held", "for_rival", "covers", "luck",
    "points", "income", "pigeons", "cards", "cards_short", "room", "blocks", "ends_game",
    "objective_steps", "common_steps", "points_to_claim", "steps_left",
    "majority_steps", "majority_points", "rival_majority_points",
    "phase", "round", "seat", "players", "actions_left", "budget", "can_build", "openings_left", "is_ending", "lead",
    "my_points", "my_income", "my_cards", "my_coins", "my_pigeons", "my_terraces", "my_restaurants",
    "rival_points", "rival_income", "rival_cards", "rival_pigeons", "rival_terraces", "rival_restaurants",
)  # fmt: skip


class LegalMoves:
    """The legal moves of every game that waits, as columns. Each is worked out when it is first read.

    A column is a new NumPy array each time, so a player may write to it.
    """

    def __init__(self, table: MoveTable, scorers: dict[Any, Scorer] | None = None) -> None:
        """`scorers` keeps the styles that a player asks for, from one of its calls to the next."""
        self._open_table: MoveTable | None = table
        self._setup = table.waiting.setup
        self._scorers = {} if scorers is None else scorers

    @property
    def _table(self) -> MoveTable:
        if self._open_table is None:
            raise BanqueteError("these moves have been played. To look at them later, keep moves.to_frame()")
        return self._open_table

    def _close(self) -> None:
        """Lets go of the games before they move on, since a column would then describe other positions."""
        self._open_table = None

    @property
    def game(self) -> NDArray[np.int64]:
        return self._table.for_each_move(self._table.waiting.numbers)

    @property
    def verb(self) -> WordColumn:
        return WordColumn("verb", VERBS, self._table.codes >> VERB_SHIFT)

    @property
    def card(self) -> WordColumn:
        cards = _cards_of(self._setup)
        codes = cards.by_move.take(self._table.codes >> SUBJECT_SHIFT)
        return WordColumn("card", cards.words, codes, _boxed_cards())

    @property
    def row(self) -> WordColumn:
        return WordColumn("row", [*self._setup.names.rows, None], self._table.field("row"), _boxed_names().rows)

    @property
    def phase(self) -> WordColumn:
        return WordColumn("phase", PHASES, self._table.field("phase"))

    def __getattr__(self, name: str) -> np.ndarray:
        if name not in COLUMNS:
            raise AttributeError(str(unknown("column", name, COLUMNS)))
        values = self._table.field(name)
        return values.astype(np.int64 if values.dtype.kind == "i" else values.dtype)  # narrow ones would overflow

    def scores(self, style: str | Path = "balanced") -> NDArray[np.float64]:
        """What a style or a trained player thinks each move is worth, in points."""
        key = (repr(style), self._setup)
        if key not in self._scorers:
            self._scorers[key] = scorer_for(style, self._setup)
        return self._table.scores(self._scorers[key])

    def short_of(self, restaurant: str) -> NDArray[np.int64]:
        """The cards that the hand lacks for a kind of restaurant after each move."""
        kinds = self._setup.names.restaurants
        if restaurant in kinds:
            return self._table.field("by_kind")[:, kinds.index(restaurant)].astype(np.int64)
        if restaurant not in _boxed_names().restaurants:
            raise unknown("restaurant", restaurant, kinds)
        return np.full(len(self), MAX_COST, np.int64)

    def most(self, values: ArrayLike) -> np.ndarray:
        """For each move, the highest of the values among its own game's moves. Of truths, it is whether any holds."""
        column = np.asarray(values)
        if column.shape != (len(self),):
            raise InputError(f"most takes a value for each of the {len(self)} moves, not {quoted(values)}")
        return self._table.for_each_move(np.maximum.reduceat(column, self._table.starts[:-1]))

    def to_frame(self) -> "pd.DataFrame":
        """Every column, after each move's text."""
        import pandas as pd

        texts = [str(named_move(self._setup, code)) for code in self._table.codes.tolist()]
        return pd.DataFrame({"move": texts} | {name: np.asarray(getattr(self, name)) for name in COLUMNS})

    def __len__(self) -> int:
        return len(self._table.codes)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *COLUMNS})

    def __repr__(self) -> str:
        return f"<{len(self)} legal moves>" if self._open_table else "<moves that have been played>"


class _Cards(NamedTuple):
    words: list[Word]  # None comes first
    by_move: NDArray[np.intp]  # a place among the words, for each verb and subject


@lru_cache(maxsize=64)
def _cards_of(setup: Setup) -> _Cards:
    words: list[Word] = [None, *_card_names(setup.names)]
    by_move = np.zeros((len(VERBS), SUBJECT_MASK + 1), np.intp)
    for verb in range(len(VERBS)):
        for subject, name in enumerate(subject_names(setup.names, verb)):
            by_move[verb, subject] = words.index(name)
    return _Cards(words, by_move.ravel())


def _card_names(names: Names) -> list[str]:
    return list(dict.fromkeys(names.resources + names.restaurants + names.objectives + names.pigeons))


@cache
def _boxed_names() -> Names:
    """A player may name these under any ruleset, so that it can play a draft that lacks a card."""
    return Names.of(load_ruleset("banquete"))


@cache
def _boxed_cards() -> frozenset[str]:
    return frozenset(_card_names(_boxed_names()))
