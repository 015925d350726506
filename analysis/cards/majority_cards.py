"""The verdict on each majority card: does it decide too much or nothing, favour a seat, or hold no contest?

The card is turned up at random, so strong play is already an experiment on it. It is turned up by force only where
strong play gives it too few games.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.study import Study, remembered
from analysis.measures.majorities import card_decides, card_lead, card_seat_win_share, majority_no_contest
from analysis.measures.measure import Measure
from analysis.measures.seats import seat_win_share
from analysis.stats.intervals import with_interval
from sims.runs.plan import Intervention

_MEASURES = (card_decides, card_lead, card_seat_win_share, majority_no_contest, seat_win_share)
_CARD = "majority_card"
_MEDIAN_ERROR = 1.25  # the error of a median, against that of a mean


def _arms(design: Design) -> Iterator[Arm]:
    """Yields arms that force each tested majority card, if the design has a focus and too few games for each card."""
    cards = design.ruleset.majority_cards
    games = design.games_in_looks(3)
    has_too_few_games = design.focus is not None and design.per_table / len(cards) < games
    if not has_too_few_games:
        return
    for card in cards:
        if design.tests("majority", card):
            plan = replace(design.strong, intervention=Intervention(majority_card=card))
            for count in design.counts:
                yield Arm.at_table(card, plan, count, games)


TURNED_UP = Experiment("turned_up", _arms, results_only=False)


@remembered
def majority_card_verdicts(study: Study) -> list[Figures]:
    if not study.has_strong_play:
        return []
    for run in (study.reference, *TURNED_UP.arms(study).values()):
        run.read(_MEASURES)

    def figures(name: str, unit: str, keys: tuple[str, ...], table: pd.DataFrame) -> Figures:
        games = len(study.reference.run)
        return Figures(name, unit, keys, table, "experiment", games, kind="majority", play="strong")

    return [
        figures("card_edge", "gain", (_CARD,), _edges(study)),
        figures("card_decides", "share", (_CARD,), _deciding(study)),
        figures("card_no_contest", "share", ("majority", _CARD), _contests(study)),
        figures("card_favours_seat", "edge", ("seat", _CARD), _favoured_seats(study)),
    ]


def _with_forced(study: Study, table: pd.DataFrame, measure: Measure) -> pd.DataFrame:
    """Replaces a card's rows in a table of strong play with its forced games, where those are more."""
    arms = TURNED_UP.arms(study).values()
    forced = [arm.mean(measure).assign(**{_CARD: arm.run.intervention.majority_card}) for arm in arms]
    both = pd.concat([table, *forced], ignore_index=True)
    keys = list(dict.fromkeys(["players", _CARD, *measure.keys]))
    with_most_games = both.groupby(keys, sort=False)["games"].idxmax()
    return both.loc[with_most_games].sort_values("players", kind="stable", ignore_index=True)


def _edges(study: Study) -> pd.DataFrame:
    """Measures the points that each card gives the winner beyond the average rival, less the middle card's."""
    table = _with_forced(study, study.reference.mean(card_lead), card_lead)
    at_table = table.groupby("players")
    cards = at_table["error"].transform("size")
    middle_error = _MEDIAN_ERROR * at_table["error"].transform("median") / np.sqrt(cards)
    edges = table["estimate"] - at_table["estimate"].transform("median")
    return with_interval(table.assign(estimate=edges, error=np.hypot(table["error"], middle_error)), "gain")


def _deciding(study: Study) -> pd.DataFrame:
    """Judges how often each card decides the game.

    Where all decide too much or too little, the fault is in the points, so only a card that stands out is a problem.
    """
    table = _with_forced(study, study.reference.mean(card_decides), card_decides)
    least, most = study.tolerances.majorities
    middle = table.groupby("players")["estimate"].transform("median")
    floor = np.minimum(least, middle / 2)
    ceiling = np.maximum(most, 1.25 * middle)
    return with_verdicts(table, "share", Band(floor, ceiling, 0.05))


def _contests(study: Study) -> pd.DataFrame:
    """Judges how often each majority on each card holds no contest.

    A majority is the same contest on whichever card it stands, so all its games count.
    """
    on_cards = []
    for card, majorities in study.ruleset.majority_cards.items():
        on_cards += [(card, majority) for majority in majorities]
    table = pd.DataFrame(on_cards, columns=[_CARD, "majority"]).drop_duplicates()
    table = _with_forced(study, table.merge(study.reference.mean(majority_no_contest)), majority_no_contest)
    return with_verdicts(table, "share", Band(-np.inf, study.tolerances.tied, 0.2))


def _favoured_seats(study: Study) -> pd.DataFrame:
    """Judges the seat that gains most by each card.

    The ceiling is the gain that gives the tolerated root mean square.
    """
    table = _with_forced(study, study.reference.mean(card_seat_win_share), card_seat_win_share)
    usual = study.reference.mean(seat_win_share)[["players", "seat", "estimate"]]
    table = table.merge(usual, on=["players", "seat"], suffixes=("", "_usual"))
    table["estimate"] -= table.pop("estimate_usual")  # the two share their deals, so this adds no error
    table = with_interval(table.loc[table.groupby(["players", _CARD])["estimate"].idxmax()], "edge")
    most = study.tolerances.majority_card
    band = Band(-np.inf, most * np.sqrt(table["players"] - 1), most, 0.0)
    return with_verdicts(table, "edge", band, looks=2)  # one of several seats was picked, and only gains count
