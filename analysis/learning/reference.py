"""Choosing a study's reference player, and adapting it to a variant."""

from dataclasses import replace

from analysis.experiments.comparison import CANDIDATE
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.learning.tuning_folder import retuned
from analysis.measures.strategies import player_win_share
from sims.runs.plan import Plan, derived_seed

_CONTEST_GAMES = 600  # at each table. It is fixed, so that a study keeps its reference when it is given more games.
_TRAINING_SHARE = 1 / 2  # of the design's games, for each player count


def contested(design: Design, store: RunStore) -> Design:
    """The challenger becomes the reference if it is clearly the stronger at every table of this ruleset."""
    if not (challenger := design.challenger):
        return design
    lineups = [[challenger, *[design.reference] * (count - 1)] for count in design.counts]
    plan = replace(Plan.of_lineups(design.ruleset, lineups, derived_seed(design.seed, 8)), results_only=True)
    contest = store.play_one("contest", plan, _CONTEST_GAMES * len(lineups), "Choosing the strong player")
    shares = contest.mean(player_win_share)
    own = shares[shares["player"] == challenger.name]
    is_stronger = (own["low"] > 1 / own["players"]).all()
    return replace(design, reference=challenger if is_stronger else design.reference, challenger=None)


def adapted(design: Design, store: RunStore) -> Design:
    """A trained player is trained further, and a style is tuned. It stays as it was unless that beats it."""
    player = design.reference
    assert player.style
    if not player.style.learned:
        return replace(design, reference=replace(player, style=retuned(player, design, store)))
    from analysis.learning.training import TrainingPlan  # it loads Numba, and a report does without that
    from analysis.learning.training_folder import trained

    games = design.share(_TRAINING_SHARE) * len(design.counts)
    plan = TrainingPlan(player.style, design.ruleset, design.counts, games, design.seed)
    training = trained(plan, store.folder / "training", store.workers)
    shares = training.test(design.share(1 / 10), store.workers).mean(player_win_share)
    shares = shares[shares["player"] == CANDIDATE]
    is_better = (shares["estimate"] - 1 / shares["players"]).sum() > 0
    return replace(design, reference=replace(player, style=training.style)) if is_better else design
