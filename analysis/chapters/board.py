"""Which sites and cells pay, what pigeon cards are worth, and how much blocking matters."""

import numpy as np
import pandas as pd

from analysis import worth
from analysis.chapter import Chapter
from analysis.charts.board import Scene, board, heat_map
from analysis.draft import Draft, even_share, zero
from analysis.inquiry import Inquiry
from analysis.logs import Logs
from analysis.tally import Seen, measure
from sims.rules.square import HALVES
from sims.runs.run import Run

_FEWEST_GAMES = 30  # for a cell to be coloured by its owners' wins


def _placed(run: Run, opened: pd.DataFrame) -> pd.DataFrame:
    """Adds each restaurant's side of the square, length, and whether it lies across."""
    ruleset = run.ruleset
    ring = opened["players"].map({count: ruleset.table(count).ring for count in ruleset.player_counts})
    height = len(ruleset.board.map.split())
    side = np.select([opened["y"] == ring, opened["y"] == height - 1 - ring, opened["x"] == ring], [0, 2, 3], 1)
    lengths = np.array([ruleset.restaurants[name].length for name in opened["restaurant"].cat.categories])
    length = lengths[opened["restaurant"].cat.codes]
    return opened.assign(side=pd.Categorical.from_codes(side, HALVES), length=length, across=side % 2 == 0)


@measure("share", "side")
def side_win_share(logs: Logs) -> Seen:
    return Seen(_placed(logs.run, logs.restaurants), logs.of_seat(logs.restaurants, "win"))


@measure("points", "x", "y")
def site_terraces(logs: Logs) -> Seen:
    """By the restaurant's middle cell."""
    rows = _placed(logs.run, logs.restaurants)
    half = rows["length"] // 2
    return Seen(
        rows.assign(x=rows["x"] + half * rows["across"], y=rows["y"] + half * ~rows["across"]), rows["terraces"]
    )


@measure("share", "x", "y")
def cell_win_share(logs: Logs) -> Seen:
    return Seen(logs.terraces, logs.of_seat(logs.terraces, "win"))


@measure("share", "pigeon")
def pigeon_win_share(logs: Logs) -> Seen:
    return Seen(logs.pigeons, logs.of_seat(logs.pigeons, "win"))


@measure("share", "pigeon")
def pigeon_played(logs: Logs) -> Seen:
    return Seen(logs.pigeons, logs.pigeons["played"], weights=logs.pigeons["drawn"])


@measure("share")
def boxed_in(logs: Logs) -> Seen:
    return Seen(logs.restaurants, logs.restaurants["boxed_in"])


@measure("share")
def boxed_in_win_share(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["win"], logs.per_seat(logs.restaurants, logs.restaurants["boxed_in"]) > 0)


@measure("share")
def covered_win_share(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["win"], logs.seats["covered"] > 0)


def write(inquiry: Inquiry) -> Chapter:
    draft = Draft("board", inquiry)
    draft.ask("sites")
    draft.show(draft.answer(side_win_share).highest())
    draft.note("observed")
    _heat_maps(draft)

    draft.ask("pigeon_worth")
    played = draft.answer(pigeon_played)
    if forced := worth.pigeons(draft):
        draft.show(forced[0].highest(), forced[1].highest(draft.most))
        draft.note("pigeon_worth")
        draft.dots(forced[0], forced[0].highest(), "lead", reference=zero)
    elif holders := draft.answer(pigeon_win_share):
        draft.show(holders.highest())
        draft.note("pigeon_observed")
        draft.dots(holders, holders.highest(), "win_share", reference=even_share)
    draft.show(played.lowest(draft.most))

    draft.ask("blocking")
    draft.show(draft.answer(boxed_in).findings)
    draft.show(*(draft.answer(each).at(draft.most) for each in (boxed_in_win_share, covered_win_share)))

    draft.ask("typical_game")
    _typical_game(draft)
    return draft.done()


def _heat_maps(draft: Draft) -> None:
    words, ruleset = draft.words, draft.inquiry.run.ruleset
    for each, axis, centre in ((site_terraces, "terraces", None), (cell_win_share, "win_share", 1 / draft.most)):
        table = draft.keep(each.name, draft.inquiry.table(each)).query("players == @draft.most")
        table = table[table["games"] >= _FEWEST_GAMES]
        if len(table):
            best = table.loc[table["estimate"].idxmax()]
            title = words(f"says.{each.name}", n=draft.most, x=int(best["x"]), y=int(best["y"]), value=best["estimate"])
            chart = heat_map(title, table, words, ruleset, draft.most, each.unit, words(f"axis.{axis}"), centre)
            draft.chart(each.name, chart)


def _typical_game(draft: Draft) -> None:
    """The game nearest the median length and margin. It is drawn from the tables, with no replay."""
    run, words = draft.inquiry.run, draft.words
    logs = Logs(run, range(min(len(run), 2000)))
    games = logs.games.assign(margin=np.ptp(np.sort(logs.by_seat(logs.seats["total"]))[:, -2:], axis=1))
    games = games[games["players"] == draft.most]
    distance = (games[["rounds", "margin"]].rank(pct=True) - 0.5).abs().sum(axis=1)
    game = games.loc[distance.idxmin()]
    seats, opened, tiles = (
        rows[rows["game"] == game["game"]] for rows in (logs.seats, logs.restaurants, logs.terraces)
    )
    restaurants = [
        (row.restaurant, row.seat, [(row.x + i * row.across, row.y + i * (not row.across)) for i in range(row.length)])
        for row in _placed(run, opened).itertuples()
    ]
    cells = [list(zip(own["x"], own["y"])) for own in (tiles[tiles["seat"] == seat] for seat in seats["seat"])]
    names = [f"{words.name('seat', row.seat)} ({words.name('player', row.player)})" for row in seats.itertuples()]
    winner = seats.loc[seats["rank"].idxmin()]
    reason = words.name("end_reason", game["end_reason"])
    title = words("board.typical", game=game["game"], rounds=game["rounds"], reason=reason)
    draft.note("typical_game", **winner.to_dict() | {"name": names[winner["seat"]], "margin": game["margin"]})
    draft.chart(
        "typical_game", board(title, Scene(restaurants, cells, list(seats["total"])), words, run.ruleset, names)
    )
