"""How to win: the rules of thumb that won more when they were followed, and what to expect of the cards."""

from analysis.cards.bans import ban_costs
from analysis.cards.forced_objectives import objective_verdicts
from analysis.measures.majorities import majority_return, majority_winning_count
from analysis.measures.strategies import HABITS, OUTCOMES, first_opening_round, habit
from analysis.study.openings import FEWEST_LACKING, MOST_LACKING, opening_gains
from analysis.study.tips import guide_wins, income_worths, tip_gains
from reports.chapter import PrintedTable
from reports.charts.regions import is_a_region
from reports.writing import tables
from reports.writing.tips import advice_among, tell_tips_on
from reports.writing.writer import ChapterWriter

MEASURES = (habit, majority_winning_count, majority_return, first_opening_round)
_NAMED = 3  # objectives at each end of the ranking


def write(writer: ChapterWriter) -> None:
    writer.ask("how_to_win")
    _tested_tips(writer)
    writer.ask("what_to_open")
    _opening(writer)
    writer.ask("never_neglect")
    _mechanics(writer)
    writer.ask("income_worth")
    _income(writer)
    writer.ask("which_objective")
    _objectives(writer)
    writer.ask("majority_targets")
    _majorities(writer)
    writer.ask("when_to_end")
    tell_tips_on(writer, "ending")
    writer.ask("winners_habits", aside=True)
    _habits(writer)


def _tested_tips(writer: ChapterWriter) -> None:
    answers = writer.record_all(tip_gains(writer.study))
    if not answers:
        writer.tell("tips_need_study")
        return
    (tried, tested) = answers
    words = writer.words
    advice = advice_among(tested).ranked()
    proof = [each for answer in writer.record_all(guide_wins(writer.study)) for each in answer.findings]
    if proof:
        writer.tell("guide_wins", wins=proof[0], even=1 / writer.largest, count=len(advice))
    else:
        writer.tell("tips" if advice else "no_tip_helped", n=writer.largest, even=1 / writer.largest)
    writer.section.steps += [writer.sentence("tip", gain=each) for each in advice]
    rows = []
    for each in tried.solid():
        tests = (each, next(iter(tested.at(**each.subject)), None))
        rows.append([words.called(each), *(f"{words.figure(one)} ({one.span})" if one else "–" for one in tests)])
    writer.print_table(tables.titled(words, "tips", ["tip", "tip_trial", "tip_gain"], rows))


def _opening(writer: ChapterWriter) -> None:
    answers = writer.record_all(opening_gains(writer.study))
    if not answers or len(ranked := answers[0].ranked()) < 2:
        return
    words = writer.words
    (best, *_, worst) = ranked
    by_hand = answers[1]
    if best.clearly_above(worst, len(ranked)):
        good = [each for each in ranked if not best.clearly_above(each, len(ranked))]
        writer.tell("openings_differ", good=good, worst=worst, count=len(good))
    else:
        writer.tell("openings_alike")
    usual = writer.look_up(writer.study.observe(first_opening_round)).one(writer.largest)
    if usual:
        writer.tell("opening_round", round=usual)
    lacks = range(FEWEST_LACKING, MOST_LACKING + 1)
    rows = [
        [
            words.called(each),
            *(words.figure(one) if (one := by_hand.one(**each.subject, lacking=n)) else "–" for n in lacks),
        ]
        for each in ranked
    ]
    edges = {FEWEST_LACKING: "lacks_at_most", MOST_LACKING: "lacks_at_least"}
    header = [words("column.restaurant"), *(words(f"column.{edges.get(n, 'lacks')}", count=n) for n in lacks)]
    writer.print_table(PrintedTable(words("caption.openings"), header, rows, in_place=True))


def _mechanics(writer: ChapterWriter) -> None:
    """The parts of the game that are no single card, where a strong player clearly loses by doing without."""
    for figures in ban_costs(writer.study)[1:]:
        for each in writer.look_up(figures).ranked(writer.largest)[::-1]:
            if "/" not in each.subject["mechanic"] and each.sign < 0:
                writer.tell("neglect_costs", cost=each, even=1 / writer.largest)


def _income(writer: ChapterWriter) -> None:
    for income in writer.record_all(income_worths(writer.study)):
        if len(found := sorted(income.solid(), key=lambda each: each.subject["round"])) > 1:
            steps = writer.words.listed(writer.sentence("income_in_round", worth=each) for each in found)
            writer.tell("income_fades" if found[0].clearly_above(found[-1]) else "income_worth", steps=steps)


def _objectives(writer: ChapterWriter) -> None:
    for figures in objective_verdicts(writer.study)[1:]:
        ranked = [each for each in writer.look_up(figures).ranked(writer.largest) if each.verdict != "info"]
        best = [each for each in ranked if each.sign_among(len(ranked)) > 0][:_NAMED]
        if best:
            writer.tell("best_objectives", found=best, first=best[0], count=len(best))
        worst = [each for each in ranked[::-1] if each.sign_among(len(ranked)) < 0][:_NAMED]
        if worst:
            writer.tell("worst_objectives", found=worst, first=worst[0], count=len(worst))
        if ranked:
            writer.tell("other_objectives" if best or worst else "objectives_alike")


def _majorities(writer: ChapterWriter) -> None:
    words = writer.words
    counts = writer.answer(majority_winning_count)
    names = list(dict.fromkeys(each.subject["majority"] for each in counts.solid()))
    if names:
        returns = writer.look_up(writer.study.observe(majority_return))
        extremes = returns.where(returns.table["majority"].map(is_a_region).astype(bool)).extremes(writer.largest)
        if extremes:
            writer.tell("contest", **extremes)
        writer.tell("majority_targets")
        rows = []
        for count in counts.counts:
            found = (counts.one(count, majority=name) for name in names)
            rows.append([str(count), *(words.number(each.estimate, "whole") if each else "–" for each in found)])
        header = [words("column.players"), *(words.name("majority", name) for name in names)]
        writer.print_table(PrintedTable("", header, rows, in_place=True))


def _habits(writer: ChapterWriter) -> None:
    words = writer.words
    count = writer.largest
    figures = writer.study.observe(habit)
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
