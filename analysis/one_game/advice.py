"""Ranks a player's moves by playing each out in worlds that the player cannot tell apart."""

import html
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from analysis.charts.board import board
from analysis.charts.chart import Chart
from analysis.intervals import mean_interval, share_interval
from analysis.one_game.telling import as_text, move_in_words, reasons_in_words, scene_of
from analysis.wording import Words
from sims.engine.position import Position
from sims.errors import InputError, whole_number
from sims.files.output import write_whole
from sims.players.mind import Mind
from sims.players.rollouts import wins_at_the_end, worlds_for
from sims.players.search import shortlist
from sims.players.style import load_style
from sims.players.view import moves_of
from sims.records.reading import Reader
from sims.records.record import RecordSource, load_record
from sims.runs.plan import MAX_SEED
from sims.runs.progress import Progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FINALISTS = 12
_SCREENING = 25  # a first look takes this many times fewer worlds
_MISTAKES = 5


@dataclass
class Advice:
    """`table` ranks the moves, or for a finished game lists those that lost the most."""

    table: pd.DataFrame
    _lines: list[str] = field(repr=False)
    _chart: Chart = field(repr=False)

    def plot(self, ax: Any = None) -> "Figure":
        return self._chart(ax)

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


def advise(source: RecordSource, rollouts: int, seed: int, picture: str | Path | None, lang: str) -> Advice:
    kind = Path(picture).suffix.lower().lstrip(".") if picture else "png"
    if kind not in ("png", "svg", "pdf"):
        raise InputError(f"{picture}: a picture's name must end in .png, .svg or .pdf")
    advice = _advice(source, rollouts, seed, lang)
    if picture:
        write_whole(Path(picture), advice._chart.saved(kind))
    return advice


def _advice(source: RecordSource, rollouts: int, seed: int, lang: str) -> Advice:
    rollouts, seed = (whole_number("rollouts", rollouts, 30, 1_000_000), whole_number("seed", seed, 0, MAX_SEED))
    record = load_record(source)
    reader, words = Reader(record), Words(lang, record.ruleset)
    adviser = _Adviser(Mind.of(load_style("champion"), reader.edition), words, rollouts, seed)
    past = [(turn.index, turn.position.copy(), turn.move, reader.mover_knows_its_cards()) for turn in reader.turns()]
    if reader.position.over:
        return adviser.review([each[:3] for each in past if each[3] and len(each[1].legal()) > 1], reader.position)
    if not reader.mover_knows_its_cards():
        seat = reader.position.game.seat
        raise InputError(f'{record.place}: seat {seat} is to move, but some of its own cards are written "?"')
    return adviser.rank(reader.position.redealt(0))


@dataclass
class _Adviser:
    mind: Mind
    words: Words
    rollouts: int
    seed: int

    def wins(self, position: Position, moves: list[int], final: bool) -> Any:
        """What the first look picks is measured again in other worlds, so luck in picking does not flatter it."""
        count = self.rollouts if final else max(self.rollouts // _SCREENING, 16)
        position = position.copy()
        position.game.decisions = 0  # it seeds the tie-breaks, and counts choices that only a rival knew it had
        return wins_at_the_end(self.mind, position, moves, worlds_for(self.seed, final, count))

    def rank(self, position: Position) -> Advice:
        legal, words = position.legal(), self.words
        first = self.wins(position, legal, final=False)
        liked = shortlist(legal, self.mind.scores(position), _FINALISTS // 2, np.inf)
        finalists = list(dict.fromkeys([*liked, *np.argsort(-first.mean(axis=1), kind="stable").tolist()]))[:_FINALISTS]
        wins = dict(enumerate(first)) | dict(
            zip(finalists, self.wins(position, [legal[i] for i in finalists], final=True))
        )
        order = sorted(wins, key=lambda index: (index not in finalists, -wins[index].mean()))
        rows = []
        for index in order:
            behind = _mean(wins[order[0]] - wins[index], mean_interval) if index in finalists else {"low": np.nan}
            said = self._said(position, legal[index], with_reasons=index in finalists)
            rows.append(said | _mean(wins[index], share_interval) | {"clearly_worse": behind["low"] > 0})
        seat = words.name("seat", position.game.seat)
        lines = [as_text(position), words("advice.key"), "", words("advice.heading", seat=seat, rollouts=self.rollouts)]
        for place, row in enumerate(rows[:_FINALISTS], 1):
            level = words("advice.level") * (place > 1 and not row["clearly_worse"])
            lines.append(words("advice.move", place=place, level=level, **row) + _because(row))
        lines += [words("advice.others", count=len(rows) - _FINALISTS)] * (len(rows) > _FINALISTS)
        cells = {code: move.cell for move, code in moves_of(position).items()}
        marks = {cells[legal[index]]: str(place) for place, index in reversed(list(enumerate(order[:5], 1)))}
        marks.pop(None, None)
        stands_out = all(row["clearly_worse"] for row in rows[1:_FINALISTS])
        title = words("advice.title" if stands_out else "advice.title_level", seat=seat, **rows[0])
        return Advice(pd.DataFrame(rows), lines, self._chart(title, position, marks))

    def review(self, past: list[tuple[int, Position, int]], end: Position) -> Advice:
        suspects, words = [], self.words
        with Progress("Reviewing", len(past), "moves") as progress:
            for index, position, played in past:
                legal = position.legal()
                others = [
                    legal[i] for i in shortlist(legal, self.mind.scores(position), 4, np.inf) if legal[i] != played
                ][:3]
                wins = self.wins(position, [played, *others], final=False).mean(axis=1)
                suspects.append((wins[1:].max() - wins[0], index, position, played, others[wins[1:].argmax()]))
                progress.advance(1)
        rows: list[dict[str, Any]] = []
        for _, index, position, played, better in sorted(suspects, key=lambda each: -each[0])[: 3 * _MISTAKES]:
            wins, game = self.wins(position, [played, better], final=True), position.game
            where = {"index": index, "round": game.round, "seat": game.seat, "played": position.text(played)}
            rows.append(where | self._said(position, better) | _mean(wins[1] - wins[0], mean_interval))
        rows = sorted((row for row in rows if row["low"] > 0), key=lambda row: -row["estimate"])[:_MISTAKES]
        lines = [as_text(end), words("advice.key"), "", words("advice.mistakes" if rows else "advice.no_mistakes")]
        lines += [words("advice.mistake", who=words.name("seat", row["seat"]), **row) + _because(row) for row in rows]
        columns = [
            "index",
            "round",
            "seat",
            "played",
            "move",
            "words",
            "reasons",
            "estimate",
            "low",
            "high",
            "rollouts",
        ]
        table = pd.DataFrame(rows, columns=columns).rename(columns={"move": "better"})
        return Advice(table, lines, self._chart(words("advice.final_position"), end, {}))

    def _said(self, position: Position, move: int, with_reasons: bool = True) -> dict[str, Any]:
        reasons = reasons_in_words(self.words, self.mind if with_reasons else None, position, move)
        return {"move": position.text(move), "words": move_in_words(self.words, position, move), "reasons": reasons}

    def _chart(self, title: str, position: Position, marks: dict[Any, str]) -> Chart:
        names = [self.words.name("seat", seat) for seat in range(position.edition.players)]
        return board(
            title, scene_of(position, without_secrets=True), self.words, position.edition.ruleset, names, marks
        )


def _mean(values: Any, method: Any) -> dict[str, Any]:
    low, high = method(values.mean(), values.std(ddof=1) / np.sqrt(len(values)), len(values))
    return {"estimate": float(values.mean()), "low": float(low), "high": float(high), "rollouts": len(values)}


def _because(row: dict[str, Any]) -> str:
    return f"\n      {row['words']}" + (f" ({row['reasons']})" if row["reasons"] else "")
