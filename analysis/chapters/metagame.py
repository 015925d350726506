"""Ratings, cycles and the equilibrium mix of styles, from who finishes ahead of whom."""

import itertools

import numpy as np
import pandas as pd

from analysis import ratings
from analysis.chapter import Chapter
from analysis.chapters.strategies import finishes_ahead, meetings
from analysis.draft import Answer, Draft, zero
from analysis.findings import Band, judged
from analysis.inquiry import Inquiry
from analysis.intervals import FEWEST_DEALS
from analysis.logs import SKILL_LEVELS, Logs
from analysis.tally import Seen, measure
from sims.runs.run import Run

_MOST_RIVALS = 12  # columns of the league table
_GROUPS = 97  # deals are resampled in this many groups; a prime, so that no plan's cycle falls in step


@measure("points", "player", "rival", "group")
def _grouped_meetings(logs: Logs) -> Seen:
    rows, values, *_ = meetings(logs)
    return Seen(rows.assign(group=np.asarray(logs.of_game(rows, "deal")) % _GROUPS), values)


def write(inquiry: Inquiry) -> Chapter:
    draft, table = Draft("metagame", inquiry), inquiry.table(_grouped_meetings)
    duels = {
        int(count): ratings.Duels.of(part)
        for count, part in table.groupby("players")
        if part["group"].nunique() >= FEWEST_DEALS
    }
    draft.ask("ratings")
    if not duels:
        draft.note("one_player" if table.empty else "too_few_deals")
        return draft.done()
    played = inquiry.games_by_count

    def joined(tables: dict[int, pd.DataFrame]) -> pd.DataFrame:
        return pd.concat(each.assign(players=count, games=played[count]) for count, each in tables.items())

    rated = draft.add("rating", "whole", ("player",), joined({count: each.ratings() for count, each in duels.items()}))
    draft.show(rated.highest())
    draft.note("ratings")
    draft.dots(rated, rated.highest(), "rating", reference=zero)
    if len(inquiry.counts) == 1:
        _league_table(draft, rated)

    draft.ask("cycles")
    _cycles(draft)

    draft.ask("equilibrium")
    originals = _originals(inquiry.run)
    styles = [name for name in inquiry.run.players if originals[name] not in SKILL_LEVELS]
    styles = styles if len(styles) > 1 else inquiry.run.players
    duels = {count: each.pooled(originals) for count, each in duels.items() if each.all_met}
    if not duels:
        draft.note("too_few_deals")
        return draft.done()
    mixes = joined({count: each.equilibrium(styles) for count, each in duels.items()})
    mix = draft.add("equilibrium_share", "share", ("player",), mixes)
    answers = joined({count: each.best_response(styles) for count, each in duels.items()})
    gain = draft.add("best_response_gain", "edge", ("player",), answers)
    draft.show(mix.highest(), gain.findings)
    draft.note("equilibrium")
    draft.dots(mix, mix.highest(), "mix")
    return draft.done()


def _originals(run: Run) -> dict[str, str]:
    """For each player, the first that plays exactly as it does."""
    habits = [player | {"name": "", "source": ""} for player in run.manifest["players"]]
    return {name: run.players[habits.index(habit)] for name, habit in zip(run.players, habits)}


def _league_table(draft: Draft, rated: Answer) -> None:
    words, duels = draft.words, draft.inquiry.table(finishes_ahead).set_index(["player", "rival"])["estimate"]
    ranked = sorted(rated.findings, key=lambda each: -each.estimate)
    names = [each.subject["player"] for each in ranked]
    rivals = names[:_MOST_RIVALS]
    rows = [
        [
            f"{place}. {words.name('player', name)}",
            f"{words.number(rating.estimate, 'whole')} ({rating.span})",
            *(words.number(100 * duels[name, rival], "whole") if (name, rival) in duels else "–" for rival in rivals),
        ]
        for place, (name, rating) in enumerate(zip(names, ranked), 1)
    ]
    draft.sheet("league", ["player", "rating"], rows, 2, [f"{place}." for place in range(1, len(rivals) + 1)])


def _cycles(draft: Draft) -> None:
    table = draft.inquiry.table(finishes_ahead)
    table = judged(table, "share", Band(-np.inf, 0.5, 1.0), alpha=0.1)  # each pair has two rows
    found = []
    for count, part in table[table["verdict"] == "problem"].groupby("players"):
        beats = set(zip(part["player"], part["rival"]))
        for a, b, c in itertools.permutations(draft.inquiry.run.players, 3):
            if a < min(b, c) and {(a, b), (b, c), (c, a)} <= beats:
                found.append((count, a, b, c))
    draft.keep("cycles", pd.DataFrame(found, columns=["players", "first", "second", "third"]))
    for count, *names in found[:4]:
        a, b, c = (draft.words.name("player", name) for name in names)
        draft.note("cycle", n=count, a=a, b=b, c=c)
    if not found:
        draft.note("no_cycle")
