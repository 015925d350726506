"""How each objective fares, which are traps or gifts, and which a player should keep."""

import numpy as np
import pandas as pd

from analysis import worth
from analysis.chapter import Chapter
from analysis.charts import plots
from analysis.draft import Answer, Draft, zero
from analysis.findings import Band
from analysis.inquiry import Inquiry, judges
from analysis.logs import Logs
from analysis.tally import Seen, measure


def _claimed(logs: Logs) -> pd.Series:
    return logs.objectives["status"] == "claimed"


@measure("share", "objective")
def objective_claimed(logs: Logs) -> Seen:
    return Seen(logs.objectives, _claimed(logs))


@measure("share", "objective")
def objective_kept(logs: Logs) -> Seen:
    return Seen(logs.objectives, logs.objectives["kept"])


@measure("share", "objective")
def objective_shared(logs: Logs) -> Seen:
    return Seen(logs.objectives, ~logs.objectives["kept"])


@measure("share", "objective")
def objective_claimed_by_holder(logs: Logs) -> Seen:
    return Seen(logs.objectives, _claimed(logs), logs.objectives["kept"])


@measure("share", "objective")
def objective_failed(logs: Logs) -> Seen:
    return Seen(logs.objectives, logs.objectives["status"] == "failed", logs.objectives["kept"])


@measure("share", "objective")
def objective_claimed_as_common(logs: Logs) -> Seen:
    return Seen(logs.objectives, _claimed(logs), ~logs.objectives["kept"])


@measure("points", "objective")
def objective_claim_round(logs: Logs) -> Seen:
    return Seen(logs.objectives, logs.objectives["round_claimed"], _claimed(logs))


@measure("points", "objective")
def objective_rounds_to_claim(logs: Logs) -> Seen:
    return Seen(logs.objectives, logs.objectives["round_claimed"] - logs.objectives["round_in"], _claimed(logs))


@measure("points", "objective")
def objective_payout(logs: Logs) -> Seen:
    return Seen(logs.objectives, logs.objectives["points"].clip(lower=0))


@judges(objective_payout)
def _gift(inquiry: Inquiry, table: pd.DataFrame) -> Band:
    middle, tolerance = table.groupby("players")["estimate"].transform("median"), inquiry.tolerances.objective
    return Band(-np.inf, middle + tolerance, tolerance / 3, middle)


@measure("gain", "objective")
def objective_net_when_kept(logs: Logs) -> Seen:
    return Seen(logs.objectives, logs.objectives["points"], logs.objectives["kept"])


@judges(objective_net_when_kept)
def _trap(inquiry: Inquiry, table: pd.DataFrame) -> Band:
    return Band(-inquiry.tolerances.trap, np.inf, 1.0)


@measure("share", "objective")
def objective_keeper_win_share(logs: Logs) -> Seen:
    """At set-up alone, before anyone is ahead."""
    cards = logs.objectives
    return Seen(cards, logs.of_seat(cards, "win"), cards["kept"] & (cards["origin"] == "set_up"))


@measure("share")
def objectives_decide(logs: Logs) -> Seen:
    return Seen(logs.games, logs.winner_changes_without(logs.seats["objectives"]))


def write(inquiry: Inquiry) -> Chapter:
    draft, words = Draft("objectives", inquiry), inquiry.words
    draft.ask("objective_fates")
    claimed = draft.answer(objective_claimed)
    draft.show(claimed.highest(draft.most), claimed.lowest(draft.most), draft.answer(objectives_decide).findings)
    for hardest in claimed.lowest(draft.most):
        table, axes = (claimed.table.query("players == @draft.most"), (words("axis.claimed"), words("axis.printed")))
        draft.chart("prices", plots.prices(hardest.text, table, words, inquiry.run.ruleset, axes))
    fates = (
        objective_kept, objective_shared, objective_claimed_by_holder, objective_failed,
        objective_claimed_as_common, objective_claim_round,
    )  # fmt: skip
    columns = [draft.answer(each) for each in fates]
    draft.ask("objective_timing")
    waits = draft.answer(objective_rounds_to_claim)
    draft.show(waits.lowest(draft.most), waits.highest(draft.most))
    draft.dots(waits, waits.highest(), "rounds")

    draft.ask("traps_and_gifts")
    payout, net = draft.answer(objective_payout), draft.answer(objective_net_when_kept)
    draft.show(payout.problems_or(payout.highest(draft.most)), net.problems_or(net.lowest(draft.most)))
    draft.note("traps_and_gifts", gift=inquiry.tolerances.objective, trap=inquiry.tolerances.trap)
    draft.dots(net, net.lowest(), "net_points", reference=zero)

    draft.ask("objective_keep")
    forced = worth.objectives(draft)
    if forced:
        gain, wins, fair = forced
        draft.show(gain.highest(), gain.findings.problems[:4] or gain.lowest(draft.most))
        draft.note("objective_worth")
        draft.dots(gain, gain.highest(), "lead", reference=zero)
        columns += [net, gain, wins, fair]
    else:
        keepers = draft.answer(objective_keeper_win_share)
        draft.show(keepers.highest())
        draft.note("objective_observed")
        columns += [net, payout, keepers, _level_price(draft, payout)]
    _sheets(draft, columns)
    return draft.done()


def _level_price(draft: Draft, payout: Answer) -> Answer:
    """The printed value at which a card, claimed as often as now, would pay what the middle card does."""
    table = payout.table[payout.table["low"] > 0]
    printed = np.array([draft.inquiry.run.ruleset.objectives[name].points for name in table["objective"]])
    scale = printed * table.get("reference", 0)
    prices = {"estimate": scale / table["estimate"], "low": scale / table["high"], "high": scale / table["low"]}
    priced = table[["players", "objective", "games"]].assign(**prices)
    return draft.add("objective_level_price", "points", ("objective",), priced)


def _sheets(draft: Draft, columns: list[Answer]) -> None:
    cards = draft.inquiry.run.ruleset.objectives
    for count in reversed(draft.inquiry.counts):
        rows = [
            [draft.words.name("objective", name), str(card.points), *draft.figures(columns, count, objective=name)]
            for name, card in cards.items()
        ]
        draft.sheet("objectives", ["objective", "printed", *(each.name for each in columns)], rows, n=count)
