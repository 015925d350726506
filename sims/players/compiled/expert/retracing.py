"""Stored games played again from their moves, and judged after each round."""

from sims.engine.dealing import set_up, shuffle_decks
from sims.engine.retracing import StoredGame
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.engine.step import step
from sims.native.lowering import local
from sims.native.structs import Array, Int32
from sims.players.compiled.expert.evaluation import Outlook, judge
from sims.players.compiled.expert.network import Expert, Question
from sims.players.compiled.lookups import Lookups


def judge_rounds(
    rules: Rules, lookups: Lookups, expert: Expert,
    stored: Array[StoredGame], codes: Array[Int32], outlooks: Array[Outlook],
) -> int:  # fmt: skip
    """An outlook for each round that another follows, and their number. The moves must be known to be legal."""
    game, question, count = local(GameState), local(Question), 0
    for number in range(len(stored)):
        one = stored[number]
        shuffle_decks(rules, game, one.deal)
        set_up(rules, game, one.deal)
        for index in range(one.first, one.end):
            round = game.round
            step(rules, game, codes[index])
            if 0 < round < game.round and count < len(outlooks):
                judge(rules, lookups, game, expert, question, outlooks[count])
                count += 1
    return count
