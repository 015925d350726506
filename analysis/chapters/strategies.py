"""Is a strategy dominant, what beats it, and where do winners get their points?"""

import numpy as np
import pandas as pd

from analysis.chapter import Chapter
from analysis.charts import plots
from analysis.draft import Answer, Draft, even_share
from analysis.findings import Band, Findings
from analysis.inquiry import Inquiry, judges
from analysis.logs import SKILL_LEVELS, Logs
from analysis.tally import Seen, each_of, measure
from sims.runs.run import Run

SOURCES = ("restaurants", "terraces", "objectives", "majorities")


def mixes_skill(inquiry: Inquiry) -> bool:
    return any(name in SKILL_LEVELS for name in inquiry.run.players)


@measure("share", "player")
def player_win_share(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["win"])


@measure("share", "player")
def style_win_share(logs: Logs) -> Seen:
    """Only in games among styles, so that beating `random` is not mistaken for a dominant strategy."""
    others = np.bincount(logs.seats["at"], logs.seats["player"].isin(SKILL_LEVELS))
    return Seen(logs.seats, logs.seats["win"], others[logs.seats["at"]] == 0)


def _dominance(inquiry: Inquiry, table: pd.DataFrame) -> Band | None:
    even, tolerance = 1 / table["players"], inquiry.tolerances.player
    return Band(-np.inf, even + tolerance, tolerance, even) if table["player"].nunique() > 1 else None


judges(player_win_share)(lambda inquiry, table: None if mixes_skill(inquiry) else _dominance(inquiry, table))
judges(style_win_share)(lambda inquiry, table: _dominance(inquiry, table) if mixes_skill(inquiry) else None)


def meetings(logs: Logs) -> Seen:
    """Each pair of different players at a table: 1 for finishing ahead, and a half for a tie."""
    seats, codes = logs.seats, logs.seats["player"].cat.codes.to_numpy()
    players, ranks = logs.by_seat(codes, -1)[seats["at"]], logs.by_seat(seats["rank"])[seats["at"]]
    row, other = np.nonzero((players >= 0) & (players != codes[:, None]))
    rival = pd.Categorical.from_codes(players[row, other].astype(int), dtype=seats["player"].dtype)
    rows = seats[["at", "players", "player"]].take(row).assign(rival=rival)
    return Seen(rows, (np.sign(ranks[row, other] - seats["rank"].to_numpy()[row]) + 1) / 2)


@measure("share", "player", "rival")
def finishes_ahead(logs: Logs) -> Seen:
    return meetings(logs)


@measure("points", "player", "source")
def points_by_source(logs: Logs) -> Seen:
    return each_of(logs.seats[["at", "players", "player"]], "source", {name: logs.seats[name] for name in SOURCES})


@measure("gain", "source")
def winners_lead_by_source(logs: Logs) -> Seen:
    leads = {name: logs.over_rivals(logs.seats[name]) for name in SOURCES}
    return each_of(logs.seats[["at", "players"]], "source", leads, logs.seats["rank"] == 1)


def _nth_restaurants(logs: Logs, nth: int) -> pd.DataFrame:
    return logs.restaurants[logs.restaurants.groupby(logs.seat_rows(logs.restaurants)).cumcount() == nth]


@measure("share", "restaurant")
def first_restaurant_win_share(logs: Logs) -> Seen:
    firsts = _nth_restaurants(logs, 0)
    return Seen(firsts, logs.of_seat(firsts, "win"))


@measure("share", "first", "second")
def restaurant_pair_win_share(logs: Logs) -> Seen:
    firsts, seconds = _nth_restaurants(logs, 0), _nth_restaurants(logs, 1)
    before = pd.Index(logs.seat_rows(firsts)).get_indexer(logs.seat_rows(seconds))
    pairs = seconds.assign(first=firsts["restaurant"].array.take(before), second=seconds["restaurant"])
    return Seen(pairs, logs.of_seat(pairs, "win"))


@measure("share", "restaurant")
def restaurant_decides(logs: Logs) -> Seen:
    """Of the games in which a kind opens, those that another seat would win without its printed points."""
    opened = logs.restaurants
    decides = np.zeros(len(opened))
    for name, printed in logs.run.ruleset.restaurants.items():
        mine = (opened["restaurant"] == name).to_numpy()
        decides[mine] = logs.winner_changes_without(logs.per_seat(opened, mine * printed.points))[opened["at"][mine]]
    return Seen(opened, decides, ~opened.duplicated(["at", "restaurant"]))


@measure("points", "restaurant")
def restaurant_rate(logs: Logs) -> Seen:
    """Its points for each card paid, as a multiple of that of the other kinds opened in the same games."""
    opened, codes = logs.restaurants, logs.restaurants["restaurant"].cat.codes.to_numpy()
    kinds = [logs.run.ruleset.restaurants[name] for name in opened["restaurant"].cat.categories]
    points, cards = np.array([(kind.points, len(kind.cost)) for kind in kinds])[codes].T
    at, same = opened["at"].to_numpy(), opened["at"].to_numpy() * len(kinds) + codes
    others_points, others_cards = (
        np.bincount(at, each)[at] - np.bincount(same, each)[same] for each in (points, cards)
    )
    return Seen(opened, points / cards * others_cards, others_points > 0, others_points)


@judges(restaurant_rate)
def _overpriced(inquiry: Inquiry, table: pd.DataFrame) -> Band:
    return Band(-np.inf, inquiry.tolerances.restaurant, 0.25)


def win_shares(run: Run) -> Findings:
    """The shortest summary of a run."""
    draft = Draft("strategies", Inquiry(run))
    draft.ask("dominant")
    return draft.answer(player_win_share).findings


def write(inquiry: Inquiry) -> Chapter:
    draft = Draft("strategies", inquiry)
    _ranking(draft)
    _sources(draft)
    _restaurants(draft)
    return draft.done()


def _ranking(draft: Draft) -> None:
    draft.ask("dominant")
    ranking = draft.answer(player_win_share)
    if len(draft.inquiry.run.players) == 1:
        draft.note("one_player")
        return
    styles: Answer = ranking
    if mixes_skill(draft.inquiry) and (among_styles := draft.answer(style_win_share)).table["player"].nunique() > 1:
        styles = among_styles
        draft.note("styles_apart")
    draft.show(styles.problems_or(styles.highest()))
    draft.dots(ranking, ranking.highest(), "win_share", reference=even_share)

    draft.ask("what_beats")
    duels = draft.answer(finishes_ahead)
    for best in styles.highest():
        against = list(duels.at(best.players, rival=best.subject["player"]))
        against = [each for each in against if each.subject["player"] not in SKILL_LEVELS] or against
        draft.show(sorted(against, key=lambda each: -each.estimate)[:1])
    for widest in duels.highest(draft.most):
        table, axes = duels.table.query("players == @draft.most"), ("", draft.words("axis.ahead"))
        chart = plots.matrix(widest.text, table, draft.words, ("player", "rival"), "share", centre=0.5, axes=axes)
        draft.chart("finishes_ahead", chart)


def _sources(draft: Draft) -> None:
    draft.ask("winners_points")
    leads, points = draft.answer(winners_lead_by_source), draft.answer(points_by_source)
    draft.show(leads.highest())
    for most in points.highest(draft.most):
        table, axis = points.table.query("players == @draft.most"), draft.words("axis.points")
        draft.chart(
            "points_by_source", plots.stacked(most.text, table, draft.words, "player", "source", "points", axis)
        )


def _restaurants(draft: Draft) -> None:
    draft.ask("which_restaurants")
    firsts, pairs = draft.answer(first_restaurant_win_share), draft.answer(restaurant_pair_win_share)
    draft.show(firsts.highest(), pairs.highest(draft.most))
    draft.note("observed")
    draft.dots(firsts, firsts.highest(), "win_share", reference=even_share)

    draft.ask("restaurant_price")
    rates = draft.answer(restaurant_rate)
    draft.show(rates.problems_or(rates.highest(draft.most)), draft.answer(restaurant_decides).highest(draft.most))
