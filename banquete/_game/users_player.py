"""Asks a user's function for its moves, and says where it went wrong."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from banquete._game.view import View
from sims.engine.scene import moves_of
from sims.errors import InputError, quoted
from sims.players.player import Decision

PACKAGES = ("banquete", "reports", "analysis", "sims")
_ROOT = Path(__file__).parents[2]


class UsersPlayer:
    def __init__(self, name: str, function: Any) -> None:
        self.name = name
        self.function = function() if isinstance(function, type) else function
        self._notes: dict[tuple[int, int], dict[Any, Any]] = defaultdict(dict)  # by game and seat

    def __call__(self, decisions: Sequence[Decision]) -> list[int]:
        views, legal = list(map(self._view, decisions)), [moves_of(each.position) for each in decisions]
        places = [f"game {each.game}, move {each.position.game.decisions}" for each in decisions]
        if getattr(self.function, "chooses_in_batches", False):
            choices = self._ask_batch(views, [list(moves) for moves in legal], places)
        else:
            choices = [self._ask(view, list(moves), place) for view, moves, place in zip(views, legal, places)]
        for choice, moves, place in zip(choices, legal, places):
            if not isinstance(choice, str) or choice not in moves:
                some = "; ".join(list(moves)[:6])
                raise self._fault(place, f"chose the illegal move {quoted(choice)} (legal: {some})")
        return [moves[choice] for choice, moves in zip(choices, legal)]

    def _view(self, decision: Decision) -> View:
        seat = decision.position.game.seat
        return View(decision.position, seat, decision.past, self._notes[decision.game, seat])

    def _ask(self, view: Any, moves: Any, place: str) -> Any:
        try:
            return self.function(view, moves)
        except (Exception, SystemExit) as error:
            raise self._fault(place, f"raised {describe_failure(error)}") from error

    def _ask_batch(self, views: list[View], legal: list[Any], places: list[str]) -> list[Any]:
        whole = f"a batch of {len(views)} that starts with {places[0]}"
        try:
            answer = self._ask(views, legal, whole)
        except InputError:
            for view, moves, place in zip(views, legal, places):  # find the game at fault, if one is
                self._ask([view], [moves], place)
            raise
        choices = list(answer) if hasattr(answer, "__iter__") and not isinstance(answer, str) else []
        if len(choices) != len(views):
            raise self._fault(whole, f"must return a list of {len(views)} moves, not {quoted(answer)}")
        return choices

    def _fault(self, place: str, what: str) -> InputError:
        return InputError(f"player {self.name!r}, {place}: {what}")


def describe_failure(error: BaseException) -> str:
    """The error, and the innermost line of the user's code that it passed through."""
    where, trace = "", error.__traceback__
    while trace:
        file = Path(trace.tb_frame.f_code.co_filename)
        if not any(file.is_relative_to(_ROOT / name) for name in PACKAGES) and "site-packages" not in file.parts:
            # A function that was sent to a worker has lost the name of its file.
            name = trace.tb_frame.f_code.co_name if file.name.startswith("<") else file.name
            where = f" (in {name}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{where}"
