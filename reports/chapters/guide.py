"""How to win: the rules of thumb that won more when they were followed, and what to expect of the cards."""

from analysis.cards.bans import ban_costs
from analysis.cards.forced_objectives import objective_verdicts
from analysis.measures.majorities import majority_return, majority_winning_count
from analysis.measures.strategies import HABITS, OUTCOMES, first_opening_round, habit
from analysis.study.openings import FEWEST_LACKING, MOST_LACKING, opening_gains
from analysis.study.tips import guide_wins, income_worths, tip_gains
from reports.chapter import PrintedTable
from reports.charts.regions import is_a_region
from reports.findings import Findings
from reports.writing import tables
from reports.writing.answer import Answer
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
    """Tells the tips that won more and what they win together, and prints the gain of every tip that was tried."""
    answers = writer.record_all(tip_gains(writer.study))
    if not answers:
        writer.tell("tips_need_study")
        return
    tried, tested = answers
    words = writer.words
    advice = advice_among(tested).ranked()
    proof = [finding for answer in writer.record_all(guide_wins(writer.study)) for finding in answer.findings]
    if proof:
        writer.tell("guide_wins", wins=proof[0], even=1 / writer.largest_table, count=len(advice))
    else:
        writer.tell("tips" if advice else "no_tip_helped", n=writer.largest_table, even=1 / writer.largest_table)
    writer.section.steps += [writer.sentence("tip", gain=gain) for gain in advice]

    rows = []
    for trial in tried.with_enough_deals():
        test = next(iter(tested.at(**trial.subject)), None)
        row = [words.called(trial)]
        for gain in (trial, test):
            row.append(f"{words.figure(gain)} ({gain.span})" if gain else "–")
        rows.append(row)
    writer.print_table(tables.titled(words, "tips", ["tip", "tip_trial", "tip_gain"], rows))


def _opening(writer: ChapterWriter) -> None:
    """Tells which restaurants are best to open first, if any clearly is, and in which round that usually happens."""
    answers = writer.record_all(opening_gains(writer.study))
    if not answers:
        return
    ranked = answers[0].ranked()
    if len(ranked) < 2:
        return

    best = ranked[0]
    worst = ranked[-1]
    if best.clearly_above(worst, len(ranked)):
        good = [opening for opening in ranked if not best.clearly_above(opening, len(ranked))]
        writer.tell("openings_differ", good=good, worst=worst, count=len(good))
    else:
        writer.tell("openings_alike")
    usual = writer.look_up(writer.study.observe(first_opening_round)).one(writer.largest_table)
    if usual:
        writer.tell("opening_round", round=usual)
    _print_openings(writer, ranked, by_hand=answers[1])


def _print_openings(writer: ChapterWriter, ranked: Findings, by_hand: Answer) -> None:
    """Prints what each opening gains, by the number of ingredients that the hand lacks for it."""
    words = writer.words
    lacks = range(FEWEST_LACKING, MOST_LACKING + 1)
    rows = []
    for opening in ranked:
        row = [words.called(opening)]
        for lacking in lacks:
            gain = by_hand.one(**opening.subject, lacking=lacking)
            row.append(words.figure(gain) if gain else "–")
        rows.append(row)

    edges = {FEWEST_LACKING: "lacks_at_most", MOST_LACKING: "lacks_at_least"}
    header = [words("column.restaurant")]
    for lacking in lacks:
        key = edges.get(lacking, "lacks")
        header.append(words(f"column.{key}", count=lacking))
    writer.print_table(PrintedTable(words("caption.openings"), header, rows, in_place=True))


def _mechanics(writer: ChapterWriter) -> None:
    """Tells which parts of the game, other than single cards, a strong player clearly loses by doing without."""
    for figures in ban_costs(writer.study)[1:]:
        for cost in writer.look_up(figures).ranked(writer.largest_table)[::-1]:
            if "/" not in cost.subject["mechanic"] and cost.sign < 0:
                writer.tell("neglect_costs", cost=cost, even=1 / writer.largest_table)


def _income(writer: ChapterWriter) -> None:
    for income in writer.record_all(income_worths(writer.study)):
        worths = sorted(income.with_enough_deals(), key=lambda worth: worth.subject["round"])
        if len(worths) > 1:
            steps = writer.words.listed(writer.sentence("income_in_round", worth=worth) for worth in worths)
            fades = worths[0].clearly_above(worths[-1])
            writer.tell("income_fades" if fades else "income_worth", steps=steps)


def _objectives(writer: ChapterWriter) -> None:
    """Names the objectives whose edge is clearly above or clearly below 0 at the largest table."""
    for figures in objective_verdicts(writer.study)[1:]:
        ranked = [edge for edge in writer.look_up(figures).ranked(writer.largest_table) if edge.verdict != "info"]
        best = [edge for edge in ranked if edge.sign_among(len(ranked)) > 0][:_NAMED]
        if best:
            writer.tell("best_objectives", found=best, first=best[0], count=len(best))
        worst = [edge for edge in ranked[::-1] if edge.sign_among(len(ranked)) < 0][:_NAMED]
        if worst:
            writer.tell("worst_objectives", found=worst, first=worst[0], count=len(worst))
        if ranked:
            writer.tell("other_objectives" if best or worst else "objectives_alike")


def _majorities(writer: ChapterWriter) -> None:
    """Tells which regions return most and least, and prints the count that wins each majority at each table size."""
    words = writer.words
    counts = writer.answer(majority_winning_count)
    names = list(dict.fromkeys(finding.subject["majority"] for finding in counts.with_enough_deals()))
    if not names:
        return

    returns = writer.look_up(writer.study.observe(majority_return))
    is_region = returns.table["majority"].map(is_a_region).astype(bool)
    extremes = returns.where(is_region).extremes(writer.largest_table)
    if extremes:
        writer.tell("contest", **extremes)
    writer.tell("majority_targets")

    rows = []
    for count in counts.counts:
        row = [str(count)]
        for name in names:
            target = counts.one(count, majority=name)
            row.append(words.number(target.estimate, "whole") if target else "–")
        rows.append(row)
    header = [words("column.players"), *(words.name("majority", name) for name in names)]
    writer.print_table(PrintedTable("", header, rows, in_place=True))


def _habits(writer: ChapterWriter) -> None:
    words = writer.words
    count = writer.largest_table
    figures = writer.study.observe(habit)
    habits = writer.record(figures.where(figures.table["players"] == count))
    rows = []
    for name in HABITS:
        pair = [habits.one(count, outcome=who, habit=name) for who in OUTCOMES]
        if all(pair) and any(finding and finding.estimate for finding in pair):
            rows.append([words.name("habit", name), *(words.figure(finding) for finding in pair if finding)])
    if rows:
        writer.tell("habits", n=count)
        header = [words(f"column.{key}") for key in ("habit", *OUTCOMES)]
        writer.print_table(PrintedTable("", header, rows, in_place=True))
