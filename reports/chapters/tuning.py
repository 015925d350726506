"""How much stronger a tuned style is."""

from analysis.checks.estimates import Figures
from analysis.experiments.comparison import CANDIDATE, Comparison
from analysis.learning.tuning import Tuning
from analysis.measures.strategies import player_win_share
from reports.writing.writer import ChapterWriter


def write(writer: ChapterWriter, tuning: Tuning, gain: Comparison) -> None:
    writer.ask("tuning_gain")
    changes = gain.changes([player_win_share])[player_win_share]
    shares = gain.after.mean(player_win_share)
    for name, unit, table in (("tuning_gain", "edge", changes), ("tuned_win_share", "share", shares)):
        figures = Figures(name, unit, (), table[table["player"] == CANDIDATE], "experiment")
        writer.show(writer.record(figures).findings)
    opponents = writer.words.listed(player.name for player in tuning.opponents)
    writer.tell("tuning", games=tuning.games, generations=tuning.generations, opponents=opponents)
