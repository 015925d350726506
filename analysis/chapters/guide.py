"""How to win: what the winners did differently, in the strongest play that the run has."""

import numpy as np
import pandas as pd

from analysis.chapter import Chapter
from analysis.chapters.endings import ender_win_share
from analysis.chapters.objectives import objective_net_when_kept
from analysis.chapters.strategies import first_restaurant_win_share, winners_lead_by_source
from analysis.chapters.tension import early_income_win_share
from analysis.charts import plots
from analysis.charts.chart import PALETTE
from analysis.draft import Draft
from analysis.inquiry import Inquiry
from analysis.intervals import FEWEST_DEALS
from analysis.logs import Logs
from analysis.tally import Measure, Seen, each_of, measure, tally
from analysis.worth import BASELINE

HABITS = ("opened", "tiles", "income", "pigeons_drawn", "coins_spent", "built_for_others")
OUTCOMES = {"winners": PALETTE[2], "others": PALETTE[10]}


def _with_outcome(rows: pd.DataFrame, ranks: pd.Series) -> pd.DataFrame:
    return rows.assign(outcome=pd.Categorical.from_codes((ranks > 1).astype(int), list(OUTCOMES)))


@measure("points", "outcome", "habit")
def habit(logs: Logs) -> Seen:
    rows = _with_outcome(logs.seats[["at", "players"]], logs.seats["rank"])
    return each_of(rows, "habit", {name: logs.seats[name] for name in HABITS})


@measure("points", "outcome", "round")
def income_by_round(logs: Logs) -> Seen:
    return Seen(_with_outcome(logs.rounds, logs.of_seat(logs.rounds, "rank")), logs.rounds["income"])


def _tip(draft: Draft, strong: Inquiry, each: Measure) -> None:
    """Advice is given only for the best of a kind, and only where it is clearly better than even."""
    name, table = f"guide_{each.name}", strong.table(each)
    solid = table[(table["players"] == draft.most) & (table["deals"] >= FEWEST_DEALS)]
    best = solid.nlargest(1, "estimate")
    is_tip = table.index.isin(best.index[best["low"] > (1 / draft.most if each.unit == "share" else 0)])
    says = np.where(is_tip & draft.words.has(f"says.{name}"), name, each.name)
    answer = draft.add(name, each.unit, each.keys, table.assign(says=says, is_tip=is_tip))
    draft.show(finding for finding, chosen in zip(answer.findings, answer.table["is_tip"]) if chosen)


def write(inquiry: Inquiry) -> Chapter:
    draft, words = Draft("guide", inquiry), inquiry.words
    strong = inquiry.experiment(BASELINE) or inquiry
    tips = (first_restaurant_win_share, winners_lead_by_source, early_income_win_share, ender_win_share)
    tally(strong.run, [*tips, objective_net_when_kept, habit, income_by_round])
    draft.ask("how_to_win")
    draft.note("guide_strong" if strong is not inquiry else "guide_plain", games=len(strong.run))
    for each in tips:
        _tip(draft, strong, each)
    kept = draft.answer(objective_net_when_kept, strong, "guide_")
    extremes = [each for each in (*kept.highest(draft.most), *kept.lowest(draft.most)) if each.games >= FEWEST_DEALS]
    draft.show(extremes)
    if extremes:
        draft.note("guide_objectives")

    draft.ask("winners_habits")
    habits = draft.answer(habit, strong, "guide_")
    rows = [
        [words.name("habit", name)]
        + [
            " / ".join(draft.figures([habits], count, outcome=who, habit=name)[0] for who in OUTCOMES)
            for count in inquiry.counts
        ]
        for name in HABITS
        if name != "built_for_others" or inquiry.run.ruleset.rules.build_for == "any"
    ]
    draft.sheet("habits", ["habit"], rows if habits else [], names=[words.name("players", n) for n in inquiry.counts])
    table = draft.keep("income_by_round", strong.table(income_by_round)).query("players == @draft.most")
    table = table[table["games"] >= table["games"].max() / 2]
    middle = table[table["round"] == (table["round"].max() + 1) // 2].set_index("outcome")
    if len(middle) == len(OUTCOMES):
        title = words(
            "says.income_by_round", n=draft.most, round=middle["round"].iloc[0], **middle["estimate"].to_dict()
        )
        axes = (words("axis.round"), words("axis.income"))
        draft.chart(
            "income", plots.curves(title, table, words, "round", "points", axes, series="outcome", colours=OUTCOMES)
        )
    return draft.done()
