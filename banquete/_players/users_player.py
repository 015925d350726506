"""Asks a user's function for its moves, and says where it went wrong."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from banquete._game.game import Game
from banquete._game.view import View
from banquete._players.own_modules import OwnImports, is_own_file
from banquete._players.time_limit import SETTING, Clock, OutOfTime, seconds_for_a_move
from sims.engine.scene import moves_of
from sims.errors import InputError, quoted
from sims.players.player import Decision

_IN_A_BATCH = 1 / 60  # of the time for a move, for each further game


class UsersPlayer:
    def __init__(self, name: str, function: Any, imports: OwnImports) -> None:
        self.name = name
        self.function = function
        self._imports = imports
        wrapped = getattr(function, "func", None)  # of a partial
        self._in_batches = hasattr(function, "chooses_in_batches") or hasattr(wrapped, "chooses_in_batches")
        self._clock = Clock()
        self._seconds = seconds_for_a_move()
        self._notes: dict[tuple[int, int], dict[Any, Any]] = defaultdict(dict)  # by game and seat

    def __call__(self, decisions: Sequence[Decision]) -> list[int]:
        """Asks the user's function for a move in each decision, and returns their codes. Refuses an illegal move."""
        views = list(map(self._view, decisions))
        legal = [moves_of(decision.position) for decision in decisions]
        places = [f"game {decision.game}, move {decision.position.game.decisions}" for decision in decisions]
        with self._imports.in_force(), _seeded(decisions[0]), self._clock.running():
            if self._in_batches:
                choices = self._ask_batch(views, [list(moves) for moves in legal], places)
            else:
                choices = [self._ask(view, list(moves), place) for view, moves, place in zip(views, legal, places)]
        for choice, moves, place in zip(choices, legal, places):
            if not isinstance(choice, str) or choice not in moves:
                examples = "; ".join(list(moves)[:6])
                raise self._fault(place, f"chose the illegal move {quoted(choice)} (legal: {examples})")
        return [moves[choice] for choice, moves in zip(choices, legal)]

    def _view(self, decision: Decision) -> View:
        seat = decision.position.game.seat
        return View(decision.position, seat, decision.past, self._notes[decision.game, seat], Game._guessed)

    def _ask(self, view: Any, moves: Any, place: str, games: int = 1) -> Any:
        """Calls the user's function under a time limit that grows with `games`. An error names the move by `place`."""
        seconds = self._seconds * (1 + (games - 1) * _IN_A_BATCH)
        try:
            return self._clock.call(lambda: self.function(view, moves), seconds)
        except OutOfTime as error:
            raise self._fault(
                place,
                f"gave no answer within the time limit of {seconds:.3g} seconds{_where(error)}. "
                f"To allow more, set {SETTING}",
            ) from None
        except (Exception, SystemExit) as error:
            raise self._fault(place, f"raised {describe_failure(error)}") from error

    def _ask_batch(self, views: list[View], legal: list[Any], places: list[str]) -> list[Any]:
        """Asks for several games' moves in one call. If the function raises, asks game by game to find the cause."""
        whole = f"a batch of {len(views)} that starts with {places[0]}"
        try:
            answer = self._ask(list(views), list(map(list, legal)), whole, len(views))
        except InputError as error:
            if error.__cause__:  # the player raised, so find the game at fault
                for view, moves, place in zip(views, legal, places):
                    self._ask([view], [moves], place)
            raise
        choices = list(answer) if hasattr(answer, "__iter__") and not isinstance(answer, str) else []
        if len(choices) != len(views):
            raise self._fault(whole, f"must return a list of {len(views)} moves, not {quoted(answer)}")
        return choices

    def _fault(self, place: str, what: str) -> InputError:
        return InputError(f"player {self.name!r}, {place}: {what}")


@contextmanager
def _seeded(decision: Decision) -> Iterator[None]:
    """Seeds the generators that all code shares from the game, and afterwards restores them."""
    game = decision.position.game
    python_state = random.getstate()
    numpy_state = np.random.get_state()
    random.seed(f"shared {game.seats[game.seat].stream} {game.decisions}")
    np.random.seed(random.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def describe_failure(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}{_where(error)}"


def _where(error: BaseException) -> str:
    """Names the innermost line of the user's code that an error passed through."""
    where = ""
    trace = error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if is_own_file(file) and not file.startswith("<frozen"):
            # A function that was sent to a worker has lost the name of its file.
            name = trace.tb_frame.f_code.co_name if file.startswith("<") else Path(file).name
            where = f" (in {name}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return where
