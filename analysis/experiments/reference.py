"""Adapting a study's reference player to a variant."""

from dataclasses import replace
from pathlib import Path

from analysis.experiments.comparison import CANDIDATE
from analysis.experiments.experiment import Design
from analysis.experiments.tuning_folder import retuned
from analysis.measures.means import mean
from analysis.measures.strategies import player_win_share
from sims.runs.workers import Workers

_TRAINING_SHARE = 1 / 2  # of the design's games, for each player count


def adapted(design: Design, folder: Path, workers: Workers) -> Design:
    """A trained player is trained further, and a style is tuned. It stays as it was unless that beats it."""
    player = design.reference
    assert player.style
    if not player.style.learned:
        return replace(design, reference=replace(player, style=retuned(player, design, folder, workers)))
    from analysis.experiments.training.course import Course  # it loads Numba, and a report does without that
    from analysis.experiments.training.folder import trained

    games = design.share(_TRAINING_SHARE) * len(design.counts)
    training = trained(Course(player.style, design.ruleset, design.counts, games, design.seed), folder, workers)
    shares = mean(training.test(design.share(1 / 10), workers), player_win_share)
    shares = shares[shares["player"] == CANDIDATE]
    is_better = (shares["estimate"] - 1 / shares["players"]).sum() > 0
    return replace(design, reference=replace(player, style=training.style)) if is_better else design
