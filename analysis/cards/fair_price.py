"""An objective's fair price: the points at which it is worth what the middle card is, found by playing at them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.cards.forced_objectives import (
    forced,
    forced_outcomes,
    judged_edges,
    leads_from_the_middle,
    objective_verdicts,
)
from analysis.checks.estimates import Estimate, Figures, by_problem
from analysis.experiments.experiment import Arm, Experiment, Lab
from analysis.experiments.outcomes import Outcomes, at_table, outcomes_of
from analysis.experiments.study import Study
from analysis.stats.contrasts import first_crossing, root_of_line
from analysis.stats.intervals import with_interval
from sims.rules.limits import MAX_POINTS
from sims.rules.loading import changed
from sims.runs.run import Run

_PRICED = {"quick": 2, "full": 6}  # the cards furthest off at the largest table; clear problems come on top
_MOST_PROBLEMS = 4
_RAISES, _CUTS = (3, 7, 14, 24), (0.6, 0.3, 0)
_HOPELESS = 0.25  # a card that is met less often only loses by more points
Card = tuple[str, int]  # its name, and the player count


def _find_prices(lab: Lab) -> None:
    """Clear problems are priced, and the cards furthest off at the largest table; where one has no price, the next."""
    design, edges = lab.design, _furthest_off(lab)
    largest = [each for each in edges if each.players == max(design.counts)]
    if design.priced:
        _price(lab, [each for each in largest if each.about in design.priced])
        return
    problems = [found[0] for found in by_problem(edges).values()][:_MOST_PROBLEMS]
    wanted = _PRICED[design.depth] if design.priced is None else 0
    tried = {each.id: each for each in (*problems, *largest[:wanted])}
    _price(lab, list(tried.values()))
    for each in [each for each in largest if each.id not in tried][:wanted]:
        if _roots(lab.study)["played"].sum() < wanted:
            _price(lab, [each])


def _price(lab: Lab, edges: list[Estimate]) -> None:
    """A rough ladder of prices shows where the worth meets the middle card's. Many games either side then place it."""
    design, cards = lab.design, {(each.about, each.players): each.estimate for each in edges}
    printed = {name: card.points for name, card in design.ruleset.objectives.items()}
    ladders = {}
    for card, edge in cards.items():
        points = printed[card[0]]
        steps = (
            [round(points * cut) for cut in _CUTS] if edge > 0 else [min(points + more, MAX_POINTS) for more in _RAISES]
        )
        ladders[card] = [each for each in dict.fromkeys(steps) if each != points]
    arms = [_arm(lab, card, each, str(each), design.looks(2)) for card, ladder in ladders.items() for each in ladder]
    if not arms:
        return
    lab.play("Prices, roughly", {LADDERS: arms})
    guesses, played = {}, outcomes_of(LADDERS, lab.study, _card_and_price)
    for card, ladder in ladders.items():
        worths, _ = _edges(lab.study, played, card)
        guess = first_crossing([printed[card[0]], *ladder], [cards[card], *worths.loc[ladder]], 0)
        guesses[card] = 0 if np.isnan(guess) and cards[card] > 0 else guess
    gifts = [card for card in cards if cards[card] > lab.study.tolerances.objective]
    lab.play("Middle cards", {MIDDLES: [arm for card in gifts for arm in _middle_arms(lab, card, guesses[card])]})
    for _ in range(2):  # once more, if the price turns out to lie elsewhere
        brackets = {card: _bracket(guess) for card, guess in guesses.items() if np.isfinite(guess)}
        sides = [(card, *side) for card, pair in brackets.items() for side in zip(pair, ("below", "above"))]
        arms = [_arm(lab, *each, design.looks(8)) for each in sides]
        _move_to_ladders(lab.study, arms)
        lab.play("Prices", {PRICES: arms})
        roots = _roots(lab.study)
        guesses = {
            (row.objective, row.players): row.estimate
            for row in roots[~roots["played"]].itertuples()
            if (row.objective, row.players) in cards
        }


def _move_to_ladders(study: Study, replacements: list[Arm]) -> None:
    """A pair of prices that missed gives way to another, but its games are still told."""
    for arm in replacements:
        if missed := study.runs.get(PRICES.name, {}).get(arm.name):
            study.runs[LADDERS.name][f"missed/{arm.name}"] = missed


LADDERS, MIDDLES = Experiment("price_ladders"), Experiment("price_middles")
PRICES = Experiment("prices", follow_up=_find_prices)


def fair_prices(study: Study) -> list[Figures]:
    """Only prices that lie between two that were played, or within a point of them."""
    roots = _roots(study)
    table = roots[roots["played"]].drop(columns="played")
    table[["estimate", "low"]] = table[["estimate", "low"]].clip(lower=0)
    if table.empty:
        return []
    return [Figures("objective_fair_price", "points", ("objective",), table, "experiment", play="strong")]


def worths_at_prices(study: Study) -> list[Figures]:
    """For every price that was played, the card's worth there next to the middle card."""
    rows = []
    played = outcomes_of(LADDERS, study, _card_and_price) | outcomes_of(PRICES, study, _card_and_price)
    for name, count in dict.fromkeys((name, count) for (name, _), count in played):
        edges, covariance = _edges(study, played, (name, count))
        for price in sorted(price for (card, price), players in played if (card, players) == (name, count)):
            games, error = len(played[(name, price), count]), np.sqrt(covariance.loc[price, price])
            rows.append((count, name, price, edges.loc[price], error, games, games))
    if not rows:
        return []
    table = pd.DataFrame(rows, columns=["players", "objective", "price", "estimate", "error", "deals", "games"])
    keys = ("objective", "price")
    return [Figures("objective_edge_at_price", "gain", keys, with_interval(table, "gain"), "experiment", play="strong")]


def nearest_price(study: Study, gift: Estimate) -> tuple[int, Estimate] | None:
    """Of the two prices that were played at length, the one that brings a card nearest to the middle one, and how near.

    An easy card may stay a little above it at any price, since at 0 points it costs not even the action of a claim.
    """
    played, name, count = outcomes_of(PRICES, study, _card_and_price), gift.about, gift.players
    if not (pair := [price for (of, price), players in played if (of, players) == (name, count)]):
        return None
    edges, covariance = _edges(study, played, (name, count))
    price = min(pair, key=lambda each: abs(edges.loc[each]))
    games, error = len(played[(name, price), count]), np.sqrt(covariance.loc[price, price])
    row = {"players": count, "objective": name, "estimate": edges.loc[price], "error": error}
    table = judged_edges(with_interval(pd.DataFrame([row | {"deals": games, "games": games}]), "gain"), study)
    figures = Figures("objective_edge", "gain", ("objective",), table, "experiment", kind="objective", play="strong")
    return price, figures.estimates()[0]


def _furthest_off(lab: Lab) -> list[Estimate]:
    """Without the cards that no price would mend."""
    if not (verdicts := objective_verdicts(lab.study)):
        return []
    met, worths = verdicts
    is_hopeless = met.table["estimate"] < _HOPELESS
    hopeless = {(each.about, each.players) for each in met.where(is_hopeless).estimates()}
    edges = [each for each in worths.estimates() if each.estimate > 0 or (each.about, each.players) not in hopeless]
    return sorted(edges, key=lambda each: -abs(each.estimate))


def _bracket(price: float) -> tuple[int, int]:
    reach = max(round(price / 5), 2)
    below = min(max(round(price) - reach, 0), MAX_POINTS - 2 * reach)
    return below, below + 2 * reach


def _middle_arms(lab: Lab, card: Card, price: float) -> list[Arm]:
    """A gift in the deck makes any other card a worse start. So the middle ones are played again, with it repriced."""
    arms = at_table(forced_outcomes(lab.study), card[1])
    order = list(leads_from_the_middle(lab.study, arms, {})[0].drop(["", card[0]]).sort_values().index)
    middle = order[len(order) // 3 : len(order) - len(order) // 3]
    return [_arm(lab, card, round(price), other, lab.design.looks(2), other) for other in middle]


def _arm(lab: Lab, card: Card, points: int, name: str, games: int, dealt: str = "") -> Arm:
    ruleset = changed(lab.design.ruleset, {f"objectives.{card[0]}.points": points})
    plan = forced(replace(lab.design.strong, ruleset=ruleset), dealt or card[0])
    return Arm.at_table(f"{card[0]}/{name}", plan, card[1], games)


def _card_and_price(name: str, run: Run) -> tuple[str, int]:
    card = str(run.intervention.objective)
    return card, run.ruleset.objectives[card].points


def _edges(study: Study, played: Outcomes[tuple[str, int]], card: Card) -> tuple[pd.Series, pd.DataFrame]:
    """By price. The card's own first arm is left out, since the card was picked for how that arm fell."""
    name, count = card
    again = at_table(outcomes_of(MIDDLES, study, lambda arm, run: (arm, str(run.intervention.objective))), count)
    others = {other: table for (arm, other), table in again.items() if arm == f"{name}/{other}/{count}p"} or {
        other: table for other, table in at_table(forced_outcomes(study), count).items() if other != name
    }
    return leads_from_the_middle(
        study, others, {price: table for (of, price), table in at_table(played, count).items() if of == name}
    )


def _roots(study: Study) -> pd.DataFrame:
    played, rows = outcomes_of(PRICES, study, _card_and_price), []
    for name, count in dict.fromkeys((name, count) for (name, _), count in played):
        edges, covariance = _edges(study, played, (name, count))
        pair = sorted(price for (of, price), players in played if (of, players) == (name, count))
        games = min(len(played[(name, price), count]) for price in pair)
        root = root_of_line(pair, edges.loc[pair].to_numpy(), covariance.loc[pair, pair].to_numpy(), games)
        rows.append((count, name, *root, 2 * games, pair[0] - 1 <= root[0] <= pair[1] + 1))
    columns = ["players", "objective", "estimate", "low", "high", "games", "played"]
    return pd.DataFrame(rows, columns=columns).astype({"played": bool})
