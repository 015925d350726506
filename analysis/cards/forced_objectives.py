"""What each objective is worth: a strong player must keep it from the start, on strong play's deals.

Where the whole deck is tested, the rivals must keep cards too, drawn by lot. So a game tests one for each seat.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.cards.middles import FEWEST_CARDS, MIDDLES
from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes, changes_against, outcomes_of
from analysis.experiments.stages import LOOKS
from analysis.experiments.study import Study, remembered
from analysis.measures.measured_run import BY_CHOICE, MeasuredRun
from analysis.stats.contrasts import Effects, effects_within, indicators
from analysis.stats.intervals import ratio_variance, with_interval
from sims.runs.plan import Intervention

_KEYS = ("objective",)


def _arms(design: Design) -> Iterator[Arm]:
    cards = [card for card in design.ruleset.objectives if design.tests("objective", card)]
    has_lots = len(cards) == len(design.ruleset.objectives)
    for card in cards:
        plan = replace(design.strong, intervention=Intervention(objective=card, lots=has_lots))
        for count in design.counts:
            games = design.games_in_looks(2 / count if has_lots else 1)
            yield Arm.at_table(card, plan, count, games, games)


OBJECTIVES = Experiment("objectives", _arms)


def forced_outcomes(study: Study) -> Outcomes[str]:
    return outcomes_of(OBJECTIVES, study, lambda _, run: str(run.intervention.objective))


def objective_worths(study: Study) -> list[Figures]:
    """Measures what keeping each objective gains over an ordinary deal, in points of lead and in wins."""
    runs = _runs_by_card(study, OBJECTIVES)
    if not runs:
        return []

    def worths(outcome: str) -> pd.DataFrame:
        if not any(run.run.intervention.lots for run in runs.values()):
            return changes_against(study.reference.focal_outcomes, forced_outcomes(study), outcome, "objective")
        tables = []
        for count in sorted({count for _, count in runs}):
            seats = _seats_at(count, runs, study)
            effects = _effects(seats, outcome)
            tables.append(_table_of(seats, *effects.less(effects.estimates[BY_CHOICE], [BY_CHOICE])))
        return with_interval(pd.concat(tables), "gain")

    return [
        Figures("objective_worth", "gain", _KEYS, worths("lead"), "experiment", play="strong"),
        Figures("objective_worth_in_wins", "edge", _KEYS, worths("win"), "experiment", play="strong"),
    ]


@remembered
def objective_verdicts(study: Study) -> list[Figures]:
    """Judges how often each objective is met, and its worth beside the middle card's.

    The middle card is found among those that were played to stand for it, or else among all the cards.
    """
    runs = _runs_by_card(study, OBJECTIVES)
    if not runs:
        return []
    middles = _runs_by_card(study, MIDDLES)
    shares = []
    edges = []
    for count in sorted({count for _, count in runs}):
        cards = [card for card, players in runs if players == count]
        standing = [card for card, players in middles if players == count]
        seats = _seats_at(count, middles | runs, study)
        tested = seats[seats["had_to_keep"].isin(cards)]
        shares.append(_shares_met(tested))
        table = _table_of(tested, *_effects(seats, "lead").from_the_middle(standing or cards))
        edges.append(table if standing or len(cards) >= FEWEST_CARDS else table[:0])

    met = with_interval(pd.concat(shares), "share")
    met = with_verdicts(met, "share", Band(study.tolerances.reach, np.inf, 0.05), looks=LOOKS)
    most = study.tolerances.objective
    edge = with_interval(pd.concat(edges), "gain")
    edge = with_verdicts(edge, "gain", Band(-most, most, most / 3, 0.0), looks=LOOKS)
    return [
        Figures("objective_met", "share", _KEYS, met, "experiment", kind="objective", play="strong"),
        Figures("objective_edge", "gain", _KEYS, edge, "experiment", kind="objective", play="strong"),
    ]


def _runs_by_card(study: Study, experiment: Experiment) -> dict[tuple[str, int], MeasuredRun]:
    """The runs that force an objective, by that card and each player count that they play."""
    runs: dict[tuple[str, int], MeasuredRun] = {}
    for arm in experiment.arms(study).values():
        card = arm.run.intervention.objective
        if card:
            runs |= {(card, count): arm for count in np.unique(arm.seat_outcomes["players"]).tolist()}
    return runs


def _seats_at(count: int, runs: dict[tuple[str, int], MeasuredRun], study: Study) -> pd.DataFrame:
    """The seats of these runs at one table size, game by game, and those of strong play on the same deals."""
    forced = pd.concat(run.seat_outcomes for (_, players), run in runs.items() if players == count)
    forced = forced[forced["players"] == count]
    plain = study.reference.seat_outcomes
    seats = pd.concat([forced, plain[plain.index.isin(forced.index)]])
    names = dict.fromkeys(card for card, players in runs if players == count)
    return seats.astype({"had_to_keep": pd.CategoricalDtype([*names, BY_CHOICE])})


def _effects(seats: pd.DataFrame, outcome: str) -> Effects:
    """A seat's outcome is the luck of its place in the deal, plus its card's effect, less the mean of its rivals'."""
    count = seats["players"].iloc[0]
    cards = seats["had_to_keep"].cat
    own = indicators(cards.codes.to_numpy(), len(cards.categories))
    games = indicators(np.arange(len(seats)) // count)
    rivals = games @ (games.T @ own) - own
    deals = seats.index.to_numpy()
    places = deals * count + seats["seat"].to_numpy()
    return effects_within(own - rivals / (count - 1), seats[outcome].to_numpy(float), places, deals, cards.categories)


def _counted(seats: pd.DataFrame) -> pd.DataFrame:
    """A row for each card that these seats had to keep, with the deals and games in which they did."""
    forced = seats[seats["had_to_keep"] != BY_CHOICE].rename_axis("deal").reset_index()
    by_card = forced.groupby("had_to_keep", observed=True)
    table = by_card.agg(players=("players", "first"), deals=("deal", "nunique"), games=("deal", "size"))
    return table.set_axis(table.index.astype(str)).assign(objective=lambda table: table.index)


def _table_of(seats: pd.DataFrame, estimates: pd.Series, covariance: pd.DataFrame) -> pd.DataFrame:
    errors = pd.Series(np.sqrt(np.diag(covariance)), estimates.index)
    return _counted(seats).assign(estimate=estimates, error=errors)


def _shares_met(seats: pd.DataFrame) -> pd.DataFrame:
    by_deal = seats.groupby(["had_to_keep", seats.index], observed=True)["met"].agg(y="sum", n="size")
    met = by_deal["y"]
    kept = by_deal["n"]
    sums = by_deal.assign(yy=met * met, yn=met * kept, nn=kept * kept, deals=1).groupby(level=0, observed=True).sum()
    errors = np.sqrt(ratio_variance(**sums))
    return _counted(seats).assign(estimate=(sums["y"] / sums["n"]).to_numpy(), error=errors.to_numpy())
