"""The plain rule that a study found for a problem with seats, length or tension."""

from analysis.study.plain_rules import remedy_for, were_remedies_sought
from reports.writing.instructions import instructions
from reports.writing.writer import ChapterWriter


def tell_remedy(writer: ChapterWriter, kind: str) -> None:
    """Tells the remedy for a kind of problem, in the answer and for page one, if there is such a problem."""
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
        key = "remedy_levels" if kind == "seat" else "remedy_helps"
        told.append(writer.sentence(key, then=then, before=remedy.problem))
        left = [estimate for estimate in remedy.left if estimate.verdict == "problem"]
        if left:
            told.append(writer.sentence("remedy_falls_short", found=left))
        elif remedy.left:
            told.append(writer.sentence("remedy_may_fall_short"))
    if not remedy or remedy.left:
        told.append(writer.sentence("see_proposal" if study.proposal else "run_balance"))
    writer.section.remedy += told
    writer.diagnosis(kind).remedy += told
