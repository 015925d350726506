"""A position arranged by hand. The shipped map has a pigeon on 3,3, two cells in from a friterie on 2,0."""

from sims.engine.notation import read_move
from sims.engine.position import add_cards
from sims.engine.scene import hand_of
from sims.engine.state import PHASES
from sims.players.heuristic import Heuristic
from sims.players.style import load_style
from sims.rules.vocabulary import STANDING_EFFECTS
from tests.helpers import dealt

NO_PIGEONS = {
    f"pigeons.{name}": 0 for name in ("free_terrace", "draw_two", "crowd", "ingredient", "objective", "coins")
}


class Stage:
    """The first seat is to choose its first action, with two potatoes in hand and an income of 3."""

    def __init__(self, settings=(), players=2, rules="published"):
        settings = {"players.2.ring": 0, "players.3.ring": 0, "rules.starting_income": 3} | dict(settings)
        self._look_at(dealt(rules, players, **settings))
        while self.phase != "action":
            self.position.step(self.position.legal()[0])
        self.hold("potato", "potato")

    @classmethod
    def of(cls, position):
        stage = cls.__new__(cls)
        stage._look_at(position)
        return stage

    def _look_at(self, position):
        self.position = position
        self.game, self.names = position.game, position.setup.names
        self.me, self.rival = self.game.seats[0], self.game.seats[1]

    @property
    def phase(self):
        return PHASES[self.game.phase]

    @property
    def legal(self):
        return [self.position.text(move) for move in self.position.legal()]

    @property
    def scores(self):
        return self.position.result()["seats"]

    def hand(self, seat=0):
        return hand_of(self.position, seat)

    def hold(self, *cards, seat=0):
        hand, rules = self.game.seats[seat].hand, self.position.setup.rules
        for card, name in enumerate(self.names.resources):
            add_cards(rules, hand, card, cards.count(name) - hand.count[card])
        return self

    def give(self, pigeon, seat=0):
        holder, card = self.game.seats[seat], self.names.pigeons.index(pigeon)
        holder.playable[card] += 1
        holder.playable_kinds |= 1 << card
        return self

    def play(self, *moves):
        for text in moves:
            move, _ = read_move(self.names, text)
            assert move in self.position.legal(), f"{text} is not among {self.legal[:12]}"
            self.position.step(move)
        return self

    def skip_to(self, seat):
        """Everyone only draws, until that seat is to choose the first action of a later turn."""
        turns = self.game.seats[seat].turns
        while (self.game.seat, self.phase) != (seat, "action") or self.game.seats[seat].turns == turns:
            self.position.step(self.position.legal()[0])
        return self

    def choice(self, style="balanced"):
        return self.legal[Heuristic.of(load_style(style), self.position.setup).scores(self.position).argmax()]


def with_pigeon(when, settings=(), players=2, rules="published", **effects):
    """The deck holds only `new`. A kept one is in hand."""
    card = {"pigeons.new": {"copies": 9, "when": when, "effects": effects}}
    stage = Stage(NO_PIGEONS | card | dict(settings), players, rules)
    return stage.give("new") if when == "kept" else stage


def with_power(settings=(), players=2, rules="published", **effects):
    when = "always" if effects.keys() & STANDING_EFFECTS else "opened"
    power = {"powers": [{"when": when, "effects": effects}]} if when == "always" else {"on_open": effects}
    return Stage(NO_PIGEONS | {"restaurants.friterie": power} | dict(settings), players, rules)
