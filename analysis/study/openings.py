"""What to open first.

Wins by first restaurant mostly show who was dealt a good hand, so one player is committed to each. A commitment
is set beside free choice on the same deals, and the deals are grouped by what the hand lacked for it.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import by_name, changes_against, outcomes_of
from analysis.experiments.study import Study, remembered
from sims.rules.playable import beyond_a_hand
from sims.runs.plan import Intervention, focal_seat

FEWEST_LACKING, MOST_LACKING = 1, 4  # hands that lack fewer, or more, are grouped with these
_LOOKS = {"quick": 2, "full": 12}


def _arms(design: Design) -> Iterator[Arm]:
    for name, card in design.ruleset.restaurants.items():
        if not card.copies or name in beyond_a_hand(design.ruleset):
            continue
        plan = replace(design.strong, intervention=Intervention(first_restaurant=name))
        yield Arm.at_table(name, plan, max(design.counts), design.games_in_looks(_LOOKS[design.depth]))


OPENINGS = Experiment("openings", _arms)


@remembered
def opening_gains(study: Study) -> list[Figures]:
    """The lead that each commitment brings: over all hands, and by the cards that the starting hand lacks."""
    from analysis.advice.progress import cards_lacking  # these load Numba, and most chapters do without that
    from sims.engine.position import Position, Setup
    from sims.engine.state import Deal
    from sims.native.structs import Array
    from sims.runs.deals import deals_for

    arms = outcomes_of(OPENINGS, study, by_name)
    if not arms:
        return []
    run = study.reference.run
    baseline = study.reference.focal_outcomes
    _, count = next(iter(arms))
    setup = Setup.of(run.ruleset, count)
    deals = next(iter(arms.values())).index
    dealt = Array[Deal](Deal, deals_for(run.seed, Intervention(), setup, deals.to_numpy()))
    starts = [Position.dealt(setup, deal) for deal in dealt]
    by_hand = []
    for key, outcomes in arms.items():
        lacks = [cards_lacking(start, focal_seat(deal, count), key[0]) for start, deal in zip(starts, deals)]
        for lacking, hands in outcomes.groupby(np.clip(lacks, FEWEST_LACKING, MOST_LACKING)):
            gains = changes_against(baseline, {key: hands}, "lead", "restaurant")
            by_hand.append(gains.assign(lacking=lacking))

    overall = changes_against(baseline, arms, "lead", "restaurant")
    by_lacking = pd.concat(by_hand, ignore_index=True)
    return [
        Figures("opening_gain", "gain", ("restaurant",), overall, "experiment", play="strong"),
        Figures("opening_gain_by_hand", "gain", ("restaurant", "lacking"), by_lacking, "experiment", play="strong"),
    ]
