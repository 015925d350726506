"""Writes a game's record while it is played."""

from dataclasses import dataclass
from typing import Any

from sims.engine import moves as verbs
from sims.engine.notation import parts, stand_in_word, write_move
from sims.engine.position import Position
from sims.engine.state import NOTHING, TAPE
from sims.records.dictating import card_names, decks_of, stack_decks
from sims.records.record import DECKS
from sims.rules.loading import SHIPPED, shipped_ruleset
from sims.rules.schema import Ruleset


@dataclass
class Recorder:
    position: Position
    draws: list[list[int]]  # for each deck, the cards taken; then any that are to come, where the deck has them
    moves: list[str]

    @classmethod
    def of(cls, dealt: Position) -> "Recorder":
        recorder = cls(dealt, [[] for _ in DECKS], [])
        recorder._note_draws([0] * len(DECKS))
        return recorder

    def step(self, move: int) -> None:
        """The move must be legal."""
        position, taken = self.position, [deck.taken for deck in decks_of(self.position)]
        position.game.scripted = any(count < len(cards) for count, cards in zip(taken, self.draws))
        if position.game.scripted:
            stack_decks(position, self.draws)
        waived = position.game.seats[position.game.seat].waived
        position.step(move)
        self._note_draws(taken)
        verb, kind, _ = parts(move)
        payment = _payment(position, kind, waived) if verb == verbs.OPEN else ()
        self.moves.append(write_move(position.setup.names, move, payment))

    def copy(self) -> "Recorder":
        return Recorder(self.position.copy(), [cards.copy() for cards in self.draws], self.moves.copy())

    def record(self, **others: Any) -> dict[str, Any]:
        """`others` are keys that the format ignores."""
        setup = self.position.setup
        decks = zip(DECKS, decks_of(self.position), self.draws, card_names(setup))
        return {
            "format": 1,
            "rules": written_rules(setup.ruleset),
            "players": setup.players,
            **others,
            "majority_card": setup.names.majority_cards[self.position.game.majority_card],
            **{key: [names[card] for card in cards[: deck.taken]] for key, deck, cards, names in decks},
            "moves": self.moves.copy(),
        }

    def _note_draws(self, before: list[int]) -> None:
        for deck, cards, start in zip(decks_of(self.position), self.draws, before):
            cards[start : deck.taken] = [deck.tape[index % TAPE] for index in range(start, deck.taken)]


def written_rules(ruleset: Ruleset) -> Any:
    """A shipped one's name, or else all its keys, so that the file needs no other."""
    return ruleset.name if ruleset.name in SHIPPED and shipped_ruleset(ruleset.name) == ruleset else ruleset.as_data()


def _payment(position: Position, kind: int, waived: int) -> list[str]:
    game, names = position.game, position.setup.names
    cards = [name for name, copies in zip(names.resources, game.payment.count) for _ in range(copies)]
    if game.stand_in == NOTHING:
        return cards
    lacking = position.setup.rules.kinds[kind].cost.bit_count() - len(cards) - waived
    return cards + [stand_in_word(names, game.stand_in)] * lacking
