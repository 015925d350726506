"""The changes that `balance` proposes, as they fared on unseen deals, and what they break."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from analysis.checks.estimates import Estimate, problems_among
from analysis.variants.proposal import Proposal
from reports.charts import panels
from reports.wording import Words
from reports.writing import tables
from reports.writing.instructions import instruction
from reports.writing.problems import tell_problems
from reports.writing.writer import ChapterWriter
from sims.rules.keys import toml_value

_MOST_SHOWN = 3
_SHARES = ("share", "edge", "percent")


def write(writer: ChapterWriter, proposal: Proposal | None = None) -> None:
    writer.ask("which_changes")
    if not (proposal := proposal or Proposal.of_study(writer.study)):
        writer.remark("needs_full_study")
        return
    left = problems_among(proposal.new.values())
    if proposal.changes:
        _tell_changes(writer, proposal)
    else:
        unsure = sum(each.verdict == "inconclusive" for each in proposal.new.values())
        unsettled = proposal.unsettled()
        key = "nothing_helps" if left or unsettled else "no_change_needed"
        writer.tell(key, trials=proposal.trial_count, unsure=unsure, count=proposal.trial_count)
        for each in unsettled[:_MOST_SHOWN]:
            writer.tell("unsettled", problem=each, n=each.players)
    _trials(writer, proposal.trials)

    writer.ask("problems_left")
    if proposal.changes:
        _side_effects(writer, proposal)
    words = Words(writer.words.lang, proposal.after.ruleset)
    remaining = writer.include(left, "left_", words)
    writer.tell("problems_left" if remaining else "no_problem_left")
    tell_problems(writer, remaining)


def _tell_changes(writer: ChapterWriter, proposal: Proposal) -> None:
    words, rows = writer.words, []
    by_aim: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    remedies: dict[tuple[str, str], dict[str, str]] = {}
    for step in proposal.changes:
        by_aim.setdefault(tuple(proposal.aims(step)), []).append(step)
    aimed = list(dict.fromkeys(key for aims in by_aim for key in aims))
    writer.tell("changes", count=len(proposal.changes), trials=proposal.trial_count)
    for aims, steps in by_aim.items():  # changes with the same aims were only ever tested together
        outcome, proof = proposal.outcome(steps[0]), _moved(words, proposal, aims[0]) if aims else ""
        change = " ".join(instruction(words, step) for step in steps)
        sentence = words(f"outcome.{outcome}", change=change, evidence=proof).strip()
        sentence = " ".join([sentence, *_still_wrong(words, proposal, aims, outcome)])
        writer.section.steps.append(sentence)
        rows += [
            {key: step[key] for key in ("key", "old", "new")} | {"outcome": outcome, "text": sentence} for step in steps
        ]
        for problem in {_problem(proposal.old[key]) for key in aims}:
            remedies.setdefault(problem, {})[change] = outcome
    for problem, found in remedies.items():
        outcome, own = _overall(found.values()), [key for key in aimed if _problem(proposal.old[key]) == problem]
        remedy = writer.diagnosis(*problem).remedy
        remedy += [*found, words(f"tell.remedy_{outcome}"), *_still_wrong(words, proposal, own, outcome)]
        if len(found) < len(by_aim):
            remedy.append(words("tell.remedy_together"))
    writer.keep_table("proposal", pd.DataFrame(rows))
    writer.remark("confirmation", games=len(proposal.after.reference.run))
    differences = [[row["key"], toml_value(row["old"]), toml_value(row["new"])] for row in rows]
    writer.print_table(tables.titled(words, "proposal", ["key", "before", "after"], differences, 3))
    title = _overall(row["outcome"] for row in rows)
    for unit in ("share", "points"):
        keys = [key for key in aimed if (proposal.old[key].unit in _SHARES) == (unit == "share")]
        pairs = [(proposal.old[key], proposal.new[key]) for key in keys]
        writer.draw(f"before_and_after_{unit}", _before_and_after(words, pairs), title)


def _still_wrong(words: Words, proposal: Proposal, aims: Iterable[str], outcome: str) -> list[str]:
    """What is left of a problem that was only eased."""
    if outcome != "eased":
        return []
    left = problems_among(proposal.new[key] for key in aims)
    return [words("tell.still_a_problem", found=left) if left else words("tell.may_remain")]


def _problem(estimate: Estimate) -> tuple[str, str]:
    return estimate.kind, "all" if estimate.kind == "seat" else estimate.about


def _overall(outcomes: Iterable[str]) -> str:
    first, *others = set(outcomes)
    return "eased" if others else first


def _before_and_after(words: Words, pairs: list[tuple[Estimate, Estimate]]) -> panels.Drawing | None:
    shown = []
    labels: dict[str, str] = {}
    for count in sorted({old.players for old, _ in pairs}):
        here = {words.quantity(old.name, old.subject): (old, new) for old, new in pairs if old.players == count}
        bands = {label: new.tolerance for label, (_, new) in here.items() if new.tolerance}
        marks, hollow = ({label: pair[side] for label, pair in here.items()} for side in (1, 0))
        shown.append(panels.Panel(words.name("players", count), marks, None, None, hollow, bands))
        labels |= {label: label for label in here}
    return panels.dots(shown, dict(sorted(labels.items())), words, as_moves=True) if shown else None


def _side_effects(writer: ChapterWriter, proposal: Proposal) -> None:
    worse = proposal.worsened()
    writer.tell("got_worse" if worse else "nothing_worse", count=len(worse))
    writer.section.answer += [_moved(writer.words, proposal, key) for key in worse[:_MOST_SHOWN]]
    lengths = writer.record(proposal.length_change(), "change")
    if moved := [each for each in lengths.findings if each.moved]:
        writer.tell("length_changes", found=moved)
    for figures in proposal.players_changes():
        moved = [each for each in writer.record(figures, "change").findings if each.moved]
        writer.show(sorted(moved, key=lambda each: -abs(each.estimate))[:_MOST_SHOWN])
        if not moved:
            writer.tell("players_stay")


def _trials(writer: ChapterWriter, trials: list[dict[str, Any]]) -> None:
    words, rows = writer.words, []
    for trial in trials:
        figure = trial["figure"]
        changes = "; ".join(f"{key} = {toml_value(value)}" for key, value in trial["changes"].items())
        what = words.quantity(figure["name"], figure["subject"])
        value = words.number(figure["estimate"], figure["unit"], (figure["high"] - figure["low"]) / 2)
        result = words("trial.kept" if trial["kept"] else "trial.cured" if trial["cured"] else "trial.short")
        rows.append([changes or words("trial.unchanged"), what, str(figure["players"]), value, result])
    if trials:
        table = pd.json_normalize(trials, max_level=0)
        writer.keep_table(
            "trials", table.drop(columns="figure").assign(figure=[each["figure"]["estimate"] for each in trials])
        )
    writer.print_table(tables.titled(words, "trials", ["trial", "worst_figure", "players", "value", "result"], rows, 2))


def _moved(words: Words, proposal: Proposal, key: str) -> str:
    old, new = proposal.old[key], proposal.new[key]
    return words("tell.goes", old=old, new=new)
