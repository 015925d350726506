"""How a trained player learned, and how much stronger it is."""

from analysis.experiments.comparison import CANDIDATE
from analysis.experiments.training.folder import Training
from analysis.measures.strategies import player_win_share
from reports.chapter import PrintedTable
from reports.chapters import pictures
from reports.chapters.writer import ChapterWriter


def write(writer: ChapterWriter, training: Training) -> None:
    words, course = writer.words, training.course
    start = words("common.quoted", name=words.name("player", course.start.name))
    writer.ask("training_gain")
    shares = writer.evidence.table(player_win_share)
    shares = shares[shares["player"] == CANDIDATE].assign(verdict="info", start=start)
    found = writer.add("trained_win_share", "share", (), shares, "experiment").findings
    writer.show(found)
    for outcome, own in (
        ("stronger", [each for each in found if each.is_solid and each.low > 1 / each.players]),
        ("weaker", [each for each in found if each.is_solid and each.high < 1 / each.players]),
        ("level", [each for each in found if not each.is_solid or each.low <= 1 / each.players <= each.high]),
    ):
        if own:
            writer.tell(f"trained_{outcome}", found=own)

    writer.ask("learning_curve")
    curve = writer.add("learning_curve", "share", ("trained",), training.curve.assign(start=start), "experiment")
    writer.tell("training", games=course.all_rounds * course.round_games, start=start)
    writer.draw(curve.name, pictures.by_round(curve, words, "trained", pictures.even_share), "learning_curve")
    points = {(each.subject["trained"], each.players): each for each in curve.findings}
    rows = [
        [
            words.number(games, "whole"),
            *(f"{words.figure(points[games, n])} ({points[games, n].span})" for n in course.counts),
        ]
        for games in dict.fromkeys(games for games, _ in points)
    ]
    header = [words("axis.trained"), *(words.name("players", count) for count in course.counts)]
    writer.sheet(PrintedTable(words("shows.learning_curve"), header, rows, 0, in_place=True))
