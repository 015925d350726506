"""The changes that `balance` proposes, as they fared on unseen deals, and what they break."""

from typing import Any

import pandas as pd

from analysis.checks.estimates import Estimate, problems_among
from analysis.experiments.comparison import change_unit
from analysis.experiments.proposal import Proposal
from analysis.measures.endings import mean_rounds
from reports.chapters.shifts import subject_label, with_wording
from reports.chapters.writer import ChapterWriter
from reports.charts.plots import before_and_after
from reports.findings import Finding
from reports.wording import Words
from sims.rules.loading import toml_value

MEASURES = ()
_MOST_SHOWN = 5
_PREFIX = "change_in_"


def write(writer: ChapterWriter, proposal: Proposal | None = None) -> None:
    writer.ask("which_changes")
    if not (proposal := proposal or Proposal.of_study(writer.evidence)):
        writer.note("needs_full_study")
        return
    left = problems_among(proposal.after.verdicts)
    if proposal.changes:
        _tell_changes(writer, proposal)
    else:
        unsure = sum(each.verdict == "inconclusive" for each in proposal.after.verdicts)
        writer.note("nothing_helps" if left else "no_change_needed", trials=proposal.trials, unsure=unsure)
    writer.ask("problems_left")
    writer.note("problems_left", count=len(left))
    writer.show(writer.include(left, "left_", Words(writer.words.lang, proposal.after.run.ruleset))[:_MOST_SHOWN])


def _tell_changes(writer: ChapterWriter, proposal: Proposal) -> None:
    words, shifts = writer.words, dict[str, Finding]()
    for each, table in proposal.shift_tables.items():
        table = with_wording(each, table, words, "change")
        answer = writer.add(_PREFIX + each.name, change_unit(each), each.keys, table, "experiment")
        shifts |= {finding.id.removeprefix(_PREFIX): finding for finding in answer.findings}

    rows, mended = [], []
    for step in proposal.changes:
        aims, outcome = proposal.aims(step), proposal.outcome(step)
        proof = shifts[aims[0]].text if aims else ""
        sentence = words(f"outcome.{outcome}", change=_instruction(words, step), evidence=proof)
        rows.append({"key": step["key"], "old": step["old"], "new": step["new"], "outcome": outcome, "text": sentence})
        writer.say(sentence)
        mended += aims[:4]
    writer.keep("proposal", pd.DataFrame(rows))
    writer.show(shifts[key] for key in mended)
    writer.note("confirmation", trials=proposal.trials, games=len(proposal.after.run))
    differences = [[row["key"], toml_value(row["old"]), toml_value(row["new"])] for row in rows]
    writer.sheet("differences", ["key", "before", "after"], differences, 3)
    for unit in ("share", "points"):
        keys = [key for key in mended if (proposal.old[key].unit == "share") == (unit == "share")]
        if pairs := [(_label(words, proposal.old[key]), proposal.old[key], proposal.new[key]) for key in keys]:
            chart = before_and_after(shifts[keys[0]].text, pairs, words, unit, words(f"axis.{unit}"))
            writer.chart(f"before_and_after_{unit}", chart)

    writer.ask("what_breaks")
    worse = proposal.worsened()
    writer.show(shifts[key] for key in worse[:_MOST_SHOWN])
    writer.note("got_worse", count=len(worse))
    writer.show(shifts[key] for key, each in proposal.shifts.items() if each.moved and each.measure == mean_rounds.name)


def _label(words: Words, estimate: Estimate) -> str:
    return f"{subject_label(words, estimate.measure, estimate.subject)} ({words.name('players', estimate.players)})"


def _instruction(words: Words, step: dict[str, Any]) -> str:
    table, *middle, last = step["key"].split(".")
    old, new = (", ".join(map(str, each)) if isinstance(each, list) else each for each in (step["old"], step["new"]))
    name = words.name(table.removesuffix("s"), middle[0]) if middle and table != "players" else "".join(middle)
    key = f"change.{table}_{last}"
    return words(key if words.has(key) else "change.other", name=name, key=step["key"], old=old, new=new)
