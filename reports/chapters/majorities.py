"""What it takes to win each majority, what that returns, when it is settled, and how much majorities decide."""

from analysis.cards.forced_cards import majority_card_worths
from analysis.cards.majority_cards import majority_card_verdicts
from analysis.checks.estimates import clear_extremes
from analysis.measures import majorities as measures
from analysis.measures.endings import mean_rounds
from analysis.pricing.prices import Prices
from reports.chapters import majority_cards
from reports.charts.panels import Panel
from reports.charts.regions import is_a_region, majority_maps
from reports.findings import Findings
from reports.writing import pictures, price_list, tables
from reports.writing.answer import Answer
from reports.writing.problems import tell_problems
from reports.writing.tips import tell_tips_on
from reports.writing.writer import ChapterWriter

MEASURES = (*measures.MEASURES, mean_rounds)
_OFTEN = 0.05  # an outcome that is rarer is left to the appendix


def write(writer: ChapterWriter) -> None:
    writer.ask("majorities_decide")
    _deciding(writer)
    if writer.study.has_strong_play:
        writer.ask("majority_cards")
        lines = majority_cards.judge(writer, writer.study, Prices.of_study(writer.study))
        price_list.tell_remedies(writer, lines)
    writer.ask("majority_counts")
    _counts(writer)
    writer.ask("majority_returns")
    _returns(writer)
    writer.ask("majority_settled")
    _settling(writer)


def _of_regions(answer: Answer) -> Answer:
    """Keeps the majorities that count terraces, since only those can be compared."""
    return answer.where(answer.table["majority"].map(is_a_region).astype(bool))


def _counts(writer: ChapterWriter) -> None:
    """Tells the count that wins each majority and how often it is tied or unscored, with maps and a table."""
    words = writer.words
    counts = writer.answer(measures.majority_winning_count)
    ties = writer.answer(measures.majority_tied)
    unscored = writer.answer(measures.majority_unscored)
    wins = writer.answer(measures.majority_leader_win_share)

    extremes = writer.tell_spread("winning_count", _of_regions(counts))
    tied = ties.extremes(writer.largest_table)
    if tied:
        writer.tell("ties", **tied)
    most_unscored = unscored.ranked()
    if most_unscored and most_unscored[0].low > _OFTEN:
        writer.tell("unscored", worst=most_unscored[0])

    names = pictures.ranked_rows(pictures.panels_by_table_size(counts, words))
    legends = {}
    for name in sorted(names, key=lambda name: not is_a_region(name)):
        legends[name] = [
            words("panel.count_at", n=finding.players, count=finding) for finding in counts.at(majority=name)
        ]
    drawing = majority_maps(writer.study.ruleset.square(writer.largest_table), legends, words) if legends else None
    writer.draw(counts.name, drawing, "counts_differ" if extremes else "counts", **extremes)
    writer.print_table(tables.grid(words, "majority", [counts, ties, unscored, wins]))


def _returns(writer: ChapterWriter) -> None:
    """Tells what first place in a region takes in extra count, what it brings in extra points, and the return."""
    words = writer.words
    count = writer.largest_table
    answers = [
        writer.answer(measures.majority_extra_count),
        writer.answer(measures.majority_extra_points),
        writer.answer(measures.majority_return),
    ]
    cost, points, rate = map(_of_regions, answers)
    if cost.with_enough_deals(count) and points.with_enough_deals(count):
        writer.tell(
            "first_place",
            cost=cost.with_enough_deals(count),
            points=points.with_enough_deals(count),
            first=cost.one(count),
        )
    extremes = rate.extremes(count)
    if extremes:
        writer.tell("best_return", **extremes)
    if writer.section.answer:
        tell_tips_on(writer, "majorities")
        writer.remark("majority_observed")

    shown = [Panel(words(f"panel.{answer.name}"), answer.by_row(count), 0) for answer in (cost, points, rate)]
    drawing = pictures.dots_in(shown, rate.keys, words, pictures.ranked_rows(shown[-1:]), own_scales=True)
    writer.draw(rate.name, drawing, "returns_differ" if extremes else "returns", n=count, **extremes)
    writer.print_table(tables.grid(words, "majority_returns", answers))


def _settling(writer: ChapterWriter) -> None:
    """Tells and draws the round in which each majority is settled, beside the mean length of a game."""
    settled = writer.answer(measures.majority_settled_round)
    lengths = writer.look_up(writer.study.observe(mean_rounds))
    extremes = writer.tell_spread("settled", settled)
    length = lengths.one(writer.largest_table)
    if writer.section.answer and length:
        writer.tell("settled_length", length=length)

    rounds_by_count = {finding.players: finding.estimate for finding in lengths.findings}
    drawing = pictures.dots(settled, writer.words, rounds_by_count.get)
    writer.draw(settled.name, drawing, "settled_differ" if extremes else "settled", **extremes)


def _deciding(writer: ChapterWriter) -> None:
    """Tells how often majorities decide the winner and how much of the lead they give, and compares their cards."""
    study = writer.study
    words = writer.words
    overall = writer.answer(measures.majorities_decide)
    lead = writer.answer(measures.majority_share_of_lead)
    spread = writer.answer(measures.card_seat_spread)
    judged = (figures for figures in majority_card_verdicts(study) if figures.name == "card_decides")
    decides = writer.record(next(judged, None) or study.observe(measures.card_decides))

    weight = [*overall.findings, *lead.findings]
    if tell_problems(writer, weight):
        worst = Findings(weight).problems[0]
        points = study.ruleset.table(worst.players).majority_points
        cause = words("tell.majority_cause", n=worst.players, points=words.listed(points))
        writer.diagnosis("majority").cause.append(cause)
    else:
        writer.tell_verdicts("majorities", weight)
    if overall.with_enough_deals() and lead.with_enough_deals():
        writer.tell("majorities_weigh", found=overall.with_enough_deals(), lead=lead.with_enough_deals())
    extremes = clear_extremes(decides.at(writer.largest_table))
    if extremes:
        writer.tell("card_decides", lowest=extremes[0], highest=extremes[1])
    tell_problems(writer, spread.findings)

    overall_by_count = {finding.players: finding.estimate for finding in overall.findings}
    drawing = pictures.dots(decides, words, overall_by_count.get)
    writer.draw(decides.name, drawing, "cards_differ" if extremes else "cards_alike")
    tied = writer.answer(measures.card_tied)
    worths = writer.record_all(majority_card_worths(study))
    writer.print_table(tables.grid(words, "majority_card", [decides, tied, *worths]))
