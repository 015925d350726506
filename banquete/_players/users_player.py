"""Asks a user's function for its moves, and says where it went wrong."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from banquete._game.game import Game
from banquete._game.legal_moves import LegalMoves
from banquete._game.view import View
from banquete._players.own_modules import OwnImports, is_own_file
from banquete._players.time_limit import SETTING, Clock, OutOfTime, seconds_for_a_move
from sims.engine.scene import moves_of
from sims.errors import BanqueteError, InputError, quoted
from sims.players.move_table import MoveTable
from sims.players.player import Decision
from sims.players.scorers import Scorer
from sims.players.waiting import Waiting

_IN_A_BATCH = 1 / 60  # of the time for a move, for each further game


class _UsersFunction:
    """A user's function, which runs with its own modules, under a time limit."""

    def __init__(self, name: str, function: Any, imports: OwnImports) -> None:
        self.name = name
        self.function = function
        self._imports = imports
        self._clock = Clock()
        self._seconds = seconds_for_a_move()

    @contextmanager
    def _running(self, first: Decision) -> Iterator[None]:
        with self._imports.in_force(), _seeded(first), self._clock.running():
            yield

    def _ask(self, place: str, *arguments: Any, games: int = 1) -> Any:
        """Calls the user's function under a time limit that grows with `games`. An error names the move by `place`."""
        seconds = self._seconds * (1 + (games - 1) * _IN_A_BATCH)
        try:
            return self._clock.call(lambda: self.function(*arguments), seconds)
        except OutOfTime as error:
            raise self._fault(
                place,
                f"gave no answer within the time limit of {seconds:.3g} seconds{_where(error)}. "
                f"To allow more, set {SETTING}",
            ) from None
        except (Exception, SystemExit) as error:
            raise self._fault(place, f"raised {describe_failure(error)}") from error

    def _fault(self, place: str, what: str) -> InputError:
        return InputError(f"player {self.name!r}, {place}: {what}")


class UsersPlayer(_UsersFunction):
    """A function from a view and its moves to a move, or from lists of those to a list."""

    def __init__(self, name: str, function: Any, imports: OwnImports) -> None:
        super().__init__(name, function, imports)
        wrapped = getattr(function, "func", None)  # of a partial
        self._in_batches = hasattr(function, "chooses_in_batches") or hasattr(wrapped, "chooses_in_batches")
        self._notes: dict[tuple[int, int], dict[Any, Any]] = defaultdict(dict)  # by game and seat

    def __call__(self, decisions: Sequence[Decision]) -> list[int]:
        """Asks the user's function for a move in each decision, and returns their codes. Refuses an illegal move."""
        decisions = list(decisions)
        views = list(map(self._view, decisions))
        legal = [moves_of(decision.position) for decision in decisions]
        places = list(map(_place_of, decisions))
        with self._running(decisions[0]):
            if self._in_batches:
                choices = self._ask_batch(views, [list(moves) for moves in legal], places)
            else:
                choices = [self._ask(place, view, list(moves)) for view, moves, place in zip(views, legal, places)]
        for choice, moves, place in zip(choices, legal, places):
            if not isinstance(choice, str) or choice not in moves:
                examples = "; ".join(list(moves)[:6])
                raise self._fault(place, f"chose the illegal move {quoted(choice)} (legal: {examples})")
        return [moves[choice] for choice, moves in zip(choices, legal)]

    def _view(self, decision: Decision) -> View:
        seat = decision.position.game.seat
        return View(decision.position, seat, decision.past, self._notes[decision.game, seat], Game._guessed)

    def _ask_batch(self, views: list[View], legal: list[Any], places: list[str]) -> list[Any]:
        """Asks for several games' moves in one call. If the function raises, asks game by game to find the cause."""
        whole = f"a batch of {len(views)} that starts with {places[0]}"
        try:
            answer = self._ask(whole, list(views), list(map(list, legal)), games=len(views))
        except InputError as error:
            if error.__cause__:  # the player raised, so find the game at fault
                for view, moves, place in zip(views, legal, places):
                    self._ask(place, [view], [moves])
            raise
        choices = list(answer) if hasattr(answer, "__iter__") and not isinstance(answer, str) else []
        if len(choices) != len(views):
            raise self._fault(whole, f"must return a list of {len(views)} moves, not {quoted(answer)}")
        return choices


class VectorisedPlayer(_UsersFunction):
    """A function from the legal moves of many games to a score for each."""

    def __init__(self, name: str, function: Any, imports: OwnImports) -> None:
        super().__init__(name, function, imports)
        self._scorers: dict[Any, Scorer] = {}

    def __call__(self, decisions: Sequence[Decision]) -> list[int]:
        table = MoveTable(Waiting.of(decisions))
        first = decisions[0]
        place = f"a batch of {len(decisions)} that starts with {_place_of(first)}"
        moves = LegalMoves(table, self._scorers)
        try:
            with self._running(first):
                answer = self._ask(place, moves)
        finally:
            moves._close()
        return table.best_moves(self._checked(answer, table, place))

    def _checked(self, answer: Any, table: MoveTable, place: str) -> np.ndarray:
        """Gives the answer as an array of floats. Refuses any but a number for each move."""
        try:
            scores = np.asarray(answer)
        except (TypeError, ValueError, RuntimeError, BanqueteError):
            scores = np.asarray(None)
        if scores.dtype.kind not in "biuf" or scores.shape != table.codes.shape:
            given = f"an array of {scores.dtype} with the shape {scores.shape}" if scores.ndim else quoted(answer)
            raise self._fault(place, f"must return a number for each of the {len(table.codes)} moves, not {given}")

        scores = np.ascontiguousarray(scores, np.float64)
        is_nan = np.isnan(scores)
        if is_nan.any():
            row = is_nan.argmax()
            decision = table.waiting[table.starts.searchsorted(row, "right") - 1]
            move = decision.position.text(int(table.codes[row]))
            advice = "To rule moves out, use np.where(unwanted, -np.inf, scores), since 0 times infinity is NaN"
            raise self._fault(_place_of(decision), f"scored {move!r} as NaN. {advice}")
        return scores


def _place_of(decision: Decision) -> str:
    return f"game {decision.game}, move {decision.position.game.decisions}"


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
