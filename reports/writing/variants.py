"""Several rulesets in one scorecard, and what is still wrong with one of them."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.variants.health import Variant, healthiest
from reports.findings import Findings
from reports.wording import Words
from reports.wording.cards import unholdable_cards
from reports.writing.problems import groups_of, summary, with_a_figure
from reports.writing.scorecard import Column, side_by_side
from reports.writing.writer import ChapterWriter

_MOST_COLUMNS = 5
_MOST_PROBLEMS = 6


def print_scorecard(writer: ChapterWriter, variants: Sequence[Variant]) -> list[Findings]:
    """Returns the checks of each. Their ids start with `draft_1_`, `draft_2_` and so on."""
    columns, rows = [], []
    for number, variant in enumerate(variants, 1):
        prefix, words = f"draft_{number}_", words_of(writer, variant)
        found = writer.told(with_a_figure(variant.checks), prefix, words)
        moved = variant.moved_from(variants[0], len(variants) - 1) if number > 1 else set()
        columns.append(Column(variant.label, found, {prefix + each for each in moved}))
        # They are no problems of the report's own ruleset, so they have no kind there.
        writer.chapter.findings += [
            replace(each, kind="") for each in found if not each.card or each.verdict == "problem"
        ]
        rows += [
            {"draft": variant.label, "id": each.id, "players": each.players, "estimate": each.estimate}
            | {"low": each.low, "high": each.high, "verdict": each.verdict, "moved": each.id in moved}
            for each in variant.checks
        ]
    writer.keep_table("drafts", pd.DataFrame(rows))
    # A long row of drafts goes on in further tables, each beside the first draft.
    for start in range(1, max(len(columns), 2), _MOST_COLUMNS - 1):
        some = [columns[0], *columns[start : start + _MOST_COLUMNS - 1]]
        writer.section.scorecards.append(side_by_side(some, writer.words))
    return [column.findings for column in columns]


def tell_healthiest(writer: ChapterWriter, variants: Sequence[Variant]) -> None:
    """With the scorecard of them all."""
    words, checks = writer.words, print_scorecard(writer, variants)
    notes = [sentence for variant in variants for sentence in unholdable_cards(words, variant.study.ruleset)]
    writer.section.remedy += dict.fromkeys(notes)
    judged = [variant for variant in variants if variant.is_judged]
    if len(judged) < len(variants):
        unjudged = words.listed(variant.label for variant in variants if not variant.is_judged)
        writer.tell("not_judged", names=unjudged)
    if len(judged) < 2:
        return
    best, *close = healthiest(variants)
    found = next(some for variant, some in zip(variants, checks) if variant is best)
    if len(close) == len(judged) - 1:
        writer.tell("none_healthier")
    elif close:
        writer.tell("healthiest_together", names=words.listed(each.label for each in [best, *close]))
    else:
        writer.tell("healthiest", name=best.label)
    problems = [summary(group, words_of(writer, best)) for group in groups_of(found)]
    name = best.label if close else words("common.that_draft")
    writer.tell("still_wrong" if problems else "nothing_wrong", name=name, count=len(problems))
    writer.section.steps += problems[:_MOST_PROBLEMS]


def words_of(writer: ChapterWriter, variant: Variant) -> Words:
    return Words(writer.words.lang, variant.study.ruleset, variant.study.play, writer.words.counts)
