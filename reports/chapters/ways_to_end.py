"""How the ways to end a game compare."""

from analysis.study.ways_to_end import AS_PRINTED, ENDINGS, ways_to_end
from reports.charts import panels
from reports.findings import Finding
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter
from sims.rules.keys import differences


def write(writer: ChapterWriter) -> None:
    study = writer.study
    words = writer.words
    figures = ways_to_end(study)
    if not figures:
        writer.remark("needs_study")
        return
    labels = {AS_PRINTED: words(f"ending_with.{AS_PRINTED}")}
    for name, arm in ENDINGS.arms(study).items():
        labels[name] = words(
            f"ending_with.{name}", count=next(iter(differences(study.ruleset, arm.run.ruleset).values()))[1]
        )
    answers = [writer.record(each) for each in figures]
    lengths, seats, *tension = answers

    def label(finding: Finding) -> str:
        return labels[finding.subject["way"]]

    moved = _clearly_other(lengths)
    if moved:
        shortest, longest = (pick(lengths.solid(), key=lambda each: each.estimate) for pick in (min, max))
        writer.tell("lengths_differ", shortest=shortest, longest=longest, short=label(shortest), long=label(longest))
    elif lengths.solid():
        writer.tell("length_stays")
    printed = seats.one(way=AS_PRINTED)
    if printed:

        def unfairness(finding: Finding) -> float:
            return abs(finding.estimate - 1 / finding.players)

        fairest = min(_clearly_other(seats), key=unfairness, default=printed)
        if unfairness(fairest) < unfairness(printed):
            is_fair = unfairness(fairest) + fairest.margin < study.tolerances.seat
            writer.tell(
                "ending_levels" if is_fair else "ending_helps", way=label(fairest), after=fairest, before=printed
            )
        else:
            writer.tell("no_ending_is_fairer")
    pairs = [(each, answer.at(way=AS_PRINTED)[0]) for answer in tension for each in _clearly_other(answer)]
    better = [(each, was) for each, was in pairs if each.estimate < was.estimate]
    if better:
        after, before = min(better, key=lambda pair: pair[0].estimate - pair[1].estimate)
        writer.tell(f"tenser_{after.name}", way=label(after), after=after, before=before)
    elif any(answer.solid() for answer in tension):
        writer.tell("no_ending_is_tenser")
    shown = [
        panels.Panel(words(f"panel.{each.name}"), each.by_row(writer.largest), usual.estimate)
        for each in answers
        for usual in each.at(way=AS_PRINTED)
    ]
    rows = {each.subject["way"]: label(each) for each in sorted(lengths.findings, key=lambda each: each.estimate)}
    drawing = panels.dots(shown, rows, words, own_scales=True) if shown else None
    writer.draw("other_endings", drawing, "ends_move" if moved else "ends_stay", n=writer.largest)


def _clearly_other(answer: Answer) -> list[Finding]:
    """Those that differ from the printed rules."""
    printed = answer.one(way=AS_PRINTED)
    return [each for each in answer.solid() if printed and each.differs_from(printed, pairs=len(answer.findings) - 1)]
