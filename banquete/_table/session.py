"""One game between people and bots: who sits where, what has been played, and what each seat may be told."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from analysis.advice.adviser import Mistake
from banquete._game.game import Game
from banquete._table.refusals import Refusal
from banquete._table.state import state_of
from banquete._table.story import Told, told_move
from banquete._table.words import TableWords
from reports.wording import capital
from sims.engine.position import Position
from sims.engine.state import CLAIMING_AGAIN
from sims.files.models import Label, Model, Whole
from sims.players.choosers import any_chooser
from sims.players.player import Chooser, Decision, Player
from sims.runs.plan import MAX_SEED


class Origin(Model):
    """Where a second try starts."""

    game: Annotated[str, Field(max_length=100)]
    moves: Annotated[Whole, Field(ge=0)]
    played: str  # the move that was made there the first time


class Seating(Model):
    """The keys that a saved game has beyond those of a record."""

    model_config = ConfigDict(extra="ignore")

    seated: tuple[Label, ...]  # a person's name, or a bot's
    people: Annotated[tuple[Whole, ...], Field(min_length=1)]  # their seats
    seed: Annotated[Whole, Field(ge=0, le=MAX_SEED)]  # it deals the cards to come, so no page is ever told it
    stamp: Whole = 0  # it rises with every change, undoing included
    last_change: str = ""
    retry_of: Origin | None = None

    def check_fits(self, players: int, place: str) -> None:
        if len(self.seated) != players or not set(self.people) <= set(range(players)):
            raise Refusal("seating", name=place, count=players)

    def names(self, words: TableWords) -> list[str]:
        return [
            name if seat in self.people else capital(words.name("player", name))
            for seat, name in enumerate(self.seated)
        ]


@dataclass
class Session:
    game: Game
    seating: Seating
    story: list[Told]
    mistakes: list[Mistake] | None = None  # once it has been reviewed

    @classmethod
    def of_record(cls, record: dict[str, Any], place: str, moves: int | None = None) -> "Session":
        seating = Seating.checked(record, place)
        session = cls(Game.from_record(record, 0, seed=seating.seed), seating, [])
        seating.check_fits(session.game.players, place)
        for move in record["moves"][:moves]:
            session._step(move)
        return session

    @property
    def position(self) -> Position:
        return self.game._position

    @property
    def record(self) -> dict[str, Any]:
        return self.game.record | self.seating.model_dump(mode="json", exclude_none=True)

    @property
    def waits_for_a_person(self) -> bool:
        return not self.game.over and self.game.seat in self.seating.people

    def is_due(self, stamp: int, change: str) -> bool:
        """Returns whether a change is still to be made, so that one sent twice is made once. A stale one is refused."""
        if (stamp + 1, change) == (self.seating.stamp, self.seating.last_change):
            return False
        if stamp != self.seating.stamp:
            raise Refusal("stale", 409)
        return True

    def note(self, change: str) -> None:
        self.seating = self.seating.model_copy(update={"stamp": self.seating.stamp + 1, "last_change": change})

    def play(self, move: str) -> None:
        if not self.waits_for_a_person:
            raise Refusal("not_a_persons_move")
        self._step(move)

    def advance(self, bots: Mapping[str, Player], choosers: dict[str, Chooser], whole_turn: bool) -> None:
        """Plays one move of a bot, or all that are left of its turn. `choosers` are this game's, by their bots."""
        if self.game.over or self.waits_for_a_person:
            raise Refusal("not_a_bots_move")
        seat = self.game.seat
        name = self.seating.seated[self.game.seat]
        round = self.game.round
        if name not in bots:
            raise Refusal("no_bot", name=name)
        if name not in choosers:
            choosers[name] = any_chooser(bots[name], self.position.setup)
        chooser = choosers[name]
        game = self.position.game
        while True:
            legal = self.position.legal()
            if len(legal) == 1:
                move = legal[0]
            else:
                (move,) = chooser([Decision(0, self.position, self.game._past.__iter__)])
            self._step(self.position.text(move))
            goes_on = whole_turn and not self.game.over and (game.seat, game.round) == (seat, round)
            if not goes_on and game.phase != CLAIMING_AGAIN:  # to stop there would give away a pigeon
                return

    def undone(self) -> "Session":
        """Gives the session as it stood before a person's last move."""
        peoples_moves = self._peoples_moves()
        if not peoples_moves or self.game.over:
            raise Refusal("nothing_to_undo")
        return Session.of_record(self.record, "the game", peoples_moves[-1])

    def can_be_retried(self, moves: int) -> bool:
        """Returns whether the game is over, and a person had a choice after that many of its moves."""
        if not self.game.over or moves >= len(self.story):
            return False
        return self.story[moves].seat in self.seating.people and len(self.story[moves].before.legal()) > 1

    def retried(self, name: str, moves: int) -> "Session":
        """Gives a separate game that starts after that many moves of this one, and draws the same cards."""
        if not self.can_be_retried(moves):
            raise Refusal("no_retry")
        origin = {"game": name, "moves": moves, "played": str(self.story[moves].move)}
        return Session.of_record(self.record | {"stamp": 0, "last_change": "", "retry_of": origin}, "the game", moves)

    def state(self, seat: int | None, lang: str) -> dict[str, Any]:
        """Gives what a page may show to the person in that seat, or with `None` to anyone."""
        seating = self.seating
        if seat is not None and seat not in seating.people:
            raise Refusal("not_a_persons_seat")
        if len(seating.people) > 1 and not self.game.over and seat != self.game.seat:
            seat = None  # people share the screen, so each sees their cards only while it is their move
        moves = self._peoples_moves()
        about_seating = {
            "stamp": seating.stamp,
            "people": seating.people,
            "seat": seat,
            "can_undo": bool(moves) and not self.game.over,
        }
        if seating.retry_of:
            is_fresh = bool(moves) and self.story[moves[0]].round == self.story[moves[-1]].round
            about_seating["retry"] = {"game": seating.retry_of.game, "moves": seating.retry_of.moves}
            about_seating["tried"] = is_fresh  # a verdict is due, until a person moves in a later round
        return about_seating | state_of(self.position, self.story, seat, seating.names(TableWords(lang)), lang)

    def _peoples_moves(self) -> list[int]:
        """Numbers the moves that people have made. Those of a second try are counted from its start."""
        first = self.seating.retry_of.moves if self.seating.retry_of else 0
        return [index for index in range(first, len(self.story)) if self.story[index].seat in self.seating.people]

    def _step(self, move: str) -> None:
        before = self.position.copy()
        self.game.step(move)
        self.story.append(told_move(before, self.game._past[-1][-1], self.position))
