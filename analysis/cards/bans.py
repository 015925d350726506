"""What a restaurant, a row or a pigeon is worth: one strong player is forbidden it, on strong play's deals."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes, changes_against, outcomes_of
from analysis.experiments.stages import LOOKS
from analysis.experiments.study import Study
from analysis.measures import usage
from analysis.measures.strategies import mean_score
from analysis.stats.intervals import with_interval
from sims.runs.plan import Intervention

_TAKEN = {"restaurant": usage.restaurant_taken, "row": usage.row_taken, "pigeon": usage.pigeon_taken}
# Win share cannot show a card that everyone takes, since nobody has more than an even share to lose. Points can.
_JUDGED = (("restaurant", "strength"), ("restaurant", "reliance"), ("row", "reliance"), ("pigeon", "strength"))


def _arms(design: Design) -> Iterator[Arm]:
    ruleset = design.ruleset
    cards = [("restaurant", name) for name, kind in ruleset.restaurants.items() if kind.copies]
    cards += [("row", name) for name in ruleset.rows]
    cards += [("pigeon", name) for name in ruleset.pigeon_deck]
    looks = {f"{kind}/{name}": 1 for kind, name in cards if design.tests(kind, name)}
    if design.depth == "full":
        looks["objectives"] = 4
        if ruleset.rules.build_for == "any":
            looks["building_for_others"] = 4
    for banned, times in looks.items():
        plan = replace(design.strong, intervention=Intervention(banned=banned))
        for count in design.counts:
            yield Arm.at_table(banned, plan, count, design.looks(times), design.first_look)


BANS = Experiment("bans", _arms)


def ban_costs(study: Study) -> list[Figures]:
    """What doing without each costs, in points of lead and in wins."""
    if not (arms := _outcomes(study)):
        return []
    baseline = study.reference.focal_outcomes
    return [
        Figures(
            name, unit, ("mechanic",), changes_against(baseline, arms, column, "mechanic"), "experiment", play="strong"
        )
        for name, unit, column in (("ban_cost", "gain", "lead"), ("ban_cost_in_wins", "edge", "win"))
    ]


def card_strengths(study: Study) -> list[Figures]:
    """The loss from each ban, divided by how often a player otherwise takes the card. A dead card has none."""
    arms, tolerances, found = _outcomes(study), study.tolerances, []
    for kind, aspect in _JUDGED:
        own = {
            (name.partition("/")[2], count): arm for (name, count), arm in arms.items() if name.startswith(f"{kind}/")
        }
        if own:
            table = _loss_per_use(study, own, kind, aspect)
            unit, most = ("edge", tolerances.card) if aspect == "strength" else ("percent", tolerances.reliance)
            # The more players take a card, the less it can add to each one's wins, so its ceiling comes down too.
            needed = tolerances.must_have / (table["players"] * table["taken"]).to_numpy(float)
            ceiling = np.minimum(most, needed) if aspect == "strength" else most
            table = with_verdicts(table, unit, Band(-np.inf, ceiling, most / 6, room=ceiling / 3), looks=LOOKS)
            found.append(Figures(f"{kind}_{aspect}", unit, (kind,), table, "experiment", kind=kind, play="strong"))
    return found


def _loss_per_use(study: Study, arms: Outcomes[str], kind: str, aspect: str) -> pd.DataFrame:
    strong = study.reference
    taken = strong.mean(_TAKEN[kind]).astype({kind: str})[["players", kind, "estimate", "error"]]
    loss = changes_against(strong.focal_outcomes, arms, "win" if aspect == "strength" else "lead", kind)
    table = loss.merge(taken, on=["players", kind], suffixes=("", "_taken"))
    table = table[table["estimate_taken"] >= max(study.tolerances.dead, 1e-9)]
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
