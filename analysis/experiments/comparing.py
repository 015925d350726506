"""Two arms on the same deals: what moved, and what did not."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.chapter import Chapter
from analysis.chapters.board import pigeon_played
from analysis.chapters.endings import end_reason_share, mean_rounds
from analysis.chapters.majorities import card_decides
from analysis.chapters.objectives import objective_claimed, objective_payout
from analysis.chapters.seats import seat_win_share
from analysis.chapters.strategies import player_win_share
from analysis.chapters.tension import winning_margin
from analysis.draft import Draft, zero
from analysis.findings import Band, Findings, judged
from analysis.inquiry import Inquiry
from analysis.intervals import ALPHA, FEWEST_DEALS, mean_interval
from analysis.logs import Logs
from analysis.tally import Measure, Seen, each_of, measure, tally_change
from analysis.wording import Words
from sims.rules.loading import differences, toml_value
from sims.runs.plan import Plan
from sims.runs.run import Run
from sims.runs.running import Order, fulfil
from sims.runs.workers import Workers

ARMS = ("before", "after")
_FIRST_LOOK = 1000  # games
_MOST_SHOWN = 6


@measure("points")
def mean_score(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["total"])


@measure("share", "restaurant")
def restaurant_opened(logs: Logs) -> Seen:
    rows, games = logs.restaurants, len(logs.games)
    opened = {
        name: np.bincount(rows["at"], rows["restaurant"] == name, games) > 0 for name in logs.run.ruleset.restaurants
    }
    return each_of(logs.games[["at", "players"]], "restaurant", opened)


HEADLINES = (seat_win_share, player_win_share, end_reason_share)  # what `precision` is about
QUESTIONS = {
    "moved_seats": (seat_win_share,),
    "moved_players": (player_win_share,),
    "moved_endings": (mean_rounds, end_reason_share, mean_score, winning_margin),
    "moved_cards": (objective_claimed, objective_payout, restaurant_opened, card_decides, pigeon_played),
}
COMPARED = [each for measures in QUESTIONS.values() for each in measures]


@dataclass(frozen=True)
class Comparison:
    before: Run
    after: Run
    alpha: float = ALPHA

    def changes(self, measures: list[Measure] = COMPARED) -> dict[Measure, pd.DataFrame]:
        """`moved` holds family-wise, over every row of every measure."""
        tables = tally_change(self.before, self.after, measures)
        family = max(sum(map(len, tables.values())), 1)
        for table in tables.values():
            columns = table["estimate"], table["error"], table["deals"]
            table["low"], table["high"] = mean_interval(*columns, self.alpha)
            low, high = mean_interval(*columns, self.alpha / family)
            table["moved"] = ((low > 0) | (high < 0)) & (table["deals"] >= FEWEST_DEALS)
        return tables


def _looks(most: int) -> Iterator[tuple[int, float]]:
    """Games and error rate at each look. The rates sum to ALPHA, so an interval holds whenever play stops."""
    for look in itertools.count(1):
        games = min(_FIRST_LOOK << look - 1, most)
        yield games, ALPHA / (look * (look + 1))
        if games == most:
            return


def play_arms(plans: list[Plan], games: int, precision: float | None, folder: Path, workers: Workers) -> Comparison:
    """With a precision, `games` is the most that may be played."""
    for size, alpha in _looks(games) if precision else [(games, ALPHA)]:
        before, after = fulfil([Order(plan, size, folder / arm) for plan, arm in zip(plans, ARMS)], workers)
        comparison = Comparison(before, after, alpha)
        # A resumed folder may be ahead of this look, and must be judged at its own.
        if precision and len(before) <= size and half_width(comparison) <= precision:
            break
    return comparison


def half_width(comparison: Comparison) -> float:
    return max(
        float((table["high"] - table["low"]).max()) / 2 for table in comparison.changes(list(HEADLINES)).values()
    )


def subject_label(words: Words, name: str, subject: dict[str, object]) -> str:
    return words(f"quantity.{name}", **{key: words.name(key, value) for key, value in subject.items()})


def change_table(each: Measure, table: pd.DataFrame, words: Words, says: str) -> pd.DataFrame:
    """Adds what the sentence about a change needs."""
    return table.assign(
        says=says,
        what=[
            subject_label(words, each.name, {key: row[key] for key in each.keys}) for row in table.to_dict("records")
        ],
        old=[words.number(value, each.unit) for value in table["before"]],
        delta=[words.number(value, change_unit(each)) for value in table["estimate"]],
        new=[words.number(value, each.unit) for value in table["after"]],
    )


def change_unit(each: Measure) -> str:
    return "edge" if each.unit == "share" else "gain"


def rule_differences(draft: Draft, before: Run, after: Run) -> None:
    def shown(key: str, value: object) -> str:
        return "–" if value is None else draft.words("common.map") if key == "board.map" else toml_value(value)

    changed = differences(before.ruleset, after.ruleset)
    rows = [[key, shown(key, old), shown(key, new)] for key, (old, new) in changed.items()]
    draft.sheet("differences", ["key", "before", "after"], rows, 3)
    for old, new in zip(before.manifest["players"], after.manifest["players"]):
        if old != new:
            draft.note("player_swapped", before=old["source"], after=new["source"])
    if not rows:
        draft.note("same_rules")


def write(inquiry: Inquiry, comparison: Comparison, precision: float | None) -> Chapter:
    draft, tolerances = Draft("comparison", inquiry), inquiry.tolerances
    tables = comparison.changes()
    family = sum(map(len, tables.values()))
    draft.ask("what_differs")
    rule_differences(draft, comparison.before, comparison.after)
    for question, measures in QUESTIONS.items():
        draft.ask(question)
        moved, still = Findings(), Findings()
        for each in measures:
            table, unit = tables[each], change_unit(each)
            small = (
                tolerances.share if unit == "edge" else tolerances.length if each is mean_rounds else tolerances.points
            )
            table = change_table(each, table, draft.words, "").assign(
                says=np.where(table["moved"], "moved", "not_moved")
            )
            table = judged(table, unit, Band(-small, small, small), comparison.alpha * max(len(table), 1) / family)
            answer = draft.add(f"change_in_{each.name}", unit, each.keys, table, "experiment")
            for finding, has_moved in zip(answer.findings, answer.table["moved"]):
                (moved if has_moved else still).append(finding)
            if each.keys and each in (*HEADLINES, objective_claimed):
                largest = sorted(answer.findings, key=lambda finding: abs(finding.estimate))
                draft.dots(answer, largest, "change", reference=zero, ranked=each is objective_claimed)
        draft.show(sorted(moved or still, key=lambda finding: -finding.severity)[: _MOST_SHOWN if moved else 2])
        draft.note("moved_count", moved=len(moved), still=len(still))
    draft.ask("pairing")
    _pairing(draft, comparison, pd.concat([tables[each] for each in (*HEADLINES, mean_rounds)]))
    if precision:
        reached = half_width(comparison)
        key = "precision_met" if reached <= precision else "precision_missed"
        draft.note(key, wanted=100 * precision, reached=100 * reached, level=1 - comparison.alpha)
    return draft.done()


def _pairing(draft: Draft, comparison: Comparison, table: pd.DataFrame) -> None:
    table = table[table["unpaired_error"] > 0]
    if comparison.before.seed != comparison.after.seed:
        draft.note("unpaired")
    elif (table["error"] == 0).all():
        draft.note("identical_arms")
    else:
        table = table[table["error"] > 0]
        gain = (table["unpaired_error"] / table["error"]) ** 2
        draft.keep("pairing_gain", table.assign(gain=gain))
        draft.note("pairing", gain=gain.median(), least=gain.min(), most=gain.max(), games=len(comparison.before))
