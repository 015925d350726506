"""Players that are asked from Python: `search`, and the user's own."""

from collections.abc import Callable
from typing import Any

from sims.engine.position import Edition, Position
from sims.errors import InputError, quoted
from sims.players.mind import Mind
from sims.players.player import Player, describe_failure
from sims.players.search import search
from sims.players.view import View, moves_of

Chooser = Callable[[list[Position], list[int]], list[int]]  # positions and their games' numbers → moves


def chooser_for(player: Player, edition: Edition) -> Chooser | None:
    """None for a player that the kernels run by themselves."""
    if player.code:
        return _UsersPlayer(player.name, player.code.load())
    if player.style and player.searches:
        mind, budget = Mind.of(player.style, edition), player.style.budget
        return lambda positions, _: [search(mind, position, budget) for position in positions]
    return None


class _UsersPlayer:
    def __init__(self, name: str, function: Any) -> None:
        self.name = name
        self.function = function() if isinstance(function, type) else function

    def __call__(self, positions: list[Position], numbers: list[int]) -> list[int]:
        views, legal = [View(each) for each in positions], [moves_of(each) for each in positions]
        places = [f"game {number}, move {each.game.decisions}" for number, each in zip(numbers, positions)]
        if getattr(self.function, "chooses_in_batches", False):
            choices = self._ask_batch(views, [list(moves) for moves in legal], places)
        else:
            choices = [self._ask(view, list(moves), place) for view, moves, place in zip(views, legal, places)]
        for choice, moves, place in zip(choices, legal, places):
            if not isinstance(choice, str) or choice not in moves:
                some = "; ".join(list(moves)[:6])
                raise self._fault(place, f"chose the illegal move {quoted(choice)} (legal: {some})")
        return [moves[choice] for choice, moves in zip(choices, legal)]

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
