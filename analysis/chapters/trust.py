"""How far the verdicts can be trusted: the games behind them, and those that flip under other conditions."""

import pandas as pd

from analysis.chapter import Chapter
from analysis.draft import Draft
from analysis.findings import Findings, findings_of
from analysis.inquiry import JUDGES, Inquiry
from analysis.tally import tally
from analysis.worth import BASELINE

_MOST_FLIPS_SHOWN = 8


def verdicts(inquiry: Inquiry) -> Findings:
    """Every finding that the run's own games can pass a verdict on."""
    tally(inquiry.run, JUDGES)
    found = Findings()
    for each in JUDGES:
        table = inquiry.table(each).query("verdict != 'info'")
        found += findings_of(each.name, each.unit, each.keys, table, inquiry.words, "", len(inquiry.run))
    return found


def write(inquiry: Inquiry) -> Chapter:
    draft, words = Draft("trust", inquiry), inquiry.words
    ours = verdicts(inquiry)
    draft.ask("enough_games")
    rows = []
    for count, games in inquiry.games_by_count.items():
        mine = [each.verdict for each in ours if each.players == count]
        totals = [games, *(mine.count(verdict) for verdict in ("problem", "fine", "inconclusive"))]
        rows.append([words.name("players", count), *(words.number(total, "whole") for total in totals)])
    draft.sheet("games", ["players", "games", "problem", "fine", "inconclusive"], rows)

    draft.ask("players_strength")
    draft.note("computer_players", players=words.listed(words.name("player", name) for name in inquiry.run.players))
    if inquiry.experiments("ladder-"):
        draft.note("see_ladder")

    draft.ask("flips_with_skill")
    if strong := inquiry.experiment(BASELINE):
        _flips(draft, "strong", ours, strong)
    else:
        draft.note("needs_study")

    draft.ask("flips_with_rules")
    readings = inquiry.experiments("reading-")
    for name, reading in readings.items():
        _flips(draft, name, ours, reading)
    if not readings:
        draft.note("needs_full_study")
    return draft.done()


def _flips(draft: Draft, condition: str, ours: Findings, other: Inquiry) -> None:
    theirs, words = {each.id: each for each in verdicts(other)}, draft.words
    pairs = [(each, theirs[each.id]) for each in ours if each.id in theirs]
    settled = [pair for pair in pairs if "inconclusive" not in (pair[0].verdict, pair[1].verdict)]
    flipped = [(here, there) for here, there in settled if here.verdict != there.verdict]
    shaken = sum(here.verdict == "problem" and there.verdict == "inconclusive" for here, there in pairs)
    columns = ["id", "verdict", "estimate", "other_verdict", "other_estimate"]
    table = [(a.id, a.verdict, a.estimate, b.verdict, b.estimate) for a, b in pairs]
    draft.keep(f"verdicts_{condition}", pd.DataFrame(table, columns=columns))
    name = words.name("condition", condition)
    draft.note("flips", condition=name, games=len(other.run), settled=len(settled), flipped=len(flipped), shaken=shaken)
    rows = [
        [
            there.text,
            words(f"verdict.{there.verdict}"),
            f"{words('verdict.' + here.verdict)} ({words.number(here.estimate, here.unit)})",
        ]
        for here, there in sorted(flipped, key=lambda pair: -max(pair[0].severity, pair[1].severity))[
            :_MOST_FLIPS_SHOWN
        ]
    ]
    draft.sheet("flips", ["there", "verdict_there", "verdict_here"], rows, 3, condition=name)
