"""Whether people's games lie within the range of the bots' tables, and which table they are most like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.verdicts import equivalence_test
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import by_name
from analysis.experiments.study import Study
from analysis.playtests.results import Playtests, Result, possible_range
from analysis.stats.intervals import ALPHA, Interval, critical, interval, ratio_variance, with_interval
from sims.players.player import Player
from sims.players.style import NINE_STYLES
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import SCORE_PARTS
from sims.runs.plan import Plan
from sims.runs.run import Run

MIXED = "mixed"
PEOPLE = ("people",)  # as a finding names those who played
TABLES = (MIXED, "balanced", "champion", "expert")
FEWEST_GAMES = 5  # at a table size, for any verdict
SHARES = ("first_seat", "ends_by_restaurants")
_BOT_GAMES = 1200
_RESAMPLES = 1000
_NEAR = 0.5  # of the usual spread between games: an interval that stays this close to the range fits it
_NEAR_SHARE = 0.1
_POWER = 0.84  # the normal quantile for four chances in five

BOTS = Experiment("playtest_bots", results_only=False)


def bots_for(playtests: Playtests) -> Experiment:
    """The tables of bots, at each size that people played."""
    return replace(BOTS, declare=lambda design: _bots_arms(design, playtests.counts))


def _bots_arms(design: Design, counts: Sequence[int]) -> Iterator[Arm]:
    styles = list(map(Player.of_style, NINE_STYLES))
    for count in counts:
        for name in TABLES:
            plan = Plan.of_pool(design.ruleset, styles, [count], design.seed)
            if name != MIXED:
                plan = replace(design, counts=[count]).tables_of(Player.of_style(name))
            games = _BOT_GAMES * count if name == MIXED else _BOT_GAMES
            yield Arm.at_table(name, plan, count, games)


def move_seconds(study: Study, playtests: Playtests) -> tuple[float, int] | None:
    """Returns the seconds for a move at which experts' games last as long as people's, and how many were timed."""
    arms = BOTS.arms(study)
    timed = [game for game in playtests.results if game.minutes and f"expert/{len(game.totals)}p" in arms]
    if not timed:
        return None
    moves = sum(arms[f"expert/{len(game.totals)}p"].run.games["decisions"].mean() for game in timed)
    return round(60 * sum(game.minutes or 0 for game in timed) / moves, 1), len(timed)


def figures_of(results: Sequence[Result]) -> pd.DataFrame:
    """A row for each game, with a column for each figure, which is empty where the game does not give it."""
    rows = []
    for game in results:
        people = list(game.people or range(len(game.totals)))
        ordered = sorted(game.totals)
        is_winner = np.equal(game.ranks, 1) if game.ranks else np.equal(game.totals, ordered[-1])
        row = {
            "players": len(ordered),
            "score": np.take(game.totals, people).mean(),
            "margin": ordered[-1] - ordered[-2],
        }
        row |= {part: np.take(game.parts[part], people).mean() for part in SCORE_PARTS if part in game.parts}
        row |= {"rounds": game.rounds, "ends_by_restaurants": game.ending and game.ending == "restaurants"}
        row["first_seat"] = is_winner[0] / is_winner.sum() if game.seats_known else None
        if len(people) < len(ordered):  # against bots, these tell of the gap in skill
            row["margin"] = row["first_seat"] = None
        rows.append(row)
    order = ["players", "score", *SCORE_PARTS, "margin", "rounds", *SHARES]
    return pd.DataFrame(rows, columns=order, dtype=float).astype({"players": int})


def _results_of(run: Run) -> list[Result]:
    """Returns each game of a run at one table size as a `Result`, the form that people's games have."""
    games = run.table("games")
    seats = run.table("seats")
    count = len(seats) // len(run)
    by_game = {key: seats[key].to_numpy().reshape(-1, count).tolist() for key in ("total", "rank", *SCORE_PARTS)}

    results = []
    for index, (rounds, ending) in enumerate(zip(games["rounds"].tolist(), games["end_reason"].tolist())):
        result = Result.model_construct(
            totals=by_game["total"][index],
            ranks=by_game["rank"][index],
            parts={part: by_game[part][index] for part in SCORE_PARTS},
            rounds=rounds,
            ending=ending,
        )
        results.append(result)
    return results


def bots_figures(study: Study) -> pd.DataFrame:
    """By table of bots, player count and figure: its `mean`, the `spread` between games, and the mean's `error`."""
    parts = []
    for name, arm in BOTS.arms(study).items():
        games = figures_of(_results_of(arm.run))
        values = games.drop(columns="players")
        deals = arm.run.table("games")["deal"].to_numpy()
        part = pd.DataFrame(
            {"mean": values.mean(), "spread": values.std(), "error": values.groupby(deals).mean().sem()}
        )
        parts.append(part.assign(table=by_name(name, arm.run), players=games["players"][0]))
    return pd.concat(parts).rename_axis("figure").reset_index()


@dataclass
class Fit:
    playtests: Playtests
    bots: pd.DataFrame
    ruleset: Ruleset

    @classmethod
    def of(cls, study: Study) -> "Fit | None":
        if not study.playtests or not BOTS.arms(study):
            return None
        return cls(Playtests.from_stored(study.playtests, "the study's playtests"), bots_figures(study), study.ruleset)

    @cached_property
    def games(self) -> pd.DataFrame:
        return figures_of(self.playtests.results)

    @cached_property
    def table(self) -> pd.DataFrame:
        """People's figures, each with the bots' range and a verdict. The error rate is shared among them all."""
        values = self.games.melt("players", var_name="figure").dropna().groupby(["players", "figure"], sort=False)
        table = values["value"].agg(estimate="mean", own_spread="std", deals="size").reset_index()
        bots = self.bots.groupby(["players", "figure"])
        ranges = bots.agg(
            floor=("mean", "min"), ceiling=("mean", "max"), spread=("spread", "median"), blur=("error", "max")
        )
        table = table.merge(ranges.reset_index()).assign(games=lambda rows: rows["deals"])
        is_judged = table["deals"] >= FEWEST_GAMES
        is_share = table["figure"].isin(SHARES)

        # A few games may agree by luck, so people are taken to vary at least half as much as bots.
        spread = np.fmax(table["own_spread"], np.where(is_share, 0, table["spread"] / 2))
        table["error"] = spread / np.sqrt(table["deals"])
        possible = [possible_range(self.ruleset, *pair) for pair in zip(table["players"], table["figure"])]
        least, most = np.reshape(possible, (-1, 2)).T
        low, high = _intervals(table, is_share, ALPHA)
        # A sheet may hold figures that these rules cannot give, and the interval still has to hold their mean.
        table["low"] = np.fmin(np.fmax(low, least), table["estimate"])
        table["high"] = np.fmax(np.fmin(high, most), table["estimate"])

        blurred = table.assign(error=np.hypot(table["error"], table["blur"]))
        wide = _intervals(blurred, is_share, ALPHA / max(is_judged.sum(), 1))
        near = np.where(is_share, _NEAR_SHARE, _NEAR * table["spread"])
        plain = (table["low"], table["high"])
        tolerated = (table["floor"], table["ceiling"])
        gap = np.maximum(table["estimate"] - table["ceiling"], table["floor"] - table["estimate"])
        half_width = (table["high"] - table["low"]) / 2
        needed_half_width = np.maximum(np.abs(near - gap), near / 2)
        return table.assign(
            verdict=equivalence_test(wide, plain, tolerated, is_judged, slack=near),
            severity=gap / np.maximum(table["spread"], 0.1),
            growth=np.fmax((half_width / needed_half_width) ** 2, 1).clip(upper=100),
            unit=np.where(is_share, "share", "points"),
        ).sort_values("players", kind="stable")

    def figures(self) -> list[Figures]:
        return [
            Figures(f"people_{figure}", part["unit"].iloc[0], (), part, "observed", kind="playtest", played_by=PEOPLE)
            for figure, part in self.table.groupby("figure", sort=False)
        ]

    def likeness(self) -> pd.DataFrame:
        """Each table's distance from people, in spreads between games, and how often a resample finds it nearest."""
        rows: list[tuple[Any, ...]] = []
        for count, games in self.games.groupby("players"):
            values = games.drop(columns="players").dropna(axis=1, thresh=max(len(games) // 2, FEWEST_GAMES))
            if values.empty:
                continue
            bots = self.bots[self.bots["players"] == count]
            means = bots.pivot(index="table", columns="figure", values="mean")[values.columns]
            spreads = bots.pivot(index="table", columns="figure", values="spread")[values.columns]

            # The first row of picks is the games as they were played, and the others are resamples.
            picks = np.random.default_rng(0).multinomial(len(games), [1 / len(games)] * len(games), _RESAMPLES)
            picks = np.vstack([np.ones(len(games)), picks])
            people = picks @ values.fillna(values.mean()).to_numpy() / len(games)
            gaps = (people[:, None] - means.to_numpy()) / np.maximum(spreads.median().to_numpy(), 0.1)
            distances = np.sqrt(np.mean(gaps**2, axis=-1))

            nearest = np.bincount(distances[1:].argmin(axis=1), minlength=len(means)) / _RESAMPLES
            low, high = np.quantile(distances[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
            low = np.minimum(low, distances[0])
            high = np.maximum(high, distances[0])
            rows += [(count, *row, len(games)) for row in zip(means.index, distances[0], low, high, nearest)]
        columns = ["players", "bots", "estimate", "low", "high", "nearest", "games"]
        return pd.DataFrame(rows, columns=columns).sort_values(["players", "estimate"], ignore_index=True)

    def agreement(self) -> pd.DataFrame:
        """The share of people's choices that each bot would have made too. The game is the sample."""
        rows = [
            (game.players, bot, alike, game.moves)
            for game in self.playtests.choices
            for bot, alike in game.alike.items()
        ]
        choices = pd.DataFrame(rows, columns=["players", "player", "y", "n"])

        shares = []
        for key, part in choices.groupby(["players", "player"], sort=False):
            agreed = part["y"].to_numpy(float)
            moves = part["n"].to_numpy(float)
            error = np.sqrt(
                ratio_variance(agreed.sum(), moves.sum(), agreed @ agreed, agreed @ moves, moves @ moves, len(part))
            )
            shares.append((*key, agreed.sum() / moves.sum(), float(error), len(part), len(part), int(moves.sum())))
        columns = ["players", "player", "estimate", "error", "deals", "games", "moves"]
        return with_interval(pd.DataFrame(shares, columns=columns), "share")

    def reach(self, seat_tolerance: float) -> list[dict[str, Any]]:
        """Lists, for each table, the gaps that its games show four times in five, and the games to check a seat."""
        rows = []
        scores = self.table[self.table["figure"] == "score"]
        for count, games, spread in zip(scores["players"], scores["deals"], scores["spread"]):
            win_spread = np.sqrt((1 - 1 / count) / count)
            errors = critical(games, ALPHA) + _POWER
            needed = ((critical(np.inf, ALPHA) + _POWER) * win_spread / max(seat_tolerance, 0.001)) ** 2
            gaps = {
                "points": errors * spread / np.sqrt(games),
                "edge": min(100 * errors * win_spread / np.sqrt(games), 100),
            }
            rows.append({"n": count, "games": games, "needed": float(f"{needed:.2g}")} | gaps)
        return rows


def _intervals(table: pd.DataFrame, is_share: pd.Series, alpha: float) -> Interval:
    low, high = np.where(is_share, interval(table, "share", alpha), interval(table, "points", alpha))
    return low, high
