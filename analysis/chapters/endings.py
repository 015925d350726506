"""How games end, how long they last, and who gains from the ending."""

import numpy as np
import pandas as pd

from analysis.chapter import Chapter
from analysis.charts import plots
from analysis.draft import Draft
from analysis.findings import Band
from analysis.inquiry import Inquiry, judges
from analysis.logs import Logs
from analysis.tally import Seen, each_of, measure
from sims.rules.schema import END_REASONS, Ruleset

STALLED = "round_limit"


@measure("share", "end_reason")
def end_reason_share(logs: Logs) -> Seen:
    ended = {reason: logs.games["end_reason"] == reason for reason in END_REASONS}
    return each_of(logs.games[["at", "players"]], "end_reason", ended)


@judges(end_reason_share)
def _reachable(inquiry: Inquiry, table: pd.DataFrame) -> Band:
    stalled, tolerances = (table["end_reason"] == STALLED).to_numpy(), inquiry.tolerances
    return Band(np.where(stalled, -np.inf, tolerances.ending), np.where(stalled, tolerances.stalls, np.inf), 0.03)


@measure("points")
def mean_rounds(logs: Logs) -> Seen:
    return Seen(logs.games, logs.games["rounds"])


@judges(mean_rounds)
def _length(inquiry: Inquiry, table: pd.DataFrame) -> Band | None:
    return Band(*inquiry.tolerances.rounds, 0.5) if inquiry.tolerances.rounds else None


@measure("points", "end_reason")
def rounds_by_end_reason(logs: Logs) -> Seen:
    return Seen(logs.games, logs.games["rounds"])


@measure("points", "rounds")
def _games_by_length(logs: Logs) -> Seen:
    return Seen(logs.games, np.ones(len(logs.games)))


@measure("share")
def ender_win_share(logs: Logs) -> Seen:
    return Seen(logs.games, logs.of_seat(logs.games, "win", "ended_by"), logs.games["ended_by"].notna())


@measure("share", "end_reason")
def ender_win_share_by_reason(logs: Logs) -> Seen:
    return ender_win_share.observe(logs)


@measure("share", "seat")
def seat_ends_game(logs: Logs) -> Seen:
    return Seen(logs.seats, np.asarray(logs.of_game(logs.seats, "ended_by"), float) == logs.seats["seat"])


@measure("share", "seat")
def seat_misses_turn(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["turns"] < logs.of_game(logs.seats, "rounds"))


@measure("points", "seat")
def seat_points_missed(logs: Logs) -> Seen:
    """A missed last turn, valued at what the seat gained in the last round that it did play."""
    rounds = logs.rounds
    turns, score = np.asarray(logs.of_seat(rounds, "turns")), rounds["score"].to_numpy()
    gained = logs.per_seat(rounds, score * (rounds["round"] == turns) - score * (rounds["round"] == turns - 1))
    return Seen(logs.seats, gained * seat_misses_turn.observe(logs).values, logs.per_seat(rounds) > 0)


def write(inquiry: Inquiry) -> Chapter:
    draft, words = Draft("endings", inquiry), inquiry.words
    draft.ask("end_reasons")
    reasons = draft.answer(end_reason_share)
    draft.show(reasons.highest(), [each for each in reasons.findings.problems if STALLED not in each.id])
    for count in inquiry.counts:
        if _restaurants_cannot_end(inquiry.run.ruleset, count):
            draft.note("unreachable", n=count, needed=inquiry.run.ruleset.table(count).end_restaurants)
    draft.note("ending_tolerance", tolerance=inquiry.tolerances.ending)
    title, axis = reasons.highest()[-1].text, words("axis.games")
    draft.chart(reasons.name, plots.stacked(title, reasons.table, words, "players", "end_reason", "share", axis))

    draft.ask("stalls")
    draft.show(reasons.at(end_reason=STALLED))

    draft.ask("length")
    _length_of_games(draft)

    draft.ask("ender")
    by_reason, enders = draft.answer(ender_win_share_by_reason), draft.answer(seat_ends_game)
    draft.show(draft.answer(ender_win_share).findings, by_reason.highest(draft.most), enders.highest(draft.most))
    draft.note("ender")

    draft.ask("missed_turns")
    if inquiry.run.ruleset.rules.end_timing == "immediate":
        missed, cost = draft.answer(seat_misses_turn), draft.answer(seat_points_missed)
        draft.show(missed.highest(), cost.highest())
        draft.note("missed_turns")
        draft.dots(cost, cost.highest(), "points", ranked=False)
    else:
        draft.note("rounds_finish")
    return draft.done()


def _length_of_games(draft: Draft) -> None:
    table = draft.inquiry.table(mean_rounds)
    # Even one game gives an interval here: the rules bound the length.
    longest = draft.inquiry.run.ruleset.rules.max_rounds
    table = table.assign(low=table["low"].clip(lower=1), high=table["high"].clip(upper=longest))
    length = draft.add(mean_rounds.name, mean_rounds.unit, (), table)
    draft.show(length.findings, draft.answer(rounds_by_end_reason).highest(draft.most))
    spread = draft.keep("rounds_share", draft.inquiry.distribution(_games_by_length))
    axes = (draft.words("axis.rounds"), draft.words("axis.games"))
    draft.chart("length", plots.curves(length.findings[-1].text, spread, draft.words, "rounds", "share", axes))


def _restaurants_cannot_end(ruleset: Ruleset, players: int) -> bool:
    """True if even the shortest restaurants, packed without a gap, fall short of the number."""
    square = ruleset.square(players)
    lengths = sorted(kind.length for kind in ruleset.restaurants.values() for _ in range(kind.copies))
    fitting = np.searchsorted(np.cumsum(lengths), (square.ring_across | square.ring_down).sum(), side="right")
    return bool(fitting < ruleset.table(players).end_restaurants)
