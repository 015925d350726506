"""How much stronger a tuned style is."""

from analysis.experiments.comparison import CANDIDATE, Comparison
from analysis.experiments.tuning import Tuning
from analysis.measures.strategies import player_win_share
from reports.chapters.shifts import with_wording
from reports.chapters.writer import ChapterWriter


def write(writer: ChapterWriter, tuning: Tuning, gain: Comparison) -> None:
    writer.ask("tuning_gain")
    table = gain.changes([player_win_share])[player_win_share]
    table = with_wording(player_win_share, table[table["player"] == CANDIDATE], writer.words, "tuning_gain")
    writer.show(writer.add("tuning_gain", "edge", (), table, "experiment").findings)
    shares = writer.evidence.table(player_win_share)
    share = shares[shares["player"] == CANDIDATE].assign(verdict="info")
    writer.show(writer.add("tuned_win_share", "share", (), share, "experiment").findings)
    opponents = writer.words.listed(player.name for player in tuning.opponents)
    writer.tell("tuning", games=tuning.games, generations=tuning.generations, opponents=opponents)
