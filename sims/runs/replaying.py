"""A run's games played again from their stored moves, so that no player is needed: one as a record, many as a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sims.engine import moves as verbs
from sims.engine.notation import ON_CELLS, ON_OBJECTIVES, ON_RESOURCES, VERBS, parts, phases_of, pigeon_subjects
from sims.engine.position import Position, Setup
from sims.engine.retracing import BeforeMove, StoredGame, retrace
from sims.engine.state import Deal
from sims.errors import InputError, whole_number
from sims.native.bitboard import STRIDE
from sims.native.compiler import Entry
from sims.native.structs import Array, Int32, kind_of
from sims.players.chances import chances_after_rounds
from sims.records.writing import Recorder
from sims.rules.names import Names
from sims.rules.schema import Ruleset
from sims.runs.deals import deal_for, deals_for, forgone_by_players
from sims.runs.run import Run

_retrace = Entry(retrace)


class CannotReplay(InputError):
    """The engine has changed since a run was played."""


def record_of(run: Run, game: int) -> dict[str, Any]:
    game = whole_number("game", game, 0, len(run) - 1)
    if run.intervention.raise_in:
        raise InputError(f"{run.path}: this experiment gives a seat extra income, which a record cannot hold")
    only = range(game, game + 1)
    row, seats = run.table("games", only).iloc[0], run.table("seats", only)
    setup = Setup.of(run.ruleset, int(row.players))
    recorder = Recorder.of(Position.dealt(setup, deal_for(run.seed, run.intervention, setup, int(row.deal))))
    position = recorder.position
    for move in run.table("moves", only).moves[0].tolist():
        if move not in position.legal():
            break
        recorder.step(move)
    if position.over and [seat["total"] for seat in position.result()["seats"]] == list(seats.total):
        return recorder.record(seated=list(seats.player))
    _retraced(run, np.array([game]))  # it allows for what the players go without, and refuses any other cause
    raise InputError(
        f"{run.path}: in game {game} a player passed up something that the rules make it take, such as a pigeon that "
        "acts as it is drawn. A record cannot hold that, but the run's tables and decisions do"
    )


def _retraced(run: Run, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray, Array[BeforeMove]]:
    """The games as `StoredGame`, their moves' codes, and the moment before each move."""
    games, totals = run.rows("games", numbers), run.rows("seats", numbers)["total"].to_numpy()
    codes = run.rows("moves", numbers)["moves"].combine_chunks().flatten().to_numpy()
    counts, lengths = games["players"].to_numpy(), games["decisions"].to_numpy()
    first_seat, first_move = np.cumsum(counts) - counts, np.cumsum(lengths) - lengths
    every, moments = np.zeros(len(counts), StoredGame.dtype), Array.of(BeforeMove, len(codes))
    for count in np.unique(counts).tolist():
        setup, chosen = Setup.of(run.ruleset, count), counts == count
        stored = np.zeros(chosen.sum(), StoredGame.dtype)
        stored["deal"] = deals_for(run.seed, run.intervention, setup, games["deal"].to_numpy()[chosen])
        stored["first"], stored["end"] = first_move[chosen], (first_move + lengths)[chosen].clip(max=len(codes))
        seats = first_seat[chosen, None] + np.arange(count)
        stored["totals"][:, :count] = totals[seats]
        if any(run.withouts):
            players = pd.Categorical(run.rows("seats", numbers)["player"].to_pylist(), run.players).codes
            stored["deal"]["forgone"][:, :count] = forgone_by_players(run.withouts, setup)[players[seats]]
        _retrace(setup.rules, Array(StoredGame, stored), Array(kind_of(Int32), codes), moments)
        if not stored["agrees"].all():
            raise _cannot_replay(run, numbers[chosen][stored["agrees"].argmin()])
        every[chosen] = stored
    return every, codes, moments


def majorities_settled(run: Run, numbers: np.ndarray) -> np.ndarray:
    """For each game and each majority of its card, in the card's order: the round in which first place last changed."""
    return _retraced(run, numbers)[0]["settled"]


def chances_by_round(run: Run, numbers: np.ndarray) -> np.ndarray:
    """For games of one player count: the expert's chance for each seat, after each round that another follows."""
    (stored, codes, _), games = _retraced(run, numbers), run.rows("games", numbers)
    setup = Setup.of(run.ruleset, games["players"][0].as_py())
    return chances_after_rounds(setup, stored, codes, int(games["rounds"].to_numpy().sum()))


def decisions_of(run: Run, numbers: np.ndarray) -> pd.DataFrame:
    """A row for each move of these games, whose numbers must be distinct and in order."""
    stored, codes, moments = _retraced(run, numbers)
    seats, counts = run.rows("seats", numbers), run.rows("games", numbers)["players"].to_numpy()
    first_seat, first_move, lengths = np.cumsum(counts) - counts, stored["first"], stored["end"] - stored["first"]
    noted = {name: moments.data[name].astype(np.int32) for name in BeforeMove.layout}
    players = pd.Categorical(seats["player"].to_pylist(), run.players)
    return pd.DataFrame(
        {
            "game": np.repeat(numbers, lengths),
            "move": (np.arange(len(codes)) - np.repeat(first_move, lengths)).astype(np.int32),
            "round": noted["round"],
            "seat": noted["seat"],
            "player": players[np.repeat(first_seat, lengths) + noted["seat"]],
            "phase": _named(noted["phase"], phases_of(run.ruleset)).remove_categories("over"),
            **_move_columns(run.ruleset, codes, noted["kind"]),
            **{name: noted[name] for name in ("choices", "income", "budget", "score")},
        },
        copy=False,
    )


def _move_columns(ruleset: Ruleset, codes: np.ndarray, terrace_kinds: np.ndarray) -> dict[str, Any]:
    names, (verb, subject, cell) = Names.of(ruleset), parts(codes)
    pigeons = names.pigeons if pigeon_subjects(ruleset) else []
    is_open, is_terrace = verb == verbs.OPEN, verb == verbs.TERRACE
    first_card = np.full(len(VERBS), -verbs.SUBJECT_MASK - 1)  # so low that a move without a card gets none
    first_card[list(ON_RESOURCES)], first_card[list(ON_OBJECTIVES)] = 0, len(names.resources)
    first_card[verbs.OPEN] = len(names.resources) + len(names.objectives)
    first_card[verbs.PIGEON] = first_card[verbs.OPEN] + len(names.restaurants)
    nowhere = ~np.isin(verb, ON_CELLS)
    last_verb = verbs.BLOCK if ruleset.has_effect("block") else verbs.PIGEON if pigeons else verbs.DONE
    return {
        "verb": _named(verb, VERBS[: last_verb + 1]),
        "card": _named(first_card[verb] + subject, [*names.resources, *names.objectives, *names.restaurants, *pigeons]),
        "restaurant": _named(np.select([is_open, is_terrace], [subject, terrace_kinds], -1), names.restaurants),
        "number": pd.arrays.IntegerArray(subject, ~is_terrace),
        "x": pd.arrays.IntegerArray(cell % STRIDE, nowhere),
        "y": pd.arrays.IntegerArray(cell // STRIDE, nowhere.copy()),
    }


def _named(indices: np.ndarray, names: Sequence[str]) -> pd.Categorical:
    """Names may repeat. A negative index is a missing value."""
    distinct = list(dict.fromkeys(names))
    codes = np.array([*map(distinct.index, names), -1], np.int8 if len(distinct) < 127 else np.int16)
    return pd.Categorical.from_codes(codes[np.maximum(indices, -1)], distinct, validate=False)


def _cannot_replay(run: Run, game: int) -> InputError:
    return CannotReplay(
        f"{run.path}: game {game} cannot be replayed: its stored moves no longer give its logged scores, because "
        f"the rules engine has changed since Banquete {run.manifest.get('version')}. Its tables and report still open"
    )


def starting_hands(run: Run) -> pd.DataFrame:
    """A row for each card that a seat was dealt. A deal's cards follow from the run's seed, so nothing is replayed."""
    games = run.table("games")
    tables = []
    for count, own in games.groupby("players"):
        setup = Setup.of(run.ruleset, int(count))
        numbers, places = np.unique(own["deal"].to_numpy(), return_inverse=True)
        deals = Array[Deal](Deal, deals_for(run.seed, run.intervention, setup, numbers))
        hands = np.stack([Position.dealt(setup, deal).game.data["seats"]["hand"]["count"].copy() for deal in deals])
        held = hands[places, :count]
        game, seat, card = (np.repeat(column, held[held > 0]) for column in np.nonzero(held))
        cards = _named(card, setup.names.resources)
        tables.append(pd.DataFrame({"game": own["game"].to_numpy()[game], "seat": seat, "card": cards}))
    return pd.concat(tables).sort_values("game", kind="stable", ignore_index=True)
