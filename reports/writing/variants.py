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
    """Prints the variants' scorecard, and returns the checks of each, with ids that start `draft_1_` and so on."""
    columns = []
    rows = []
    for number, variant in enumerate(variants, 1):
        prefix = f"draft_{number}_"
        words = words_of(writer, variant)
        findings = writer.told(with_a_figure(variant.checks), prefix, words)
        moved = variant.moved_from(variants[0], len(variants) - 1) if number > 1 else set()
        lengths = {new.players: new.estimate > old.estimate for old, new in variant.other_lengths(variants[0])}
        moved_ids = {prefix + check_id for check_id in moved}
        columns.append(Column(variant.label, findings, moved_ids, lengths))

        # They are no problems of the report's own ruleset, so they have no kind there.
        for finding in findings:
            if not finding.card or finding.verdict == "problem":
                writer.chapter.findings.append(replace(finding, kind=""))
        rows += [
            {
                "draft": variant.label,
                "id": check.id,
                "players": check.players,
                "estimate": check.estimate,
                "low": check.low,
                "high": check.high,
                "verdict": check.verdict,
                "moved": check.id in moved,
            }
            for check in variant.checks
        ]
    writer.keep_table("drafts", pd.DataFrame(rows))

    counts = sorted({count for variant in variants for count in variant.study.counts})
    # A long row of drafts goes on in further tables, each beside the first draft.
    for start in range(1, max(len(columns), 2), _MOST_COLUMNS - 1):
        shown = [columns[0], *columns[start : start + _MOST_COLUMNS - 1]]
        writer.section.scorecards.append(side_by_side(shown, Words(writer.words.lang, counts=counts)))
    return [column.findings for column in columns]


def tell_healthiest(writer: ChapterWriter, variants: Sequence[Variant]) -> None:
    """Prints the scorecard of all the variants, and tells which is healthiest and what is still wrong with it."""
    words = writer.words
    checks = print_scorecard(writer, variants)
    judged = [variant for variant in variants if variant.is_judged]
    if len(judged) < len(variants):
        unjudged = words.listed(variant.label for variant in variants if not variant.is_judged)
        writer.tell("not_judged", names=unjudged)
    if len(judged) < 2:
        _tell_other_games(writer, variants, None)
        return

    best, *close = healthiest(variants)
    if len(close) == len(judged) - 1:
        writer.tell("none_healthier")
    elif close:
        writer.tell("healthiest_together", names=words.listed(draft.label for draft in [best, *close]))
    else:
        writer.tell("healthiest", name=best.label)
    told_so_far = len(writer.section.answer)
    if any(set(variant.study.counts) != shared_counts(variants) for variant in variants):
        writer.tell("ranked_on_shared", counts=words.listed(sorted(shared_counts(variants))))
    _tell_other_games(writer, variants, best)

    best_checks = next(findings for variant, findings in zip(variants, checks) if variant is best)
    problems = [summary(group, words_of(writer, best)) for group in groups_of(best_checks)]
    was_just_named = not close and len(writer.section.answer) == told_so_far
    name = words("common.that_draft") if was_just_named else best.label
    if len(problems) > _MOST_PROBLEMS:
        writer.tell("worst_still_wrong", name=name, count=len(problems))
    else:
        writer.tell("still_wrong" if problems else "nothing_wrong", name=name, count=len(problems))
    writer.section.steps += problems[:_MOST_PROBLEMS]


def _tell_other_games(writer: ChapterWriter, variants: Sequence[Variant], best: Variant | None) -> None:
    """Tells what the ranking cannot weigh: a much longer or shorter game, or a table size that not all have.

    It also names any card that no hand can hold. The problems of `best` are left for the list that follows.
    """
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
        if variant is best:
            continue
        checks = [check for check in with_a_figure(variant.checks) if check.players in own_counts]
        own_words = words_of(writer, variant)
        problems = [summary(group, own_words) for group in groups_of(writer.told(checks, "", own_words))]
        writer.section.answer += problems[:_MOST_PROBLEMS] or [words("tell.own_tables_fine")]

    notes = [sentence for variant in variants for sentence in unholdable_cards(words, variant.study.ruleset)]
    writer.section.answer += dict.fromkeys(notes)


def words_of(writer: ChapterWriter, variant: Variant) -> Words:
    return Words(writer.words.lang, variant.study.ruleset, variant.study.play, variant.study.counts)
