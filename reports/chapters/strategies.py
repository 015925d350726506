"""How many ways to win are there, how do the styles fare, and where do winners get their points?"""

from analysis.experiments.routes import ways_to_win
from analysis.measures import strategies as measures
from analysis.measures.logs import SKILL_LEVELS
from reports.chapters.writer import Answer, ChapterWriter, even_share
from reports.charts import plots

MEASURES = measures.MEASURES


def write(writer: ChapterWriter) -> None:
    _routes(writer)
    _ranking(writer)
    _sources(writer)
    _restaurants(writer)


def _routes(writer: ChapterWriter) -> None:
    writer.ask("routes")
    if not (answers := writer.add_all(ways_to_win(writer.evidence))):
        writer.note("needs_study")
        return
    (shares, viable), tolerances = answers, writer.evidence.tolerances
    writer.show(viable.findings, shares.highest(writer.most), shares.lowest(writer.most))
    writer.note("routes", viable=tolerances.viable, routes=tolerances.routes)
    writer.note("routes_tuned" if shares.table["tuned"].all() else "routes_untuned")
    writer.dots(shares, viable.findings, "win_share", reference=even_share)


def _ranking(writer: ChapterWriter) -> None:
    writer.ask("dominant")
    ranking = writer.of_main_run(measures.player_win_share)
    if len(writer.evidence.run.players) == 1:
        writer.note("one_player")
        return
    styles: Answer = ranking
    if (
        measures.mixes_skill(writer.evidence.run)
        and (among_styles := writer.of_main_run(measures.style_win_share)).table["player"].nunique() > 1
    ):
        styles = among_styles
        writer.note("styles_apart")
    writer.show(styles.highest())
    writer.note("styles_describe")
    writer.dots(ranking, ranking.highest(), "win_share", reference=even_share)

    writer.ask("what_beats")
    duels = writer.of_main_run(measures.finishes_ahead)
    for best in styles.highest():
        against = list(duels.at(best.players, rival=best.subject["player"]))
        against = [each for each in against if each.subject["player"] not in SKILL_LEVELS] or against
        writer.show(sorted(against, key=lambda each: -each.estimate)[:1])
    for widest in duels.highest(writer.most):
        table, axes = duels.table.query("players == @writer.most"), ("", writer.words("axis.ahead"))
        chart = plots.matrix(widest.text, table, writer.words, ("player", "rival"), "share", centre=0.5, axes=axes)
        writer.chart("finishes_ahead", chart)


def _sources(writer: ChapterWriter) -> None:
    writer.ask("winners_points")
    leads, points = writer.of_main_run(measures.winners_lead_by_source), writer.of_main_run(measures.points_by_source)
    writer.show(leads.highest())
    for most in points.highest(writer.most):
        table, axis = points.table.query("players == @writer.most"), writer.words("axis.points")
        writer.chart(
            "points_by_source", plots.stacked(most.text, table, writer.words, "player", "source", "points", axis)
        )


def _restaurants(writer: ChapterWriter) -> None:
    writer.ask("which_restaurants")
    firsts, pairs = (
        writer.of_main_run(measures.first_restaurant_win_share),
        writer.of_main_run(measures.restaurant_pair_win_share),
    )
    writer.show(firsts.highest(), pairs.highest(writer.most))
    writer.note("observed")
    writer.dots(firsts, firsts.highest(), "win_share", reference=even_share)
    writer.show(writer.of_main_run(measures.restaurant_decides).highest(writer.most))
