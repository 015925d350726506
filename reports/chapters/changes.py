"""The changes that `balance` proposes, as they fared on unseen deals, and what they break."""

from typing import Any

import pandas as pd

from analysis.checks.estimates import Estimate, by_problem, problems_among
from analysis.experiments.proposal import Proposal
from analysis.measures.endings import mean_rounds
from reports.chapters.shifts import instruction, subject_label, with_wording
from reports.chapters.writer import ChapterWriter
from reports.charts.plots import before_and_after
from reports.wording import Words
from sims.rules.loading import toml_value

MEASURES = ()
_MOST_SHOWN = 5


def write(writer: ChapterWriter, proposal: Proposal | None = None) -> None:
    writer.ask("which_changes")
    if not (proposal := proposal or Proposal.of_study(writer.evidence)):
        writer.note("needs_full_study")
        return
    left = problems_among(proposal.new.values())
    if proposal.changes:
        _tell_changes(writer, proposal)
    else:
        unsure = sum(each.verdict == "inconclusive" for each in proposal.new.values())
        writer.note("nothing_helps" if left else "no_change_needed", trials=proposal.trial_count, unsure=unsure)
    if proposal.trials:
        writer.ask("trials")
        _trials(writer, proposal.trials)
    writer.ask("problems_left")
    writer.note("problems_left", count=len(by_problem(left)))
    writer.show(writer.include(left, "left_", Words(writer.words.lang, proposal.after.run.ruleset))[:_MOST_SHOWN])


def _tell_changes(writer: ChapterWriter, proposal: Proposal) -> None:
    words = writer.words
    shifts = writer.add_all(
        each._replace(table=with_wording(each, each.table, words, "change")) for each in proposal.shifts
    )
    rows, mended = [], dict[str, None]()
    for step in proposal.changes:
        aims, outcome = proposal.aims(step), proposal.outcome(step)
        proof = _moved(words, proposal, aims[0]) if aims else ""
        sentence = words(f"outcome.{outcome}", change=instruction(words, step), evidence=proof)
        rows.append({"key": step["key"], "old": step["old"], "new": step["new"], "outcome": outcome, "text": sentence})
        writer.say(sentence)
        mended |= dict.fromkeys(aims[:4])
    writer.keep("proposal", pd.DataFrame(rows))
    writer.note("confirmation", trials=proposal.trial_count, games=len(proposal.after.reference.run))
    differences = [[row["key"], toml_value(row["old"]), toml_value(row["new"])] for row in rows]
    writer.sheet("differences", ["key", "before", "after"], differences, 3)
    for unit in ("share", "points"):
        keys = [key for key in mended if (proposal.old[key].unit in ("share", "edge", "percent")) == (unit == "share")]
        if pairs := [(_label(words, proposal.old[key]), proposal.old[key], proposal.new[key]) for key in keys]:
            chart = before_and_after(_moved(words, proposal, keys[0]), pairs, words, unit, words(f"axis.{unit}"))
            writer.chart(f"before_and_after_{unit}", chart)

    writer.ask("what_breaks")
    worse = proposal.worsened()
    writer.note("got_worse", count=len(worse))
    for key in worse[:_MOST_SHOWN]:
        writer.say(_moved(words, proposal, key))
    lengths = [each for each in shifts if each.name == mean_rounds.name][-1]
    writer.show(each for each in lengths.findings if each.moved)


def _trials(writer: ChapterWriter, trials: list[dict[str, Any]]) -> None:
    words, rows = writer.words, []
    for trial in trials:
        figure = trial["figure"]
        changes = "; ".join(f"{key} = {toml_value(value)}" for key, value in trial["changes"].items())
        what = f"{subject_label(words, figure['name'], figure['subject'])} ({words.name('players', figure['players'])})"
        result = words("trial.kept" if trial["kept"] else "trial.cured" if trial["cured"] else "trial.short")
        rows.append(
            [changes or words("trial.unchanged"), what, words.number(figure["estimate"], figure["unit"]), result]
        )
    writer.keep(
        "trials",
        pd.json_normalize(trials, max_level=0)
        .drop(columns="figure")
        .assign(figure=[each["figure"]["estimate"] for each in trials]),
    )
    writer.note("trials")
    writer.sheet("trials", ["trial", "worst_figure", "value", "result"], rows, 2)


def _moved(words: Words, proposal: Proposal, key: str) -> str:
    old, new = proposal.old[key], proposal.new[key]
    figures = {"old": words.number(old.estimate, old.unit), "new": words.number(new.estimate, new.unit)}
    return words(
        "says.goes", n=old.players, who=words.who(old.play), what=subject_label(words, old.name, old.subject), **figures
    )


def _label(words: Words, estimate: Estimate) -> str:
    return f"{subject_label(words, estimate.name, estimate.subject)} ({words.name('players', estimate.players)})"
