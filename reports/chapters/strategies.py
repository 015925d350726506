"""How many ways to win are there, where do winners get their lead, and how do the styles fare?"""

from dataclasses import replace

from analysis.evaluation.routes import ways_to_win
from analysis.measures import strategies as measures
from analysis.measures.logs import SKILL_LEVELS
from reports.findings import Findings
from reports.writing import pictures, tables
from reports.writing.problems import tell_problems
from reports.writing.writer import ChapterWriter

MEASURES = (measures.winners_lead_by_source, measures.objective_share, measures.majority_share)
_OF_RESTAURANTS = (measures.first_restaurant_win_share, measures.restaurant_decides)
MIXED_MEASURES = (measures.player_win_share, measures.finishes_ahead, *_OF_RESTAURANTS)


def write(writer: ChapterWriter) -> None:
    writer.ask("routes")
    _routes(writer)
    writer.ask("winners_points")
    _sources(writer)
    writer.ask("dominant", aside=writer.study.has_mixed_play)
    _styles(writer)
    writer.ask("which_restaurants", aside=True)
    _restaurants(writer)


def _routes(writer: ChapterWriter) -> None:
    """Tells whether enough ways to win are viable, and draws the win share of each."""
    answers = writer.record_all(ways_to_win(writer.study))
    if not answers:
        writer.remark("needs_study")
        return

    shares, viable = answers
    tolerances = writer.study.tolerances
    words = writer.words
    if tell_problems(writer, viable.findings):
        closed = shares.where(shares.table["viable"] == "no").at(viable.findings.problems[0].players)
        if closed:
            writer.diagnosis("strategy").cause.append(writer.tell("routes_closed", found=closed))
    else:
        writer.tell_verdicts("routes", viable.findings, tried=len(shares.at(writer.largest_table)))
    writer.tell_spread("route", shares, even=1 / writer.largest_table)
    writer.remark("routes_tuned" if shares.table["tuned"].all() else "routes_untuned", viable=tolerances.viable)

    shown = []
    for panel, count in zip(pictures.panels_by_table_size(shares, words, pictures.even_share), shares.counts):
        shown.append(replace(panel, band=(tolerances.viable / count, None)))
    verdicts = {finding.verdict for finding in viable.findings}
    if "problem" in verdicts:
        title = "few_routes"
    elif verdicts == {"fine"}:
        title = "enough_routes"
    else:
        title = "routes"
    writer.draw(shares.name, pictures.dots_in(shown, shares.keys, words), title)


def _sources(writer: ChapterWriter) -> None:
    leads = writer.answer(measures.winners_lead_by_source)
    ranked = leads.ranked(writer.largest_table)
    stands_out = len(ranked) > 1 and ranked[0].clearly_above(ranked[1])
    if len(ranked) > 1:
        writer.tell("lead_source" if stands_out else "lead_sources", first=ranked[0], second=ranked[1])
    objectives = writer.answer(measures.objective_share)
    majorities = writer.answer(measures.majority_share)
    if objectives.with_enough_deals():
        writer.tell("shares", objectives=objectives.with_enough_deals(), majorities=majorities.with_enough_deals())
    tell_problems(writer, [*objectives.findings, *majorities.findings])
    drawing = pictures.dots(leads, writer.words, pictures.zero)
    names = {"first": ranked[0]} if stands_out else {}
    writer.draw(leads.name, drawing, "lead_source" if stands_out else "lead_sources", n=writer.largest_table, **names)


def _styles(writer: ChapterWriter) -> None:
    """Tells which style wins most in mixed play and who clearly finishes ahead of it, and draws the win shares."""
    study = writer.study
    words = writer.words
    ranking = writer.record(study.observe_styles(measures.player_win_share))
    if len(study.styles.run.players) == 1:
        writer.remark("one_player")
        return
    duels = writer.look_up(study.observe_styles(measures.finishes_ahead))
    styles = Findings(share for share in ranking.findings if share.subject["player"] not in SKILL_LEVELS)
    if len({share.subject["player"] for share in styles}) <= 1:
        styles = ranking.findings

    extremes = writer.tell_spread("styles", replace(ranking, findings=styles), even=1 / writer.largest_table)
    best = extremes.get("highest")
    if best:
        against_best = duels.ranked(writer.largest_table, rival=best.subject["player"])
        wins = [duel for duel in against_best if duel.low > 0.5]
        winners = [words.name("player", duel.subject["player"]) for duel in wins]
        names = words.listed(words("common.quoted", name=winner) for winner in winners)
        writer.rest_on(wins)
        writer.tell("beaten_by" if wins else "unbeaten", names=names, best=best, count=len(wins))
    writer.remark("styles_describe")

    overall = ranking.extremes(writer.largest_table)
    ranked = ranking.ranked(writer.largest_table)
    title = "styles_differ" if overall else "styles_alike"
    if best and overall and overall["highest"] not in styles:
        title = "skill_beats_styles"
    elif overall and len(ranked) > 2:
        median = ranked[len(ranked) // 2]
        if not ranked[0].clearly_above(median, len(ranked)):
            title = "styles_trail"
    writer.draw(ranking.name, pictures.dots(ranking, words, pictures.even_share), title, best=best, **overall)


def _restaurants(writer: ChapterWriter) -> None:
    answers = writer.record_all(map(writer.study.observe_styles, _OF_RESTAURANTS))
    who = writer.words.who(writer.study.styles_play)
    writer.print_table(tables.grid(writer.words, "first_restaurants", answers, who=who))
