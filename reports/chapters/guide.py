"""How to win: the rules of thumb that won more when they were followed, and what winners do differently."""

from analysis.experiments.tips import income_worths, tip_gains
from analysis.measures import habits as measures
from analysis.measures.endings import ender_win_share
from analysis.measures.means import means
from analysis.measures.objectives import objective_net_when_kept
from analysis.measures.strategies import first_restaurant_win_share, winners_lead_by_source
from analysis.measures.tension import early_income_win_share
from reports.chapters.writer import ChapterWriter
from reports.charts import plots
from reports.charts.chart import PALETTE

MEASURES = ()  # it reads strong play alone, where there is any
_MARKS = (
    first_restaurant_win_share,
    winners_lead_by_source,
    early_income_win_share,
    ender_win_share,
    objective_net_when_kept,
)
_COLOURS = dict(zip(measures.OUTCOMES, (PALETTE[2], PALETTE[10])))


def _tested_tips(writer: ChapterWriter) -> None:
    if not (answers := writer.add_all(tip_gains(writer.evidence))):
        writer.note("tips_need_study")
        return
    tried, tested = answers
    advice = sorted((each for each in tested.findings if each.row["is_advice"]), key=lambda each: -each.estimate)
    writer.show(advice)
    writer.note("tips" if advice else "no_tip_helped", n=writer.most)
    rows = []
    for each in tried.findings:
        again = next(iter(tested.at(**each.subject)), None)
        cells = [f"{writer.words.number(one.estimate, 'edge')} ({one.span})" if one else "–" for one in (each, again)]
        rows.append([writer.words.name("tip", each.subject["tip"]), *cells])
    writer.sheet("tips", ["tip", "tip_trial", "tip_gain"], rows, 2)


def write(writer: ChapterWriter) -> None:
    evidence, strong, words = writer.evidence, writer.reference, writer.words
    writer.ask("how_to_win")
    _tested_tips(writer)
    for income in writer.add_all(income_worths(evidence)):
        writer.ask("income_worth")
        writer.note("income_worth")
        rows = [
            [str(each.subject["round"]), words.number(each.estimate, "points"), each.span] for each in income.findings
        ]
        writer.sheet("income", ["round", "income_worth", "interval"], rows, n=writer.most)

    writer.ask("winners_habits")
    means(strong.run, [*_MARKS, *measures.MEASURES])
    for each in _MARKS:
        writer.add_aside(strong.figures(each), "guide_")
    writer.note("guide_strong" if strong is not evidence else "guide_plain", games=len(strong.run))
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
