"""Any player, as something that Python can ask for a move."""

import numpy as np

from sims.engine.position import Position, Setup
from sims.players.expert import Trained
from sims.players.player import Chooser, Player
from sims.players.search import search
from sims.players.style import Style


def chooser_for(player: Player, setup: Setup) -> Chooser | None:
    """None for a player that the kernels run by themselves."""
    if player.code:
        return player.code.chooser(player.name)
    if player.style and player.searches:
        thinker, budget = Trained.of(player.style, setup), player.style.budget
        return lambda decisions: [search(thinker, each.position, budget) for each in decisions]
    return None


def any_chooser(player: Player, setup: Setup) -> Chooser:
    """For one game at a time. A style weighs every move afresh, where in the kernels it keeps to its plan of a turn."""
    style = player.style
    return chooser_for(player, setup) or (lambda decisions: [_move_of(style, each.position) for each in decisions])


def _move_of(style: Style | None, position: Position) -> int:
    assert style
    game, legal = position.game, position.legal()
    scores = Trained.of(style, position.setup).scores(position)
    luck = np.random.default_rng([game.seats[game.seat].stream % 2**64, game.decisions]).gumbel(size=len(legal))
    return legal[np.argmax(scores + max(style.temperature, 1e-9) * luck)]  # a softmax choice
