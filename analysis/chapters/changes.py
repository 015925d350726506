"""The changes that `balance` proposes, as they fared on unseen deals, and what they break."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.chapter import Chapter
from analysis.chapters.trust import verdicts
from analysis.charts.plots import before_and_after
from analysis.draft import Draft
from analysis.experiments.comparing import Comparison, change_table, change_unit, subject_label
from analysis.findings import Finding, Findings
from analysis.inquiry import EXPERIMENTS, JUDGES, Inquiry
from analysis.tolerances import Tolerances
from analysis.wording import Words
from sims.rules.loading import toml_value
from sims.runs.run import Run

PROPOSAL, RULESET = "proposal.json", "balanced.toml"
_MOST_SHOWN = 5


def write(inquiry: Inquiry) -> Chapter:
    folder = inquiry.run.path / EXPERIMENTS / "balance"
    if (folder / PROPOSAL).exists():
        return tell(folder, inquiry.tolerances, inquiry.lang)
    draft = Draft("changes", inquiry)
    draft.ask("which_changes")
    draft.note("needs_full_study")
    return draft.done()


def arms_of(folder: Path) -> list[Run]:
    return [Run(folder / name) for name in json.loads((folder / PROPOSAL).read_bytes())["arms"].values()]


def tell(folder: Path, tolerances: Tolerances, lang: str) -> Chapter:
    proposal = json.loads((folder / PROPOSAL).read_bytes())
    arms = [Inquiry(run, tolerances, lang) for run in arms_of(folder)]
    draft, after = Draft("changes", arms[0]), verdicts(arms[-1])
    draft.ask("which_changes")
    if proposal["changes"]:
        _tell_changes(draft, proposal, Comparison(arms[0].run, arms[1].run), verdicts(arms[0]), after)
    else:
        unsure = sum(each.verdict == "inconclusive" for each in after)
        draft.note("nothing_helps" if after.problems else "no_change_needed", trials=proposal["trials"], unsure=unsure)
    draft.ask("problems_left")
    draft.note("problems_left", count=len(after.problems))
    draft.show(draft.include(after.problems, "left_")[:_MOST_SHOWN])
    return draft.done()


def _tell_changes(
    draft: Draft, proposal: dict[str, Any], comparison: Comparison, before: Findings, after: Findings
) -> None:
    words, old, new = draft.words, {each.id: each for each in before}, {each.id: each for each in after}
    shifts, moved = {}, set()
    for each, table in comparison.changes(list(JUDGES)).items():
        table = change_table(each, table, words, "change")
        answer = draft.add(f"change_in_{each.name}", change_unit(each), each.keys, table, "experiment")
        for finding, has_moved in zip(answer.findings, answer.table["moved"]):
            shifts[finding.id.removeprefix("change_in_")] = finding
            moved |= {finding.id.removeprefix("change_in_")} if has_moved else set()

    rows, mended = [], []
    for step in proposal["changes"]:
        aims = sorted(
            (key for key in step["aims"] if key in shifts and key in old and key in new),
            key=lambda key: -old[key].severity,
        )
        # The aim was fixed before these deals were played, so its plain interval is a fair test.
        better = [
            key for key in aims if new[key].severity < old[key].severity and shifts[key].low * shifts[key].high > 0
        ]
        cured = all(new[key].severity <= 0 for key in aims)
        outcome = "unconfirmed" if not (aims and aims[0] in better) else "mended" if cured else "eased"
        evidence = shifts[aims[0]].text if aims else ""
        sentence = words(f"outcome.{outcome}", change=describe(words, step), evidence=evidence)
        rows.append({"key": step["key"], "old": step["old"], "new": step["new"], "outcome": outcome, "text": sentence})
        draft.say(sentence)
        mended += aims[:4]
    draft.keep("proposal", pd.DataFrame(rows))
    draft.show(shifts[key] for key in mended)
    draft.note("confirmation", trials=proposal["trials"], games=len(comparison.after))
    draft.sheet(
        "differences",
        ["key", "before", "after"],
        [[row["key"], toml_value(row["old"]), toml_value(row["new"])] for row in rows],
        3,
    )
    for unit, axis in (("share", "share"), ("points", "points")):
        pairs = [
            (_label(words, old[key]), old[key], new[key])
            for key in mended
            if (old[key].unit == "share") == (unit == "share")
        ]
        if pairs:
            draft.chart(
                f"before_and_after_{unit}",
                before_and_after(shifts[pairs[0][1].id].text, pairs, words, unit, words(f"axis.{axis}")),
            )

    draft.ask("what_breaks")
    worse = [
        key for key in sorted(moved) if key in old and key in new and new[key].severity > max(old[key].severity, 0)
    ]
    # A card is judged against the overall figure, which moves with it, so only a clear problem counts there.
    worse = [key for key in worse if "majority_card" not in new[key].subject or new[key].verdict == "problem"]
    draft.show(shifts[key] for key in sorted(worse, key=lambda key: -new[key].severity)[:_MOST_SHOWN])
    draft.note("got_worse", count=len(worse))
    draft.show(shifts[key] for key in sorted(moved) if key.startswith("mean_rounds"))


def _label(words: Words, finding: Finding) -> str:
    return f"{subject_label(words, finding.measure, finding.subject)} ({words.name('players', finding.players)})"


def describe(words: Words, step: dict[str, Any]) -> str:
    """A change as an instruction to the designer."""
    table, *middle, last = step["key"].split(".")
    old, new = (", ".join(map(str, each)) if isinstance(each, list) else each for each in (step["old"], step["new"]))
    name = words.name(table.removesuffix("s"), middle[0]) if middle and table != "players" else "".join(middle)
    key = f"change.{table}_{last}"
    return words(key if words.has(key) else "change.other", name=name, key=step["key"], old=old, new=new)
