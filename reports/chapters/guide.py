"""How to win: what the winners did differently, in the strongest play that the run has."""

import numpy as np

from analysis.checks.evidence import Evidence
from analysis.experiments.skill import STRONG
from analysis.measures import habits as measures
from analysis.measures.endings import ender_win_share
from analysis.measures.means import means
from analysis.measures.measure import Measure
from analysis.measures.objectives import objective_net_when_kept
from analysis.measures.strategies import first_restaurant_win_share, winners_lead_by_source
from analysis.measures.tension import early_income_win_share
from reports.chapters.writer import ChapterWriter
from reports.charts import plots
from reports.charts.chart import PALETTE

MEASURES = ()  # it reads the run of strong play, where there is one
_COLOURS = dict(zip(measures.OUTCOMES, (PALETTE[2], PALETTE[10])))


def _tip(writer: ChapterWriter, strong: Evidence, each: Measure) -> None:
    name, table = f"guide_{each.name}", strong.table(each)
    is_tip = measures.is_tip(table, writer.most, each.unit)
    says = np.where(is_tip & writer.words.has(f"says.{name}"), name, each.name)
    answer = writer.add(name, each.unit, each.keys, table.assign(says=says, is_tip=is_tip))
    writer.show(finding for finding, chosen in zip(answer.findings, answer.table["is_tip"]) if chosen)


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    strong = STRONG.only_arm(evidence) or evidence
    tips = (first_restaurant_win_share, winners_lead_by_source, early_income_win_share, ender_win_share)
    means(strong.run, [*tips, objective_net_when_kept, measures.habit, measures.income_by_round])
    writer.ask("how_to_win")
    writer.note("guide_strong" if strong is not evidence else "guide_plain", games=len(strong.run))
    for each in tips:
        _tip(writer, strong, each)
    kept = writer.add_aside(strong.figures(objective_net_when_kept), "guide_")
    extremes = [each for each in (*kept.highest(writer.most), *kept.lowest(writer.most)) if each.is_solid]
    writer.show(extremes)
    if extremes:
        writer.note("guide_objectives")

    writer.ask("winners_habits")
    habits = writer.add_aside(strong.figures(measures.habit), "guide_")
    rows = [
        [words.name("habit", name)]
        + [
            " / ".join(writer.cells([habits], count, outcome=who, habit=name)[0] for who in measures.OUTCOMES)
            for count in evidence.counts
        ]
        for name in measures.HABITS
        if name != "built_for_others" or evidence.run.ruleset.rules.build_for == "any"
    ]
    writer.sheet("habits", ["habit"], rows if habits else [], names=[words.name("players", n) for n in evidence.counts])
    table = writer.keep("income_by_round", strong.table(measures.income_by_round)).query("players == @writer.most")
    table = table[table["games"] >= table["games"].max() / 2]
    middle = table[table["round"] == (table["round"].max() + 1) // 2].set_index("outcome")
    if len(middle) == len(measures.OUTCOMES):
        title = words(
            "says.income_by_round", n=writer.most, round=middle["round"].iloc[0], **middle["estimate"].to_dict()
        )
        axes = (words("axis.round"), words("axis.income"))
        writer.chart(
            "income", plots.curves(title, table, words, "round", "points", axes, series="outcome", colours=_COLOURS)
        )
