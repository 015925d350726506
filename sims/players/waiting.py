"""The games of a batch that wait for one player's move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position, Setup
from sims.engine.state import GameState
from sims.native.structs import Array
from sims.players.player import Decision, Past


@dataclass(frozen=True, eq=False)
class Waiting(Sequence[Decision]):
    """A chooser may take its decisions one by one, or read all their games where they lie."""

    setup: Setup
    games: Array[GameState]  # the whole batch
    places: NDArray[np.int64]  # in the batch, of those that wait
    numbers: NDArray[np.int64]  # theirs in the run
    past: Callable[[int], Past]  # of a game, by its number

    @classmethod
    def of(cls, decisions: Sequence[Decision]) -> "Waiting":
        """Gathers the decisions' games into one batch, unless they are in one."""
        if isinstance(decisions, Waiting):
            return decisions
        games = Array.of(GameState, len(decisions))
        for place, decision in enumerate(decisions):
            games.data[place] = decision.position.game.data
        pasts = {decision.game: decision.past for decision in decisions}
        places = np.arange(len(decisions), dtype=np.int64)
        numbers = np.array([decision.game for decision in decisions], np.int64)
        return cls(decisions[0].position.setup, games, places, numbers, lambda number: pasts[number]())

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, index: Any) -> Any:
        number = int(self.numbers[index])
        return Decision(number, Position(self.setup, self.games[self.places[index]]), partial(self.past, number))
