"""What it takes to win each majority, and how much the majority cards decide."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from analysis import worth
from analysis.chapter import Chapter
from analysis.chapters.seats import seat_win_share
from analysis.chapters.strategies import player_win_share
from analysis.charts import plots
from analysis.draft import Draft
from analysis.findings import Band
from analysis.inquiry import Inquiry, judges
from analysis.logs import Logs
from analysis.tally import Measure, Seen, measure


def _with_card(logs: Logs, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(majority_card=logs.of_game(rows, "majority_card"))


def _contests(logs: Logs, value: Callable[[pd.DataFrame], Any]) -> Seen:
    """One observation for each majority of each game."""
    return Seen(logs.contests, value(logs.contests), logs.contests["seat"] == 0)


@measure("points", "majority")
def majority_winning_count(logs: Logs) -> Seen:
    return _contests(logs, lambda rows: rows["top"])


@measure("share", "majority")
def majority_tied(logs: Logs) -> Seen:
    return _contests(logs, lambda rows: rows["leaders"] > 1)


@measure("share", "majority")
def majority_unscored(logs: Logs) -> Seen:
    return _contests(logs, lambda rows: rows["top"] == 0)


@measure("points", "majority_card", "majority")
def card_winning_count(logs: Logs) -> Seen:
    return _contests(logs, lambda rows: rows["top"])


@measure("share", "majority_card")
def card_tied(logs: Logs) -> Seen:
    return _contests(logs, lambda rows: rows["leaders"] > 1)


@measure("share", "majority_card")
def card_unscored(logs: Logs) -> Seen:
    return _contests(logs, lambda rows: rows["top"] == 0)


@measure("share", "majority")
def majority_leader_win_share(logs: Logs) -> Seen:
    return Seen(logs.contests, logs.of_seat(logs.contests, "win"), logs.contests["leads"])


@measure("share", "player", "majority")
def majority_led_by_player(logs: Logs) -> Seen:
    return Seen(logs.contests.assign(player=logs.of_seat(logs.contests, "player")), logs.contests["leads"])


@measure("share", "seat", "majority")
def majority_led_by_seat(logs: Logs) -> Seen:
    return Seen(logs.contests, logs.contests["leads"])


@measure("share")
def majorities_decide(logs: Logs) -> Seen:
    return Seen(logs.games, logs.winner_changes_without(logs.seats["majorities"]))


@measure("share", "majority_card")
def card_decides(logs: Logs) -> Seen:
    return majorities_decide.observe(logs)


@measure("share", "majority_card", "seat")
def card_seat_win_share(logs: Logs) -> Seen:
    return Seen(_with_card(logs, logs.seats), logs.seats["win"])


@measure("share", "majority_card", "player")
def card_player_win_share(logs: Logs) -> Seen:
    return Seen(_with_card(logs, logs.seats), logs.seats["win"])


def _near(overall: Measure, inquiry: Inquiry, table: pd.DataFrame) -> Band:
    # A card's games are part of the overall figure, so treating that as exact errs on the safe side.
    keys, tolerance = ["players", *overall.keys], inquiry.tolerances.majority_card
    usual = table[keys].merge(inquiry.table(overall), "left", keys)["estimate"].to_numpy()
    return Band(usual - tolerance, usual + tolerance, tolerance, usual)


judges(card_seat_win_share)(lambda inquiry, table: _near(seat_win_share, inquiry, table))
judges(card_player_win_share)(
    lambda inquiry, table: _near(player_win_share, inquiry, table) if len(inquiry.run.players) > 1 else None
)


def write(inquiry: Inquiry) -> Chapter:
    draft, words = Draft("majorities", inquiry), inquiry.words
    draft.ask("majority_counts")
    columns = [draft.answer(each) for each in (majority_winning_count, majority_tied, majority_unscored)]
    counts, ties, unscored = columns
    columns.append(draft.answer(majority_leader_win_share))
    draft.show(ties.highest(), unscored.highest(draft.most))
    draft.dots(counts, counts.highest(), "winning_count")
    _sheet(draft, "majority", columns)
    draft.answer(card_winning_count)

    draft.ask("majority_winners")
    by_player, by_seat = draft.answer(majority_led_by_player), draft.answer(majority_led_by_seat)
    draft.show(by_player.highest(draft.most), by_seat.highest(draft.most))
    for best in by_player.highest(draft.most) if len(inquiry.run.players) > 1 else ():
        table = by_player.table.query("players == @draft.most")
        draft.chart(by_player.name, plots.matrix(best.text, table, words, ("player", "majority"), "share"))

    draft.ask("majorities_decide")
    decides = draft.answer(card_decides)
    draft.show(draft.answer(majorities_decide).findings)
    draft.dots(decides, decides.highest(), "winner_changes")

    draft.ask("card_favours")
    for each in (card_seat_win_share, card_player_win_share):
        if each is card_player_win_share and len(inquiry.run.players) == 1:
            continue
        answer = draft.answer(each)
        tested = [finding for finding in answer.findings if finding.verdict != "info"]
        draft.show(answer.problems_or(sorted(tested, key=lambda finding: -finding.severity)[:1]))
    draft.note("card_tolerance", tolerance=100 * inquiry.tolerances.majority_card)
    forced = worth.majority_cards(draft)
    if forced:
        draft.note("card_worth")
    _sheet(draft, "majority_card", [decides, draft.answer(card_tied), draft.answer(card_unscored), *forced])
    return draft.done()


def _sheet(draft: Draft, key: str, columns: list[Any]) -> None:
    counts, subjects = draft.inquiry.counts, dict.fromkeys(each.subject[key] for each in columns[0].findings)
    rows = []
    for subject in subjects:
        figures = zip(*(draft.figures(columns, count, **{key: subject}) for count in counts))
        rows.append([draft.words.name(key, subject), *(" / ".join(each).replace("\xa0", "") for each in figures)])
    draft.sheet(key, [key, *(each.name for each in columns)], rows, counts=" / ".join(map(str, counts)))
