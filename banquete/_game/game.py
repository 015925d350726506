"""A game that Python plays move by move, through the same state machine as every simulation."""

import copy
import random
from typing import TYPE_CHECKING, Any, Self

from banquete._game.view import View
from sims.engine import moves as verbs
from sims.engine.notation import parts, read_move
from sims.engine.position import Position, Setup
from sims.engine.scene import Move, moves_of
from sims.engine.state import Deal
from sims.errors import BanqueteError, InputError, quoted, whole_number, within
from sims.players.chances import chances_in
from sims.players.player import Past
from sims.records.dictating import tender
from sims.records.positions.reading import load_position
from sims.records.positions.writing import written_position
from sims.records.reading import Reader
from sims.records.record import RecordSource, is_position, load_record
from sims.records.refusals import why_illegal
from sims.records.writing import Recorder
from sims.rules.keys import Settings
from sims.rules.limits import MAX_PLAYERS, MIN_PLAYERS
from sims.rules.loading import RulesSource, load_ruleset
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset
from sims.runs.deals import deal_for
from sims.runs.plan import MAX_SEED, Intervention

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Game:
    """One game. `seed` deals it the cards of the first deal of a run with that seed.

    >>> game = Game(players=2, rules="published", seed=7)
    >>> while not game.over:
    ...     game.step(game.legal()[0])
    >>> len(game.result["seats"])
    2
    """

    def __init__(
        self, players: int = 4, rules: RulesSource = "banquete", seed: int = 1, *, set: Settings = None
    ) -> None:
        ruleset = load_ruleset(rules, set)
        players = whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
        check_player_count(ruleset, players)
        setup = Setup.of(ruleset, players)
        recorder = Recorder.of(Position.dealt(setup, _first_deal(setup, seed)))
        self._resume(recorder.position, [], recorder)

    @classmethod
    def from_record(cls, record: RecordSource, moves: int | None = None, *, seed: int = 1) -> Self:
        """The game where a record stops, or after that many of its moves.

        Later draws follow the record's lists while they can, and then `seed`. If an unfinished record writes cards as
        "?", `seed` deals all that the player to move cannot see, the decks included, and the game has no `record`.
        """
        if moves is None and is_position(record):
            return cls.from_position(record, seed=seed)
        loaded = load_record(record)
        written = loaded.script.moves
        if moves is not None:
            written = written[: whole_number("moves", moves, 0, len(written))]

        deal = _first_deal(Setup.of(loaded.ruleset, loaded.script.players), seed)
        script = loaded.script.model_copy(update={"moves": written})
        reader = Reader(loaded._replace(script=script), deal)
        past = [_noted(turn.position, turn.move) for turn in reader.turns()]
        if reader.has_unseen:
            position = reader.position if reader.position.over else reader.guessed(int(seed))
            return cls._guessed(position, past)
        recorder = Recorder(reader.position, reader.draws, list(written))
        return cls.__new__(cls)._resume(reader.position, past, recorder)

    @classmethod
    def from_position(cls, position: RecordSource, *, seed: int = 1) -> Self:
        """The game at a position, from its file or a dict. `seed` deals the decks, and the cards written "?"."""
        return cls._guessed(load_position(position, whole_number("seed", seed, 0, MAX_SEED)), [])

    @property
    def position(self) -> dict[str, Any]:
        """The table as it stands, with every hand, as a position file holds it."""
        return written_position(self._position, range(self.players))

    @property
    def rules(self) -> Ruleset:
        return self._position.setup.ruleset.model_copy(deep=True)  # other games share the original

    @property
    def players(self) -> int:
        return self._position.setup.players

    @property
    def over(self) -> bool:
        return self._position.over

    @property
    def seat(self) -> int:
        """The seat to move; once the game is over, the one that moved last."""
        return self._position.game.seat

    @property
    def round(self) -> int:
        return self._position.game.round

    @property
    def result(self) -> dict[str, Any]:
        """Each seat's points and rank. An unfinished game is scored as if it ended now."""
        return self._position.result()

    @property
    def record(self) -> dict[str, Any]:
        if self._recorder is None:
            raise BanqueteError(
                "this game starts from a position, or from a guess at hidden cards, so it has no record"
            )
        return self._recorder.record()

    def legal(self) -> list[Move]:
        return list(moves_of(self._position))

    def step(self, move: str) -> None:
        """Plays a legal move, or its text. An opening may name the cards that pay; a refused move changes nothing."""
        position = self._position
        if not isinstance(move, str):
            raise InputError(f"a move is one of legal(), or its text, not {quoted(move)}")
        with within(quoted(move)):
            code, payment = read_move(position.setup.names, move)
            if code not in position.legal():
                raise InputError(why_illegal(position, code))
            verb, kind, _ = parts(code)
            if verb == verbs.OPEN and (payment.cards or payment.stood_in):
                tender(position, kind, payment)
        self._past.append(_noted(position, code))
        (self._recorder or position).step(code)

    def view(self, seat: int | None = None) -> "View[Self]":
        """What a seat can see now; by default, the seat to move."""
        seat = self.seat if seat is None else whole_number("seat", seat, 0, self.players - 1)
        return View(self._position, seat, self._past.copy().__iter__, self._notes[seat], self._guessed, self._worlds)

    def chances(self) -> list[float]:
        """Each seat's chance of winning, with every hand in view, if `expert` played every seat from here."""
        return chances_in(self._position).tolist()

    def copy(self) -> Self:
        """Gives a copy that can be played on separately, and will draw the same cards."""
        recorder = self._recorder and self._recorder.copy()
        other = type(self).__new__(type(self))
        other._resume(recorder.position if recorder else self._position.copy(), self._past, recorder)
        other._notes = copy.deepcopy(self._notes)
        return other

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Draws the board. Until the game is over, the scores are the points that lie on the table."""
        from banquete._game.showing import chart_of

        return chart_of(self._position, without_secrets=not self.over)(ax)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        from banquete._game.showing import status

        return f"<Game of {self.rules.name!r} for {self.players}. {status(self._position)}>"

    def __str__(self) -> str:
        from banquete._game.showing import status

        table = f"{status(self._position)}\n{self.view()._table_as_text()}"
        totals = ", ".join(str(seat["total"]) for seat in self.result["seats"])
        return f"{table}\nfinal scores: {totals}" if self.over else table

    def _repr_png_(self) -> bytes:
        return self.plot()._repr_png_()  # type: ignore[attr-defined]

    @classmethod
    def _guessed(cls, position: Position, past: Past) -> Self:
        """Gives a game whose hidden cards are guesses, and which therefore has no record."""
        return cls.__new__(cls)._resume(position, past, None)

    def _resume(self, position: Position, past: Past, recorder: Recorder | None) -> Self:
        self._position = position
        self._past = list(past)
        self._recorder = recorder
        self._worlds = random.Random(f"{position.game.seats[0].stream} {position.game.decisions}")
        self._notes: list[dict[Any, Any]] = [{} for _ in range(position.setup.players)]
        return self


def _first_deal(setup: Setup, seed: int) -> Deal:
    return deal_for(whole_number("seed", seed, 0, MAX_SEED), Intervention(), setup, 0)


def _noted(position: Position, move: int) -> tuple[int, int, int, int]:
    """Gives the entry of a game's `Past` for a move that is about to be played."""
    return position.game.round, position.game.seat, position.game.phase, move
