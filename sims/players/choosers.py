"""Any player, as something that Python can ask for a move."""

import numpy as np

from sims.engine.position import Position, Setup
from sims.players.expert import Trained
from sims.players.forgoing import forgone_cards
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
    if not style:
        assert player.code
        return player.code.chooser(player.name)
    return lambda decisions: [_move_of(style, as_played_by(style, each.position)) for each in decisions]


def as_played_by(style: Style, position: Position) -> Position:
    """With the cards that the style goes without barred to the mover, unless the rules leave it no other move."""
    if not style.without:
        return position
    forgone = forgone_cards(style.without, position.setup.ruleset)
    restricted = position.copy()
    bans = restricted.game.seats[restricted.game.seat].bans
    bans.restaurants |= forgone.restaurants
    bans.rows |= forgone.rows
    bans.pigeons |= forgone.pigeons
    moves = set(restricted.legal())
    return restricted if moves and moves <= set(position.legal()) else position


def _move_of(style: Style, position: Position) -> int:
    player = Trained.of(style, position.setup)
    if style.budget and not style.uniform:
        return search(player, position, style.budget)
    game = position.game
    legal = position.legal()
    luck = np.random.default_rng([game.seats[game.seat].stream % 2**64, game.decisions]).gumbel(size=len(legal))
    return legal[np.argmax(player.scores(position) + max(style.temperature, 1e-9) * luck)]  # a softmax choice
