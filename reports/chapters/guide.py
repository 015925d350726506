"""How to win: the rules of thumb that won more when they were followed, and what to expect of the cards."""

from analysis.cards.bans import ban_costs
from analysis.cards.forced_objectives import objective_verdicts
from analysis.measures.majorities import majority_winning_count
from analysis.measures.strategies import HABITS, OUTCOMES, habit
from analysis.study.tips import income_worths, tip_gains, topic_of
from reports.chapter import PrintedTable
from reports.charts import panels
from reports.writing import tables
from reports.writing.tips import advice_among
from reports.writing.writer import ChapterWriter

MEASURES = (habit, majority_winning_count)
_NAMED = 3  # objectives at each end of the ranking


def write(writer: ChapterWriter) -> None:
    writer.ask("how_to_win")
    _tested_tips(writer)
    writer.ask("never_neglect")
    _mechanics(writer)
    writer.ask("income_worth")
    _income(writer)
    writer.ask("which_objective")
    _objectives(writer)
    writer.ask("majority_targets")
    _majorities(writer)
    writer.ask("winners_habits")
    _habits(writer)


def _tested_tips(writer: ChapterWriter) -> None:
    if not (answers := writer.record_all(tip_gains(writer.study))):
        writer.tell("tips_need_study")
        return
    (tried, tested), words = answers, writer.words
    advice = advice_among(tested).ranked()
    writer.tell("tips" if advice else "no_tip_helped", n=writer.largest, even=1 / writer.largest)
    writer.section.steps += [writer.sentence("tip", gain=each) for each in advice]
    helpful = {topic_of(each.subject["tip"]) for each in advice}
    if advice and (idle := dict.fromkeys(topic_of(each.subject["tip"]) for each in tried.solid()).keys() - helpful):
        writer.remark("idle_topics", topics=words.listed(words(f"topic.{name}") for name in sorted(idle)))
    writer.remark("tips")
    rows = []
    for each in tried.solid():
        tests = (each, next(iter(tested.at(**each.subject)), None))
        rows.append([words.called(each), *(f"{words.figure(one)} ({one.span})" if one else "–" for one in tests)])
    writer.print_table(tables.titled(words, "tips", ["tip", "tip_trial", "tip_gain"], rows))


def _mechanics(writer: ChapterWriter) -> None:
    """The parts of the game that are no single card, where a strong player clearly loses by doing without."""
    for figures in ban_costs(writer.study)[1:]:
        for each in writer.look_up(figures).ranked(writer.largest)[::-1]:
            if "/" not in each.subject["mechanic"] and each.sign < 0:
                writer.tell("neglect_costs", cost=each, even=1 / writer.largest)


def _income(writer: ChapterWriter) -> None:
    for income in writer.record_all(income_worths(writer.study)):
        found, title = sorted(income.solid(), key=lambda each: each.subject["round"]), "income_worth"
        if len(found) > 1:
            writer.tell("income_worth", first=found[0], last=found[-1])
            title = "income_fades" if found[0].clearly_above(found[-1]) else title
        labels = {
            each.subject["round"]: writer.words("story.round", round=each.subject["round"]) for each in income.findings
        }
        shown = [panels.Panel("", income.by_row(writer.largest), 0)]
        writer.draw(income.name, panels.dots(shown, labels, writer.words) if income else None, title, n=writer.largest)


def _objectives(writer: ChapterWriter) -> None:
    for figures in objective_verdicts(writer.study)[1:]:
        ranked = [each for each in writer.look_up(figures).ranked(writer.largest) if each.verdict != "info"]
        if best := [each for each in ranked if each.sign_among(len(ranked)) > 0][:_NAMED]:
            writer.tell("best_objectives", found=best, first=best[0], count=len(best))
        if worst := [each for each in ranked[::-1] if each.sign_among(len(ranked)) < 0][:_NAMED]:
            writer.tell("worst_objectives", found=worst, first=worst[0], count=len(worst))


def _majorities(writer: ChapterWriter) -> None:
    words, counts = writer.words, writer.answer(majority_winning_count)
    if names := list(dict.fromkeys(each.subject["majority"] for each in counts.solid())):
        writer.tell("majority_targets")
        rows = []
        for count in counts.counts:
            found = (counts.one(count, majority=name) for name in names)
            rows.append([str(count), *(words.number(each.estimate, "whole") if each else "–" for each in found)])
        header = [words("column.players"), *(words.name("majority", name) for name in names)]
        writer.print_table(PrintedTable("", header, rows, in_place=True))


def _habits(writer: ChapterWriter) -> None:
    words, count, figures = writer.words, writer.largest, writer.study.observe(habit)
    habits = writer.record(figures.where(figures.table["players"] == count))
    rows = []
    for name in HABITS:
        pair = [habits.one(count, outcome=who, habit=name) for who in OUTCOMES]
        if all(pair) and any(each and each.estimate for each in pair):
            rows.append([words.name("habit", name), *(words.figure(each) for each in pair if each)])
    if rows:
        writer.tell("habits", n=count)
        header = [words(f"column.{key}") for key in ("habit", *OUTCOMES)]
        writer.print_table(PrintedTable("", header, rows, in_place=True))
