"""The verdict on each card that a comparison adds or changes, and the numbers at which it would be fair."""

from dataclasses import dataclass, replace
from pathlib import Path

from analysis.checks.estimates import Estimate, by_problem
from analysis.checks.tolerances import Tolerances
from analysis.experiments.experiment import Design
from analysis.experiments.judging import verdicts
from analysis.experiments.mending import mend
from analysis.experiments.prices import fair_prices, nearest_price
from analysis.experiments.study import examine
from analysis.experiments.trials import Changes, Trials
from sims.rules.schema import Ruleset
from sims.runs.plan import derived_seed
from sims.runs.workers import Workers

_TABLES = {"restaurant": "restaurants", "row": "rows", "pigeon": "pigeons", "objective": "objectives"}
_MOST_NUMBERS = 2
_MOST_MENDED = 3


@dataclass(frozen=True)
class ChangedCards:
    verdicts: list[Estimate]
    prices: list[Estimate]
    nearest: list[tuple[int, Estimate]]  # for a gift that has no fair price: the best one played, and its worth
    fair: list[tuple[Changes, Estimate]]  # numbers that mend a problem, and its figure with them on unseen deals


def changed_cards(before: Ruleset, after: Ruleset) -> frozenset[tuple[str, str]]:
    old, new = before.as_data(), after.as_data()
    return frozenset(
        (kind, name)
        for kind, table in _TABLES.items()
        for name, card in new[table].items()
        if card and card != old[table].get(name)
    )


def judge_changed_cards(
    before: Ruleset, design: Design, tolerances: Tolerances, folder: Path, workers: Workers
) -> ChangedCards | None:
    """`design` has the second ruleset."""
    if not (cards := changed_cards(before, design.ruleset)):
        return None
    priced = frozenset(name for kind, name in cards if kind == "objective")
    # An objective is judged against the middle one, so all of them are played.
    focus = cards | {("objective", name) for name in design.ruleset.objectives if priced}
    evidence = examine(
        replace(design, focus=focus, priced=priced), tolerances, folder / f"cards-{design.games}", workers
    )
    found = [each for each in verdicts(evidence) if (each.kind, each.about) in cards]
    trials = Trials(design, tolerances, folder / "trials", workers)
    unseen = Trials(replace(design, seed=derived_seed(design.seed, 2)), tolerances, folder / "trials", workers)
    prices = [each for figures in fair_prices(evidence) for each in figures.estimates()]
    nearest: list[tuple[int, Estimate]] = []
    fair = []
    for (kind, name), (problem, *_) in list(by_problem(found).items())[:_MOST_MENDED]:
        if kind == "objective" and any(each.subject["objective"] == name for each in prices):
            continue
        if kind == "objective" and problem.is_too_high:
            nearest += filter(None, [nearest_price(evidence, replace(problem, players=max(design.counts)))])
        elif (changes := mend(trials, {}, problem, evidence, _MOST_NUMBERS)) and (
            figure := unseen.play(changes, problem).worst
        ):
            fair.append((changes, figure))
    return ChangedCards(found, prices, nearest, fair)
