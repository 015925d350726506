"""How many ways to win are there, where do winners get their lead, and how do the styles fare?"""

from dataclasses import replace

from analysis.evaluation.routes import ways_to_win
from analysis.measures import strategies as measures
from analysis.measures.logs import SKILL_LEVELS
from reports.findings import Findings
from reports.writing import pictures, tables
from reports.writing.problems import tell_problems
from reports.writing.writer import ChapterWriter

MEASURES = (measures.winners_lead_by_source,)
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
    answers = writer.record_all(ways_to_win(writer.study))
    if not answers:
        writer.remark("needs_study")
        return
    (shares, viable) = answers
    tolerances = writer.study.tolerances
    words = writer.words
    if tell_problems(writer, viable.findings):
        closed = shares.where(shares.table["viable"] == "no").at(viable.findings.problems[0].players)
        if closed:
            writer.diagnosis("strategy").cause.append(writer.tell("routes_closed", found=closed))
    else:
        writer.tell_verdicts("routes", viable.findings, tried=len(shares.at(writer.largest)))
    writer.tell_spread("route", shares, even=1 / writer.largest)
    writer.remark("routes_tuned" if shares.table["tuned"].all() else "routes_untuned", viable=tolerances.viable)
    shown = [
        replace(panel, band=(tolerances.viable / count, None))
        for panel, count in zip(pictures.by_table(shares, words, pictures.even_share), shares.counts)
    ]
    verdicts = {each.verdict for each in viable.findings}
    title = "few_routes" if "problem" in verdicts else "enough_routes" if verdicts == {"fine"} else "routes"
    writer.draw(shares.name, pictures.dots_in(shown, shares.keys, words), title)


def _sources(writer: ChapterWriter) -> None:
    leads = writer.answer(measures.winners_lead_by_source)
    ranked = leads.ranked(writer.largest)
    stands_out = len(ranked) > 1 and ranked[0].clearly_above(ranked[1])
    if len(ranked) > 1:
        writer.tell("lead_source" if stands_out else "lead_sources", first=ranked[0], second=ranked[1])
    drawing = pictures.dots(leads, writer.words, pictures.zero)
    names = {"first": ranked[0]} if stands_out else {}
    writer.draw(leads.name, drawing, "lead_source" if stands_out else "lead_sources", n=writer.largest, **names)


def _styles(writer: ChapterWriter) -> None:
    study = writer.study
    words = writer.words
    ranking = writer.record(study.observe_styles(measures.player_win_share))
    if len(study.styles.run.players) == 1:
        writer.remark("one_player")
        return
    duels = writer.look_up(study.observe_styles(measures.finishes_ahead))
    styles = Findings(each for each in ranking.findings if each.subject["player"] not in SKILL_LEVELS)
    styles = styles if len({each.subject["player"] for each in styles}) > 1 else ranking.findings
    extremes = writer.tell_spread("styles", replace(ranking, findings=styles), even=1 / writer.largest)
    best = extremes.get("highest")
    if best:
        beaten = [each for each in duels.ranked(writer.largest, rival=best.subject["player"]) if each.low > 0.5]
        names = words.listed(
            words("common.quoted", name=words.name("player", each.subject["player"])) for each in beaten
        )
        writer.rest_on(beaten)
        writer.tell("beaten_by" if beaten else "unbeaten", names=names, best=best, count=len(beaten))
    writer.remark("styles_describe")
    overall = ranking.extremes(writer.largest)
    title = "styles_differ" if overall else "styles_alike"
    if best and overall and overall["highest"] not in styles:
        title = "skill_beats_styles"
    elif overall and len(ranked := ranking.ranked(writer.largest)) > 2:
        title = title if ranked[0].clearly_above(ranked[len(ranked) // 2], len(ranked)) else "styles_trail"
    writer.draw(ranking.name, pictures.dots(ranking, words, pictures.even_share), title, best=best, **overall)


def _restaurants(writer: ChapterWriter) -> None:
    answers = writer.record_all(map(writer.study.observe_styles, _OF_RESTAURANTS))
    who = writer.words.who(writer.study.styles_play)
    writer.print_table(tables.grid(writer.words, "first_restaurants", answers, who=who))
