"""A game played again, move by move."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reports.charts.board import Scene, board
from reports.one_game.moves import event_in_words, move_in_words, reasons_in_words
from reports.one_game.positions import scene_of
from reports.wording import Words
from sims.behaviour import engine_name
from sims.engine.events import Event, events_between
from sims.errors import InputError, whole_number
from sims.files.values import user_path
from sims.players.heuristic import Heuristic
from sims.players.style import Style
from sims.records.reading import Reader
from sims.records.record import RecordSource, load_record
from sims.runs.replaying import record_of
from sims.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Step:
    round: int
    seat: int
    move: str  # as the record writes it
    words: str
    reasons: str


def _style_of(player: dict[str, Any]) -> Style | None:
    """Gives the style of a manifest's player, if its weights alone chose its moves."""
    if "weights" not in player or player["budget"] or "learned" in player:
        return None
    return Style.checked({key: value for key, value in player.items() if key != "source"}, "manifest")


class Replay:
    """`record`, `legal` and `result` are as the record format gives them; `print` tells the story."""

    def __init__(
        self, source: RecordSource, lang: str, names: Sequence[str] = (), styles: Sequence[Style | None] = ()
    ) -> None:
        loaded = load_record(source)
        self.reader = Reader(loaded)
        self._styles = styles
        self._words = Words(lang, loaded.ruleset)
        self.ruleset = loaded.ruleset
        self.record: dict[str, Any] = (
            dict(source) if isinstance(source, dict) else {"format": 1} | loaded.script.model_dump(mode="json")
        )
        self.legal = [sorted(map(turn.position.text, turn.legal)) for turn in self.reader.turns()]
        self.result = self.reader.position.result()
        self.names = []
        for seat in range(loaded.script.players):
            name = self._words.name("seat", seat)
            if names:
                name += f" ({self._words.name('player', names[seat])})"
            self.names.append(name)

    @classmethod
    def of(cls, source: Run | RecordSource, game: int | None, lang: str) -> "Replay":
        """Replays a record, or game number `game` of a run. `game` must be given for a run, and only for a run."""
        if isinstance(source, str | Path) and user_path(source).is_dir():
            source = Run(source)
        if not isinstance(source, Run):
            if game is not None:
                raise InputError("--game picks a game from a run's folder, and this is not one")
            return cls(source, lang)
        if game is None:
            raise InputError(f"{source.path} is a run: pick one of its games with --game 0 to {len(source) - 1}")
        record = record_of(source, game)
        stored = {player["name"]: player for player in source.manifest["players"]}
        # Another version's heuristic had other reasons, and they are not guessed at.
        knowable = source.manifest["engine"] == engine_name()
        styles = [_style_of(stored[name]) if knowable else None for name in record["seated"]]
        return cls(record, lang, record["seated"], styles)

    @cached_property
    def steps(self) -> list[Step]:
        heuristics = {seat: Heuristic.of(style, self.reader.setup) for seat, style in enumerate(self._styles) if style}
        steps = []
        events = self._events()
        for turn in self.reader.turns():
            position = turn.position
            game = turn.position.game
            said = move_in_words(self._words, position, turn.move)
            told = [event_in_words(self._words, event, game.seat) for event in events[turn.index]]
            if told:
                said = self._words("story.with_events", move=said, events=self._words.listed(told))
            reasons = reasons_in_words(self._words, heuristics.get(game.seat), position, turn.move)
            steps.append(Step(game.round, game.seat, self.record["moves"][turn.index], said, reasons))
        return steps

    def _events(self) -> list[list[Event]]:
        """Gives those of each move. With unseen cards some pigeons are guesses, so it then gives none of them."""
        positions = [turn.position.copy() for turn in self.reader.turns()] + [self.reader.position]
        return [
            [event for event in events_between(*pair) if not (self.reader.has_unseen and event.kind == "pigeon")]
            for pair in itertools.pairwise(positions)
        ]

    @cached_property
    def scenes(self) -> list[Scene]:
        """The scene before each move, and the one after the last."""
        secret = self.reader.has_unseen
        scenes = [scene_of(turn.position, secret) for turn in self.reader.turns()]
        return [*scenes, self.last_scene]

    @property
    def last_scene(self) -> Scene:
        return scene_of(self.reader.position, self.reader.has_unseen)

    @property
    def outcome(self) -> str:
        words = self._words
        result = self.result
        if result["end_reason"] is None:
            return words("story.unfinished", rounds=result["rounds"])
        winners = words.listed(name for name, seat in zip(self.names, result["seats"]) if seat["rank"] == 1)
        return words(
            "story.finished",
            rounds=result["rounds"],
            reason=words.name("end_reason", result["end_reason"]),
            winners=winners,
        )

    def plot(self, move: int | None = None, ax: "Axes | None" = None) -> "Figure":
        """Draws the board after that many moves, or at the end."""
        last = len(self.scenes) - 1
        move = last if move is None else whole_number("move", move, 0, last)
        title = self.outcome if move == last else self._words("story.position", move=move, round=self.steps[move].round)
        return board(title, self.scenes[move], self._words, self.ruleset, self.names)(ax)

    def __str__(self) -> str:
        words = self._words
        lines = []
        for round, steps in itertools.groupby(self.steps, lambda step: step.round):
            lines += ["", words("story.round", round=round) if round else words("story.set_up")]
            for seat, turn in itertools.groupby(steps, lambda step: step.seat):
                lines.append(f"  {self.names[seat]}")
                for step in turn:
                    reasons = f" ({step.reasons})" if step.reasons else ""
                    lines.append(f"    {step.words}{reasons}")

        scores = [
            words("story.score", name=name, more=self._bonus(seat), **seat)
            for name, seat in zip(self.names, self.result["seats"])
        ]
        caveat = [words("story.unseen")] if self.reader.has_unseen else []
        return "\n".join([*lines[1:], "", self.outcome, *scores, *caveat])

    def _bonus(self, seat: dict[str, Any]) -> str:
        return self._words("story.bonus", points=seat["bonus"]) if "bonus" in seat else ""

    def __repr__(self) -> str:
        return f"<Replay of {len(self.legal)} moves. {self.outcome}>"
