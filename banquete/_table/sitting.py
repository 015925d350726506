"""One game between people and bots: who sits where, what has been played, and what each seat may be told."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from banquete._game.game import Game
from reports.one_game.live import Told, state_of, told_move
from sims.engine.position import Position
from sims.engine.state import CLAIMING_AGAIN
from sims.errors import InputError
from sims.files.models import Label, Model, Whole
from sims.players.choosers import any_chooser
from sims.players.player import Decision, Player
from sims.runs.plan import MAX_SEED


class Stale(InputError):
    """A page asked for a change to a game that has moved on."""


class Company(Model):
    """The keys that a saved game has beyond those of a record."""

    model_config = ConfigDict(extra="ignore")

    seated: tuple[Label, ...]  # a person's name, or a bot's
    people: Annotated[tuple[Whole, ...], Field(min_length=1)]  # their seats
    seed: Annotated[Whole, Field(ge=0, le=MAX_SEED)]  # it deals the cards to come, so no page is ever told it
    stamp: Whole = 0  # it rises with every change, undoing included
    last_change: str = ""


@dataclass
class Sitting:
    game: Game
    company: Company
    story: list[Told]

    @classmethod
    def of_record(cls, record: dict[str, Any], place: str, moves: int | None = None) -> "Sitting":
        company = Company.checked(record, place)
        sitting = cls(Game.from_record(record, 0, seed=company.seed), company, [])
        if len(company.seated) != sitting.game.players or not set(company.people) <= set(range(sitting.game.players)):
            raise InputError(f"{place}: seated and people do not fit its {sitting.game.players} players")
        for move in record["moves"][:moves]:
            sitting._step(move)
        return sitting

    @property
    def position(self) -> Position:
        return self.game._position

    @property
    def record(self) -> dict[str, Any]:
        return self.game.record | self.company.model_dump(mode="json")

    @property
    def waits_for_a_person(self) -> bool:
        return not self.game.over and self.game.seat in self.company.people

    def is_due(self, stamp: int, change: str) -> bool:
        """False for the change that was made last, so that one that is sent twice is made once."""
        if (stamp + 1, change) == (self.company.stamp, self.company.last_change):
            return False
        if stamp != self.company.stamp:
            raise Stale("the game has moved on since this page showed it, so that was not played")
        return True

    def note(self, change: str) -> None:
        self.company = self.company.model_copy(update={"stamp": self.company.stamp + 1, "last_change": change})

    def play(self, move: str) -> None:
        if not self.waits_for_a_person:
            raise InputError("it is not a person's move")
        self._step(move)

    def advance(self, bots: Mapping[str, Player], whole_turn: bool) -> None:
        """Plays one move of a bot, or all that are left of its turn."""
        if self.game.over or self.waits_for_a_person:
            raise InputError("it is not a bot's move")
        seat, name, round = self.game.seat, self.company.seated[self.game.seat], self.game.round
        if name not in bots:
            raise InputError(f"the bot {name!r} is not at this table; start it with that bot among --players")
        chooser, game = any_chooser(bots[name], self.position.setup), self.position.game
        while True:
            legal = self.position.legal()
            (move,) = legal if len(legal) == 1 else chooser([Decision(0, self.position, self.game._past.__iter__)])
            self._step(self.position.text(move))
            goes_on = whole_turn and not self.game.over and (game.seat, game.round) == (seat, round)
            if not goes_on and game.phase != CLAIMING_AGAIN:  # to stop there would give away a pigeon
                return

    def undone(self) -> "Sitting":
        """As it stood before a person's last move."""
        own = [index for index, told in enumerate(self.story) if told.seat in self.company.people]
        if not own:
            raise InputError("there is no move to take back")
        return Sitting.of_record(self.record, "the game", own[-1])

    def state(self, seat: int | None, lang: str) -> dict[str, Any]:
        """What a page may show to the person in that seat, or with `None` to anyone."""
        company = self.company
        if seat is not None and seat not in company.people:
            raise InputError(f"seat {seat} is not a person's, so its cards are not shown")
        can_undo = any(told.seat in company.people for told in self.story)
        own = {"stamp": company.stamp, "people": company.people, "seat": seat, "can_undo": can_undo}
        return own | state_of(self.position, self.story, seat, lang)

    def _step(self, move: str) -> None:
        before = self.position.copy()
        self.game.step(move)
        self.story.append(told_move(before, self.game._past[-1][-1], self.position))
