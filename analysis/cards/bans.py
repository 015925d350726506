"""What a restaurant, a row or a pigeon is worth: one strong player is forbidden it, on strong play's deals."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.cards.cost_curve import deck_of
from analysis.cards.duels import restaurant_gaps
from analysis.cards.middles import edges_over_the_middle, of_kind
from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes, changes_against, outcomes_of
from analysis.experiments.stages import LOOKS
from analysis.experiments.study import Study, remembered
from analysis.measures import usage
from analysis.measures.strategies import mean_score
from analysis.stats.intervals import with_interval
from sims.runs.plan import Intervention

_TAKEN = {"restaurant": usage.restaurant_taken, "row": usage.row_taken, "pigeon": usage.pigeon_taken}
# Win share cannot show a card that everyone takes, since nobody has more than an even share to lose. Points can.
_JUDGED = (("restaurant", "strength"), ("restaurant", "reliance"), ("row", "reliance"), ("pigeon", "strength"))
_LEAST_SCORE = 1.5  # in standard deviations of a lead. Whole games score 4 or 5, and games of one round about 1
_RARE = 0.002  # copies for each player: the worth of a pigeon that is drawn less often cannot be measured


def _arms(design: Design) -> Iterator[Arm]:
    ruleset = design.ruleset
    cards = [("restaurant", name) for name, kind in ruleset.restaurants.items() if kind.copies]
    cards += [("row", name) for name in ruleset.rows]
    cards += [("pigeon", name) for name in ruleset.pigeon_deck]
    # Only a gross fault shows in the ban of a restaurant or a row, and few games find that.
    looks = {f"{kind}/{name}": 1 if kind == "pigeon" else 1 / 2 for kind, name in cards if design.tests(kind, name)}
    if design.depth == "full":
        looks["objectives"] = 4
        if ruleset.rules.build_for == "any":
            looks["building_for_others"] = 4
    for banned, times in looks.items():
        plan = replace(design.strong, intervention=Intervention(banned=banned))
        for count in design.counts:
            yield Arm.at_table(banned, plan, count, design.looks(times), design.looks(min(times, 1)))


BANS = Experiment("bans", _arms)


def ban_costs(study: Study) -> list[Figures]:
    """What doing without each costs, in points of lead and in wins."""
    arms = _outcomes(study)
    if not arms:
        return []
    baseline = study.reference.focal_outcomes
    return [
        Figures(
            name, unit, ("mechanic",), changes_against(baseline, arms, column, "mechanic"), "experiment", play="strong"
        )
        for name, unit, column in (("ban_cost", "gain", "lead"), ("ban_cost_in_wins", "edge", "win"))
    ]


@remembered
def card_strengths(study: Study) -> list[Figures]:
    """The loss from each ban, divided by how often a player otherwise takes the card. A dead card has none."""
    arms = _outcomes(study)
    tolerances = study.tolerances
    found = []
    for kind, aspect in _JUDGED:
        own = of_kind(arms, kind)
        if own:
            table = _loss_per_use(study, own, kind, aspect)
            unit, most = ("edge", tolerances.card) if aspect == "strength" else ("percent", tolerances.reliance)
            # The more players take a card, the less it can add to each one's wins, so its ceiling comes down too.
            needed = tolerances.must_have / (table["players"] * table["taken"]).to_numpy(float)
            ceiling = np.minimum(most, needed) if aspect == "strength" else most
            if kind == "restaurant":
                ceiling = np.where(_is_fair_and_unique(study, table), np.nan, ceiling)
            table = with_verdicts(table, unit, Band(-np.inf, ceiling, most / 6, room=ceiling / 3), looks=LOOKS)
            found.append(Figures(f"{kind}_{aspect}", unit, (kind,), table, "experiment", kind=kind, play="strong"))
    return found


def unjudged_reliance(study: Study, kind: str) -> dict[int, str]:
    """The table sizes at which a ban cannot show that players rely too much on a card, each with the cause."""
    strong = study.reference
    scores = strong.mean(mean_score).set_index("players")["estimate"]
    spreads = strong.focal_outcomes.groupby("players")["lead"].std()
    taken = strong.mean(_TAKEN[kind])
    in_use = taken[taken["estimate"] >= study.tolerances.dead].groupby("players").size()
    causes = {}
    for count in strong.counts:
        if scores[count] <= _LEAST_SCORE * spreads[count]:
            causes[count] = "no_score"  # a loss is measured as a share of the mean score
        elif kind == "row" and in_use.get(count, 0) < 2:
            causes[count] = "no_other_row"
    return causes


def _is_fair_and_unique(study: Study, table: pd.DataFrame) -> list[bool]:
    """A card with no substitute is missed at any price, so its ban passes no verdict unless its duel shows a fault."""
    gaps = (row for figures in restaurant_gaps(study) for row in figures.table.itertuples())
    exempt = {(row.restaurant, row.players) for row in gaps if not row.has_peer and row.estimate <= row.ceiling}
    is_alone = len(deck_of(study.ruleset)) == 1
    return [is_alone or key in exempt for key in zip(table["restaurant"], table["players"])]


@remembered
def pigeon_edges(study: Study) -> list[Figures]:
    """The loss from each ban, in points for each copy that a player draws; and the same beside the middle pigeon's."""
    arms = of_kind(_outcomes(study), "pigeon")
    if not arms:
        return []
    drawn = study.reference.mean(usage.pigeon_drawn).set_index(["pigeon", "players"])["estimate"].clip(lower=_RARE)
    arms = {key: arm for key, arm in arms.items() if drawn.get(key, 0) > _RARE}
    losses = changes_against(study.reference.focal_outcomes, arms, "lead", "pigeon")
    copies = np.array([drawn[key] for key in zip(losses["pigeon"], losses["players"])])
    worths = losses[["players", "pigeon", "deals", "games"]].assign(
        estimate=-losses["estimate"] / copies, error=losses["error"] / copies
    )
    edges = edges_over_the_middle(study, "pigeon", arms, lambda name, count, change: -change / drawn[name, count])
    most = study.tolerances.pigeon
    edges = with_verdicts(edges, "gain", Band(-np.inf, most, most / 2, 0.0), looks=LOOKS)
    return [
        Figures(name, "gain", ("pigeon",), table, "experiment", kind="pigeon", play="strong")
        for name, table in (("pigeon_per_copy", with_interval(worths, "gain")), ("pigeon_edge", edges))
    ]


def _loss_per_use(study: Study, arms: Outcomes[str], kind: str, aspect: str) -> pd.DataFrame:
    strong = study.reference
    taken = strong.mean(_TAKEN[kind]).astype({kind: str})[["players", kind, "estimate", "error"]]
    loss = changes_against(strong.focal_outcomes, arms, "win" if aspect == "strength" else "lead", kind)
    table = loss.merge(taken, on=["players", kind], suffixes=("", "_taken"))
    table = table[table["estimate_taken"] >= max(study.tolerances.dead, 1e-9)]
    if aspect == "reliance":
        table = table[~table["players"].isin(list(unjudged_reliance(study, kind)))]
    scale = table["estimate_taken"]
    if aspect == "reliance":
        scale = scale * table["players"].map(strong.mean(mean_score).set_index("players")["estimate"]).clip(lower=1)
    estimate = -table["estimate"] / scale
    error = np.hypot(table["error"] / scale, estimate * table["error_taken"] / table["estimate_taken"])
    table = table[["players", kind, "deals", "games"]].assign(
        estimate=estimate, error=error, taken=table["estimate_taken"]
    )
    table, most = with_interval(table, "gain"), 1 if aspect == "strength" else np.inf  # no chance moves by more than 1
    return table.assign(**{name: table[name].clip(-most, most) for name in ("estimate", "low", "high")})


def _outcomes(study: Study) -> Outcomes[str]:
    return outcomes_of(BANS, study, lambda _, run: str(run.intervention.banned))
