"""What a restaurant, a row or a pigeon is worth: one strong player is forbidden it, on strong play's deals."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.cards.cost_curve import deck_of
from analysis.cards.duels import restaurant_gaps
from analysis.cards.middles import FEWEST_CARDS, MIDDLES, of_kind
from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes, at_table, by_name, changes_against, outcomes_of
from analysis.experiments.stages import LOOKS
from analysis.experiments.study import Study, remembered
from analysis.measures import usage
from analysis.measures.strategies import mean_score
from analysis.stats.contrasts import from_the_middle
from analysis.stats.intervals import with_interval
from sims.runs.plan import Intervention

_TAKEN = {"restaurant": usage.restaurant_taken, "row": usage.row_taken, "pigeon": usage.pigeon_taken}
# Win share cannot show a card that everyone takes, since nobody has more than an even share to lose. Points can.
_JUDGED = (("restaurant", "strength"), ("restaurant", "reliance"), ("row", "reliance"), ("pigeon", "strength"))
_LEAST_SCORE = 1.5  # in standard deviations of a lead. Whole games score 4 or 5, and games of one round about 1
_RARE = 0.002  # copies for each player: the worth of a pigeon that is drawn less often cannot be measured


def _arms(design: Design) -> Iterator[Arm]:
    """Yields an arm for each ban and table size. A full study also bans objectives and any building for others."""
    ruleset = design.ruleset
    cards = [("restaurant", name) for name, card in ruleset.restaurants.items() if card.copies]
    cards += [("row", name) for name in ruleset.rows]
    cards += [("pigeon", name) for name in ruleset.pigeon_deck]

    looks: dict[str, float] = {}  # each ban's games, as a multiple of the first look
    for kind, name in cards:
        if design.tests(kind, name):
            # Only a gross fault shows in the ban of a restaurant or a row, and few games find that.
            looks[f"{kind}/{name}"] = 1 if kind == "pigeon" else 1 / 2
    if design.depth == "full":
        looks["objectives"] = 4
        if ruleset.rules.build_for == "any":
            looks["building_for_others"] = 4

    for banned, times in looks.items():
        plan = replace(design.strong, intervention=Intervention(banned=banned))
        for count in design.counts:
            yield Arm.at_table(banned, plan, count, design.games_in_looks(times), design.games_in_looks(min(times, 1)))


BANS = Experiment("bans", _arms)


def ban_costs(study: Study) -> list[Figures]:
    """Measures what each ban costs its player, in points of lead and in wins."""
    arms = _outcomes(study)
    if not arms:
        return []
    baseline = study.reference.focal_outcomes
    in_points = changes_against(baseline, arms, "lead", "mechanic")
    in_wins = changes_against(baseline, arms, "win", "mechanic")
    return [
        Figures("ban_cost", "gain", ("mechanic",), in_points, "experiment", play="strong"),
        Figures("ban_cost_in_wins", "edge", ("mechanic",), in_wins, "experiment", play="strong"),
    ]


@remembered
def card_strengths(study: Study) -> list[Figures]:
    """Judges each ban's loss, divided by how often a player otherwise takes the card. Dead cards are left out."""
    arms = _outcomes(study)
    tolerances = study.tolerances
    figures = []
    for kind, aspect in _JUDGED:
        arms_of_kind = of_kind(arms, kind)
        if not arms_of_kind:
            continue
        table = _loss_per_use(study, arms_of_kind, kind, aspect)

        if aspect == "strength":
            unit = "edge"
            most = tolerances.card
            # The more players take a card, the less it can add to each one's wins, so its ceiling comes down too.
            takers = (table["players"] * table["taken"]).to_numpy(float)
            ceiling = np.minimum(most, tolerances.must_have / takers)
        else:
            unit = "percent"
            most = tolerances.reliance
            ceiling = most
        if kind == "restaurant":
            ceiling = np.where(_is_fair_and_unique(study, table), np.nan, ceiling)

        band = Band(-np.inf, ceiling, most / 6, room=ceiling / 3)
        table = with_verdicts(table, unit, band, looks=LOOKS)
        figures.append(Figures(f"{kind}_{aspect}", unit, (kind,), table, "experiment", kind=kind, play="strong"))
    return figures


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
    """Says for each row whether its restaurant has no peer, and no fault in its duel.

    A card with no substitute is missed at any price, so the ban of such a card passes no verdict.
    """
    exempt = set()
    for gaps in restaurant_gaps(study):
        for row in gaps.table.itertuples():
            if not row.has_peer and row.estimate <= row.ceiling:
                exempt.add((row.restaurant, row.players))
    is_alone = len(deck_of(study.ruleset)) == 1
    return [is_alone or key in exempt for key in zip(table["restaurant"], table["players"])]


@remembered
def pigeon_edges(study: Study) -> list[Figures]:
    """Measures each pigeon's worth in points for each copy drawn, and judges it beside the middle pigeon's."""
    arms = of_kind(_outcomes(study), "pigeon")
    if not arms:
        return []
    drawn = study.reference.mean(usage.pigeon_drawn)
    drawn = drawn.set_index(["pigeon", "players"])["estimate"].clip(lower=_RARE)
    arms = {key: arm for key, arm in arms.items() if drawn.get(key, 0) > _RARE}

    losses = changes_against(study.reference.focal_outcomes, arms, "lead", "pigeon")
    copies = np.array([drawn[key] for key in zip(losses["pigeon"], losses["players"])])
    worths = losses[["players", "pigeon", "deals", "games"]].assign(
        estimate=-losses["estimate"] / copies, error=losses["error"] / copies
    )
    worths = with_interval(worths, "gain")

    edges = _over_the_middle_pigeon(study, arms, drawn)
    most = study.tolerances.pigeon
    edges = with_verdicts(edges, "gain", Band(-np.inf, most, most / 2, 0.0), looks=LOOKS)
    return [
        Figures("pigeon_per_copy", "gain", ("pigeon",), worths, "experiment", kind="pigeon", play="strong"),
        Figures("pigeon_edge", "gain", ("pigeon",), edges, "experiment", kind="pigeon", play="strong"),
    ]


def _over_the_middle_pigeon(study: Study, arms: Outcomes[str], drawn: pd.Series) -> pd.DataFrame:
    """The middle one is found among those that were played to stand for it, or else among all the pigeons."""
    middles = of_kind(outcomes_of(MIDDLES, study, by_name), "pigeon")
    usual = study.reference.focal_outcomes["lead"]
    rows = []
    for count in sorted({count for _, count in arms}):
        cards = at_table(arms, count)
        standing = at_table(middles, count)
        if not standing and len(cards) < FEWEST_CARDS:
            continue
        losses = {name: (usual - table["lead"]).dropna() for name, table in (standing | cards).items()}
        worths = pd.DataFrame({name: loss / drawn[name, count] for name, loss in losses.items()})
        worths[""] = 0.0  # strong play itself, which also tells each deal's luck
        edges, covariance = from_the_middle(worths, list(standing or cards))
        for card, table in cards.items():
            rows.append((count, card, edges[card], np.sqrt(covariance[card][card]), len(table), len(table)))
    return with_interval(
        pd.DataFrame(rows, columns=["players", "pigeon", "estimate", "error", "deals", "games"]), "gain"
    )


def _loss_per_use(study: Study, arms: Outcomes[str], kind: str, aspect: str) -> pd.DataFrame:
    """Divides each ban's loss by how often the card is taken.

    For strength the loss is in wins. For reliance it is in lead, as a share of the mean score.
    """
    strong = study.reference
    taken = strong.mean(_TAKEN[kind]).astype({kind: str})[["players", kind, "estimate", "error"]]
    loss = changes_against(strong.focal_outcomes, arms, "win" if aspect == "strength" else "lead", kind)
    table = loss.merge(taken, on=["players", kind], suffixes=("", "_taken"))
    table = table[table["estimate_taken"] >= max(study.tolerances.dead, 1e-9)]

    if aspect == "reliance":
        table = table[~table["players"].isin(list(unjudged_reliance(study, kind)))]
        scores = strong.mean(mean_score).set_index("players")["estimate"]
        scale = table["estimate_taken"] * table["players"].map(scores).clip(lower=1)
    else:
        scale = table["estimate_taken"]

    estimate = -table["estimate"] / scale
    error = np.hypot(table["error"] / scale, estimate * table["error_taken"] / table["estimate_taken"])
    table = table[["players", kind, "deals", "games"]].assign(
        estimate=estimate, error=error, taken=table["estimate_taken"]
    )
    table = with_interval(table, "gain")
    most = 1 if aspect == "strength" else np.inf  # no chance moves by more than 1
    return table.assign(**{name: table[name].clip(-most, most) for name in ("estimate", "low", "high")})


def _outcomes(study: Study) -> Outcomes[str]:
    return outcomes_of(BANS, study, lambda _, run: str(run.intervention.banned))
