"""How a trained player learned, and how much stronger it is."""

from analysis.checks.estimates import Figures
from analysis.experiments.comparison import CANDIDATE
from analysis.learning.training_folder import Training
from analysis.measures.strategies import player_win_share
from reports.chapter import PrintedTable
from reports.writing import pictures
from reports.writing.writer import ChapterWriter


def write(writer: ChapterWriter, training: Training) -> None:
    words = writer.words
    plan = training.plan
    start = words("common.quoted", name=words.name("player", plan.start.name))
    writer.ask("training_gain")
    shares = writer.study.main.mean(player_win_share)
    own_shares = Figures("trained_win_share", "share", (), shares[shares["player"] == CANDIDATE], "experiment")
    found = writer.record(own_shares, start=start).findings
    writer.show(found)
    for outcome, own in (
        ("stronger", [each for each in found if each.is_solid and each.low > 1 / each.players]),
        ("weaker", [each for each in found if each.is_solid and each.high < 1 / each.players]),
        ("level", [each for each in found if not each.is_solid or each.low <= 1 / each.players <= each.high]),
    ):
        if own:
            writer.tell(f"trained_{outcome}", found=own)

    writer.ask("learning_curve")
    curve = writer.record(Figures("learning_curve", "share", ("trained",), training.curve, "experiment"), start=start)
    writer.tell("training", games=plan.all_rounds * plan.round_games, start=start)
    writer.draw(curve.name, pictures.curves(curve, words, "trained", pictures.even_share), "learning_curve")
    points = {(each.subject["trained"], each.players): each for each in curve.findings}
    rows = [
        [
            words.number(games, "whole"),
            *(f"{words.figure(points[games, n])} ({points[games, n].span})" for n in plan.counts),
        ]
        for games in dict.fromkeys(games for games, _ in points)
    ]
    header = [words("axis.trained"), *(words.name("players", count) for count in plan.counts)]
    writer.print_table(PrintedTable(words("shows.learning_curve"), header, rows, 0, in_place=True))
