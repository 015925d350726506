"""One game, driven from Python through the same kernels that simulate."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sims.engine import dealing, hands, hidden, legal, scoring, step
from sims.engine.encoding import encode
from sims.engine.moves import Moves
from sims.engine.notation import write_move
from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, OVER, Deal, GameState
from sims.native.compiler import Entry
from sims.rules.names import Names
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import END_REASONS

shuffle_decks, set_up = Entry(dealing.shuffle_decks), Entry(dealing.set_up)
add_cards, cards_short = Entry(hands.add_cards), Entry(hands.cards_short)
_legal, _step, _score = Entry(legal.legal), Entry(step.step), Entry(scoring.score)
_redeal, _banked = Entry(hidden.redeal_hidden), Entry(scoring.banked_points)
_visible_counts = Entry(scoring.visible_counts)


@dataclass(frozen=True, eq=False)
class Setup:
    """A ruleset made ready for one number of players."""

    ruleset: Ruleset
    players: int
    names: Names
    rules: Rules

    @staticmethod
    def of(ruleset: Ruleset, players: int) -> "Setup":
        return _setup(ruleset.model_dump_json(), players)


@lru_cache(maxsize=32)
def _setup(text: str, players: int) -> Setup:
    ruleset = Ruleset.model_validate_json(text)
    return Setup(ruleset, players, Names.of(ruleset), encode(ruleset, players))


def plain_deal() -> Deal:
    deal = Deal()
    deal.must_keep.data[:] = NOTHING
    deal.forced_pigeon = deal.forced_majority = NOTHING
    return deal


@dataclass(eq=False)
class Position:
    setup: Setup
    game: GameState

    @classmethod
    def dealt(cls, setup: Setup, deal: Deal) -> "Position":
        position = cls(setup, GameState())
        shuffle_decks(setup.rules, position.game, deal)
        set_up(setup.rules, position.game, deal)
        return position

    @property
    def over(self) -> bool:
        return self.game.phase == OVER

    def moves(self) -> Moves:
        moves = Moves()
        _legal(self.setup.rules, self.game, moves)
        return moves

    def legal(self) -> list[int]:
        moves = self.moves()
        return moves.codes.data[: moves.size].tolist()

    def step(self, move: int) -> None:
        """The move must be one of `legal()`: the kernels do not check."""
        _step(self.setup.rules, self.game, move)

    def text(self, move: int) -> str:
        return write_move(self.setup.names, move)

    def copy(self) -> "Position":
        return Position(self.setup, self.game.copy())

    def redealt(self, stream: int, viewer: int | None = None) -> "Position":
        """A position that a seat, by default the one to move, cannot tell from this one."""
        other = self.copy()
        _redeal(self.setup.rules, other.game, self.game.seat if viewer is None else viewer, stream)
        return other

    def banked_points(self) -> list[int]:
        return [_banked(self.setup.rules, self.game, seat) for seat in range(self.setup.players)]

    def majority_counts(self, viewer: int) -> list[list[int]]:
        """For each majority and seat. Money in a hand counts only for its holder, or for `SEES_ALL`."""
        rules, counts, found = self.setup.rules, scoring.BySeat(), []
        for which in range(rules.majority_cards[self.game.majority_card].size):
            _visible_counts(rules, self.game, which, viewer, counts)
            found.append(counts.of.data[: rules.players].tolist())
        return found

    def result(self) -> dict[str, Any]:
        _score(self.setup.rules, self.game)
        keys = list(self.setup.ruleset.score_parts)
        if any(self.setup.rules.bonus_points):
            keys.append("bonus")
        keys += ["total", "rank"]
        scores = [self.game.seats[seat].score for seat in range(self.setup.players)]
        return {
            "end_reason": END_REASONS[self.game.end_reason] if self.over else None,
            "rounds": self.game.round,
            "seats": [{key: getattr(score, key) for key in keys} for score in scores],
        }
