"""How close the finish is, and when the winner is decided."""

from typing import Any

import numpy as np

from analysis.chapter import Chapter
from analysis.charts import plots
from analysis.draft import Draft
from analysis.inquiry import Inquiry
from analysis.logs import Logs
from analysis.tally import Seen, measure

CLOSE = 5  # points
EARLY = 4  # the round after which income is compared
_WIDEST_BIN = 100


def _margins(logs: Logs) -> Any:
    ordered = np.sort(logs.by_seat(logs.seats["total"]), axis=1)
    return ordered[:, -1] - ordered[:, -2]


@measure("points")
def winning_margin(logs: Logs) -> Seen:
    return Seen(logs.games, _margins(logs))


@measure("share")
def close_finish(logs: Logs) -> Seen:
    return Seen(logs.games, _margins(logs) <= CLOSE)


@measure("share")
def level_on_points(logs: Logs) -> Seen:
    return Seen(logs.games, _margins(logs) == 0)


@measure("points", "margin")
def _games_by_margin(logs: Logs) -> Seen:
    bins = np.minimum(np.ceil(_margins(logs) / CLOSE).clip(1) * CLOSE, _WIDEST_BIN).astype(int)
    return Seen(logs.games.assign(margin=bins), np.ones(len(bins)))


@measure("share", "round")
def leader_win_share(logs: Logs) -> Seen:
    """Among the games that go on after that round."""
    rounds = logs.standings
    return Seen(
        rounds, logs.of_seat(rounds, "win"), rounds["leads"] & (rounds["round"] < logs.of_game(rounds, "rounds"))
    )


@measure("share")
def decided_at(logs: Logs) -> Seen:
    """The share of its rounds after which a game's winner is never behind again."""
    rounds, last_behind = logs.standings, np.zeros(len(logs.games))
    behind = ~rounds["leads"] & (np.asarray(logs.of_seat(rounds, "rank")) == 1)
    np.maximum.at(last_behind, rounds["at"][behind].to_numpy(), rounds["round"][behind].to_numpy())
    detailed = np.bincount(rounds["at"], minlength=len(logs.games)) > 0
    return Seen(logs.games, (last_behind + 1) / logs.games["rounds"], detailed)


@measure("share")
def early_income_win_share(logs: Logs) -> Seen:
    early = logs.rounds[logs.rounds["round"] == EARLY]
    return Seen(logs.seats, logs.seats["win"], logs.lead_in(logs.per_seat(early, early["income"])) > 0)


def write(inquiry: Inquiry) -> Chapter:
    draft, words = Draft("tension", inquiry), inquiry.words
    draft.ask("closeness")
    margin, close = draft.answer(winning_margin), draft.answer(close_finish)
    draft.show(margin.findings, close.at(draft.most), draft.answer(level_on_points).at(draft.most))
    spread = draft.keep("margin_share", inquiry.distribution(_games_by_margin, CLOSE))
    axes = (words("axis.margin"), words("axis.games"))
    draft.chart("margins", plots.curves(close.findings[-1].text, spread, words, "margin", "share", axes))

    draft.ask("decided")
    leaders = draft.answer(leader_win_share)
    draft.show(draft.answer(decided_at).findings)
    # Rounds that few games reach would only add noise to the chart.
    solid = leaders.table[leaders.table["games"] >= 0.1 * leaders.table.groupby("players")["games"].transform("max")]
    last = solid.query("players == @draft.most")["round"].max()
    for middle in leaders.at(draft.most, round=(last + 1) // 2):
        axes = (words("axis.round"), words("axis.leader_wins"))
        draft.chart(leaders.name, plots.curves(middle.text, solid, words, "round", "share", axes))
    draft.note("sample", games=inquiry.detailed_games)

    draft.ask("runaway")
    if early := draft.answer(early_income_win_share):
        draft.show(early.findings)
        draft.note("observed")
    return draft.done()
