"""Several rulesets in one scorecard, and what is still wrong with one of them."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.evaluation.evaluation import with_a_figure
from analysis.variants.health import Variant, healthiest, shared_counts
from reports.findings import Findings
from reports.wording import Words
from reports.wording.cards import unholdable_cards
from reports.writing.problems import groups_of, summary
from reports.writing.scorecard import Column, side_by_side
from reports.writing.writer import ChapterWriter

_MOST_COLUMNS = 5
_MOST_PROBLEMS = 6
_MOST_LENGTHS = 3


def print_scorecard(writer: ChapterWriter, variants: Sequence[Variant]) -> list[Findings]:
    """Returns the checks of each. Their ids start with `draft_1_`, `draft_2_` and so on."""
    columns = []
    rows = []
    for number, variant in enumerate(variants, 1):
        prefix = f"draft_{number}_"
        words = words_of(writer, variant)
        found = writer.told(with_a_figure(variant.checks), prefix, words)
        moved = variant.moved_from(variants[0], len(variants) - 1) if number > 1 else set()
        lengths = {new.players: new.estimate > old.estimate for old, new in variant.other_lengths(variants[0])}
        columns.append(Column(variant.label, found, {prefix + each for each in moved}, lengths))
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
    counts = sorted({count for variant in variants for count in variant.study.counts})
    # A long row of drafts goes on in further tables, each beside the first draft.
    for start in range(1, max(len(columns), 2), _MOST_COLUMNS - 1):
        some = [columns[0], *columns[start : start + _MOST_COLUMNS - 1]]
        writer.section.scorecards.append(side_by_side(some, Words(writer.words.lang, counts=counts)))
    return [column.findings for column in columns]


def tell_healthiest(writer: ChapterWriter, variants: Sequence[Variant]) -> None:
    """With the scorecard of them all."""
    words = writer.words
    checks = print_scorecard(writer, variants)
    notes = [sentence for variant in variants for sentence in unholdable_cards(words, variant.study.ruleset)]
    writer.section.remedy += dict.fromkeys(notes)
    judged = [variant for variant in variants if variant.is_judged]
    if len(judged) < len(variants):
        unjudged = words.listed(variant.label for variant in variants if not variant.is_judged)
        writer.tell("not_judged", names=unjudged)
    _tell_other_games(writer, variants)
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
    if any(set(variant.study.counts) != shared_counts(variants) for variant in variants):
        writer.tell("ranked_on_shared", counts=words.listed(sorted(shared_counts(variants))))
    problems = [summary(group, words_of(writer, best)) for group in groups_of(found)]
    name = best.label if close else words("common.that_draft")
    writer.tell("still_wrong" if problems else "nothing_wrong", name=name, count=len(problems))
    writer.section.steps += problems[:_MOST_PROBLEMS]


def _tell_other_games(writer: ChapterWriter, variants: Sequence[Variant]) -> None:
    """What the ranking cannot weigh: a much longer or shorter game, and a table size that only some drafts have."""
    words = writer.words
    first = variants[0]
    far_off = [variant for variant in variants if variant.other_lengths(first)]
    for variant in far_off[:_MOST_LENGTHS]:
        old, new = variant.other_lengths(first)[-1]
        message = "much_longer" if new.estimate > old.estimate else "much_shorter"
        writer.tell(message, name=variant.label, first=first.label, old=old, new=new)
    if len(far_off) > _MOST_LENGTHS:
        writer.tell("more_lengths", names=words.listed(variant.label for variant in far_off[_MOST_LENGTHS:]))

    for variant in variants:
        own_counts = sorted(set(variant.study.counts) - shared_counts(variants))
        if not own_counts or not variant.is_judged:
            continue
        writer.tell("own_tables", name=variant.label, counts=words.listed(own_counts))
        checks = [check for check in with_a_figure(variant.checks) if check.players in own_counts]
        own_words = words_of(writer, variant)
        problems = [summary(group, own_words) for group in groups_of(writer.told(checks, "", own_words))]
        writer.section.answer += problems[:_MOST_PROBLEMS] or [words("tell.own_tables_fine")]


def words_of(writer: ChapterWriter, variant: Variant) -> Words:
    return Words(writer.words.lang, variant.study.ruleset, variant.study.play, variant.study.counts)
