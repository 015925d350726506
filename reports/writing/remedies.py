"""The plain rule that a study found for a problem with seats, length or tension."""

from analysis.study.plain_rules import remedy_for, were_remedies_sought
from reports.writing.instructions import instructions
from reports.writing.writer import ChapterWriter


def tell_remedy(writer: ChapterWriter, kind: str) -> None:
    """In the answer, and for page one. Nothing is told if there is no such problem."""
    study = writer.study
    words = writer.words
    if not were_remedies_sought(study, kind):
        return
    remedy = remedy_for(study, kind)
    if not remedy:
        told = [writer.sentence("no_plain_rule")]
    else:
        told = [" ".join(instructions(words, study.ruleset, remedy.ruleset).values())]
        (then,) = writer.include([remedy.then], f"with_{kind}_remedy_", words, is_verdict=False)
        told.append(
            writer.sentence("remedy_helps" if kind != "seat" else "remedy_levels", then=then, before=remedy.problem)
        )
        left = [each for each in remedy.left if each.verdict == "problem"]
        if left:
            told.append(writer.sentence("remedy_falls_short", found=left))
        elif remedy.left:
            told.append(writer.sentence("remedy_may_fall_short"))
    if not remedy or remedy.left:
        told.append(writer.sentence("see_proposal" if study.proposal else "run_balance"))
    writer.section.remedy += told
    writer.diagnosis(kind).remedy += told
