"""How much stronger a tuned player is."""

from pathlib import Path

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.comparison import CANDIDATE, Comparison
from analysis.learning.parameter_tuning import ParameterTuning
from analysis.learning.tuning import Tuning
from analysis.measures.strategies import player_win_share
from reports.writing.writer import ChapterWriter
from sims.players.player import Player


def write(writer: ChapterWriter, tuning: Tuning, better: Player, gain: Comparison, path: Path) -> None:
    writer.ask("tuning_gain")
    changes = gain.changes([player_win_share])[player_win_share]
    shares = gain.after.mean(player_win_share)
    for name, unit, table in (("tuning_gain", "edge", changes), ("tuned_win_share", "share", shares)):
        figures = Figures(name, unit, (), table[table["player"] == CANDIDATE], "experiment")
        writer.show(writer.record(figures).findings)
    opponents = writer.words.listed(player.name for player in tuning.opponents)
    writer.tell("tuning", games=tuning.games, count=tuning.generations, opponents=opponents)
    if isinstance(tuning, ParameterTuning):
        _tell_parameters(writer, tuning, better, path)


def _tell_parameters(writer: ChapterWriter, tuning: ParameterTuning, better: Player, path: Path) -> None:
    found = tuning.values_of(better)
    rows = [(name, start, found[name]) for name, start in tuning.numbers.items()]
    writer.keep_table("parameters", pd.DataFrame(rows, columns=["parameter", "before", "after"]))
    settings = ", ".join(f"{name}={value}" for name, value in found.items())  # as they are typed, in any language
    writer.tell("tuned_parameters", function=tuning.code.function_name(), settings=settings, file=path.name)
