"""Two arms on the same deals: what differs between them, what moved, and what did not."""

import numpy as np
import pandas as pd

from analysis.experiments.changed_cards import ChangedCards
from analysis.experiments.comparison import HEADLINES, QUESTIONS, Comparison, change_unit, half_width, pairing_gains
from analysis.measures.objectives import objective_claimed
from reports.chapters.shifts import instruction, with_wording
from reports.chapters.writer import ChapterWriter, zero
from reports.findings import Findings
from sims.rules.loading import differences, dotted, toml_value
from sims.runs.run import Run

_MOST_SHOWN = 6


def write(writer: ChapterWriter, comparison: Comparison, precision: float | None, cards: ChangedCards | None) -> None:
    tables = comparison.sized_changes(writer.evidence.tolerances)
    writer.ask("what_differs")
    _rule_differences(writer, comparison.before, comparison.after)
    if cards:
        _changed_cards(writer, cards, comparison.after)
    for question, measures in QUESTIONS.items():
        writer.ask(question)
        moved, still = Findings(), Findings()
        for each in measures:
            table = with_wording(
                each, tables[each], writer.words, np.where(tables[each]["moved"], "moved", "not_moved")
            )
            answer = writer.add(f"change_in_{each.name}", change_unit(each), each.keys, table, "experiment")
            for finding in answer.findings:
                (moved if finding.moved else still).append(finding)
            if each.keys and each in (*HEADLINES, objective_claimed):
                largest = sorted(answer.findings, key=lambda finding: abs(finding.estimate))
                writer.dots(answer, largest, "change", reference=zero, ranked=each is objective_claimed)
        writer.show(sorted(moved or still, key=lambda finding: -finding.severity)[: _MOST_SHOWN if moved else 2])
        writer.note("moved_count", moved=len(moved), still=len(still))
    writer.ask("pairing")
    _pairing(writer, comparison, pairing_gains(tables))
    if precision:
        reached = half_width(comparison)
        key = "precision_met" if reached <= precision else "precision_missed"
        writer.note(key, wanted=100 * precision, reached=100 * reached, level=1 - comparison.alpha)


def _changed_cards(writer: ChapterWriter, cards: ChangedCards, after: Run) -> None:
    words, printed = writer.words, dotted(after.ruleset.as_data())
    writer.ask("changed_cards")
    found = writer.include(cards.verdicts, "", words)
    for kind, name in dict.fromkeys((each.kind, each.about) for each in found):
        own = [each for each in found if (each.kind, each.about) == (kind, name)]
        worst = min(own, key=lambda each: (("problem", "inconclusive", "fine").index(each.verdict), -each.severity))
        writer.say(words(f"card.{worst.verdict}", name=words.name(kind, name)))
        writer.show([worst])
    writer.show(writer.include(cards.prices, "", words))
    rows = []
    for changes, figure in cards.fair:
        steps = [{"key": key, "old": printed[key], "new": new} for key, new in changes.items()]
        (proof,) = writer.include([figure], "at_fair_number_", words, is_verdict=False)
        key = "fair_number" if figure.severity <= 0 else "fairer_number"
        writer.note(key, changes=" ".join(instruction(words, step) for step in steps), proof=proof.text)
        rows += steps
    writer.keep("fair_numbers", pd.DataFrame(rows, columns=["key", "old", "new"]))


def _rule_differences(writer: ChapterWriter, before: Run, after: Run) -> None:
    def shown(key: str, value: object) -> str:
        return "–" if value is None else writer.words("common.map") if key == "board.map" else toml_value(value)

    changed = differences(before.ruleset, after.ruleset)
    rows = [[key, shown(key, old), shown(key, new)] for key, (old, new) in changed.items()]
    writer.sheet("differences", ["key", "before", "after"], rows, 3)
    for old, new in zip(before.manifest["players"], after.manifest["players"]):
        if old != new:
            writer.note("player_swapped", before=old["source"], after=new["source"])
    if not rows:
        writer.note("same_rules")


def _pairing(writer: ChapterWriter, comparison: Comparison, table: pd.DataFrame) -> None:
    if comparison.before.seed != comparison.after.seed:
        writer.note("unpaired")
    elif table.empty:
        writer.note("identical_arms")
    else:
        gain = writer.keep("pairing_gain", table)["gain"]
        writer.note("pairing", gain=gain.median(), least=gain.min(), most=gain.max(), games=len(comparison.before))
