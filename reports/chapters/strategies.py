"""How many ways to win are there, where do winners get their lead, and how do the styles fare?"""

from dataclasses import replace

from analysis.experiments.routes import ways_to_win
from analysis.measures import strategies as measures
from analysis.measures.logs import SKILL_LEVELS
from reports.chapters import pictures, tables
from reports.chapters.problems import tell_problems
from reports.chapters.writer import ChapterWriter
from reports.charts import plots
from reports.findings import Findings

MEASURES = measures.MEASURES
STRONG_MEASURES = (measures.winners_lead_by_source,)


def write(writer: ChapterWriter) -> None:
    writer.ask("routes")
    _routes(writer)
    writer.ask("winners_points")
    _sources(writer)
    writer.ask("dominant")
    _styles(writer)
    writer.ask("which_restaurants", aside=True)
    _restaurants(writer)


def _routes(writer: ChapterWriter) -> None:
    if not (answers := writer.add_all(ways_to_win(writer.evidence))):
        writer.remark("needs_study")
        return
    (shares, viable), tolerances, words = answers, writer.evidence.tolerances, writer.words
    if tell_problems(writer, viable.findings):
        closed = [each for each in shares.at(viable.findings.problems[0].players) if each.row["viable"] == "no"]
        writer.diagnosis("strategy").cause += [writer.tell("routes_closed", found=closed)] if closed else []
    else:
        writer.tell_verdicts("routes", viable.findings, tried=len(shares.at(writer.most)))
    writer.tell_spread("route", shares, even=1 / writer.most)
    writer.remark("routes", viable=tolerances.viable, routes=tolerances.routes)
    writer.remark("routes_tuned" if shares.table["tuned"].all() else "routes_untuned")
    shown = [
        replace(panel, band=(tolerances.viable / count, None))
        for panel, count in zip(pictures.by_table(shares, words, pictures.even_share), shares.counts)
    ]
    verdicts = {each.verdict for each in viable.findings}
    title = "few_routes" if "problem" in verdicts else "enough_routes" if verdicts == {"fine"} else "routes"
    writer.draw(shares.name, pictures.dots_in(shown, shares.keys, words), title)


def _sources(writer: ChapterWriter) -> None:
    leads = writer.answer(measures.winners_lead_by_source)
    ranked = leads.ranked(writer.most)
    stands_out = len(ranked) > 1 and ranked[0].clearly_above(ranked[1])
    if len(ranked) > 1:
        writer.tell("lead_source" if stands_out else "lead_sources", first=ranked[0], second=ranked[1])
    drawing, names = pictures.dots(leads, writer.words, pictures.zero), {"first": ranked[0]} if stands_out else {}
    writer.draw(leads.name, drawing, "lead_source" if stands_out else "lead_sources", n=writer.most, **names)
    table = writer.of_main_run(measures.points_by_source).table.query("players == @writer.most")
    if len(table):
        writer.offer(
            "points_by_source", plots.stacked(table, writer.words, "player", "source", "points"), n=writer.most
        )


def _styles(writer: ChapterWriter) -> None:
    run, words, ranking = writer.evidence.run, writer.words, writer.of_main_run(measures.player_win_share)
    if len(run.players) == 1:
        writer.remark("one_player")
        return
    if measures.mixes_skill(run):
        writer.of_main_run(measures.style_win_share)
    duels = writer.of_main_run(measures.finishes_ahead)
    styles = Findings(each for each in ranking.findings if each.subject["player"] not in SKILL_LEVELS)
    styles = styles if len({each.subject["player"] for each in styles}) > 1 else ranking.findings
    extremes = writer.tell_spread("styles", replace(ranking, findings=styles), even=1 / writer.most)
    if best := extremes.get("highest"):
        beaten = [each for each in duels.ranked(writer.most, rival=best.subject["player"]) if each.low > 0.5]
        names = words.listed(
            words("common.quoted", name=words.name("player", each.subject["player"])) for each in beaten
        )
        writer.rest_on(beaten)
        writer.tell("beaten_by" if beaten else "unbeaten", names=names, best=best, count=len(beaten))
    writer.remark("styles_describe")
    overall = ranking.extremes(writer.most)
    title = "styles_differ" if overall else "styles_alike"
    if best and overall and overall["highest"] not in styles:
        title = "skill_beats_styles"
    elif overall and len(ranked := ranking.ranked(writer.most)) > 2:
        title = title if ranked[0].clearly_above(ranked[len(ranked) // 2], len(ranked)) else "styles_trail"
    writer.draw(ranking.name, pictures.dots(ranking, words, pictures.even_share), title, best=best, **overall)
    if len(table := duels.table.query("players == @writer.most")):
        writer.offer(duels.name, plots.matrix(table, words, ("player", "rival"), "share", centre=0.5), n=writer.most)


def _restaurants(writer: ChapterWriter) -> None:
    firsts, decides = map(writer.of_main_run, (measures.first_restaurant_win_share, measures.restaurant_decides))
    writer.of_main_run(measures.restaurant_pair_win_share)
    writer.offer(firsts.name, pictures.dots(firsts, writer.words, pictures.even_share))
    who = writer.words.who(writer.evidence.play)
    writer.sheet(tables.grid(writer.words, "first_restaurants", [firsts, decides], who=who))
