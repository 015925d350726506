"""Objectives' prices in a study that Banquete 1.1.0 stored, which played each card at two prices and drew a line."""

import pandas as pd

from analysis.cards.forced_objectives import forced_outcomes
from analysis.checks.estimates import Figures
from analysis.experiments.experiment import Experiment
from analysis.experiments.outcomes import at_table, outcomes_of
from analysis.experiments.study import Study
from analysis.stats.contrasts import from_the_middle, root_of_line
from sims.runs.run import Run

_PRICES = Experiment("prices")
_MIDDLES = Experiment("price_middles")


def stored_prices(study: Study) -> list[Figures]:
    """Gives each objective's fair price, if it lies between the two that were played or within a point of them."""
    played = outcomes_of(_PRICES, study, _card_and_price)
    rows = []
    for name, count in dict.fromkeys((name, count) for (name, _), count in played):
        arms = {price: table for (card, price), table in at_table(played, count).items() if card == name}
        others = _other_cards(study, name, count)
        pair = sorted(arms)

        leads = pd.DataFrame({key: table["lead"] for key, table in [*others.items(), *arms.items()]})
        leads = leads.assign(**{"": study.reference.focal_outcomes["lead"]})  # strong play itself
        edges, covariance = from_the_middle(leads, list(others))

        games = min(map(len, arms.values()))
        root, low, high = root_of_line(pair, edges.loc[pair].to_numpy(), covariance.loc[pair, pair].to_numpy(), games)
        if pair[0] - 1 <= root <= pair[1] + 1:
            rows.append((count, name, max(root, 0), max(low, 0), high, 2 * games))
    if not rows:
        return []
    table = pd.DataFrame(rows, columns=["players", "objective", "estimate", "low", "high", "games"])
    return [Figures("objective_fair_price", "points", ("objective",), table, "experiment", play="strong")]


def _card_and_price(name: str, run: Run) -> tuple[str, int]:
    card = str(run.intervention.objective)
    return card, run.ruleset.objectives[card].points


def _other_cards(study: Study, name: str, count: int) -> dict[str, pd.DataFrame]:
    """Returns the outcomes of the objectives that this one is priced against, by card.

    For a gift, they are the middle cards, which were played again with it repriced.
    """
    middles = outcomes_of(_MIDDLES, study, lambda arm, run: (arm, str(run.intervention.objective)))
    replayed = {}
    for (arm, other), table in at_table(middles, count).items():
        if arm == f"{name}/{other}/{count}p":
            replayed[other] = table
    if replayed:
        return replayed
    forced = at_table(forced_outcomes(study), count)
    return {card: table for card, table in forced.items() if card != name}
