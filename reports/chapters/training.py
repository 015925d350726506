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
    findings = writer.record(own_shares, start=start).findings
    writer.show(findings)
    by_outcome = {
        "stronger": [share for share in findings if share.has_enough_deals and share.low > 1 / share.players],
        "weaker": [share for share in findings if share.has_enough_deals and share.high < 1 / share.players],
        "level": [
            share for share in findings if not share.has_enough_deals or share.low <= 1 / share.players <= share.high
        ],
    }
    for outcome, matching in by_outcome.items():
        if matching:
            writer.tell(f"trained_{outcome}", found=matching)

    writer.ask("learning_curve")
    curve = writer.record(Figures("learning_curve", "share", ("trained",), training.curve, "experiment"), start=start)
    writer.tell("training", games=plan.all_rounds * plan.round_games, start=start)
    writer.draw(curve.name, pictures.curves(curve, words, "trained", pictures.even_share), "learning_curve")

    points = {(point.subject["trained"], point.players): point for point in curve.findings}
    rows = []
    for games in dict.fromkeys(games for games, _ in points):
        row = [words.number(games, "whole")]
        for count in plan.counts:
            point = points[games, count]
            row.append(f"{words.figure(point)} ({point.span})")
        rows.append(row)
    header = [words("axis.trained"), *(words.name("players", count) for count in plan.counts)]
    writer.print_table(PrintedTable(words("shows.learning_curve"), header, rows, 0, in_place=True))
