"""How the ways to end a game compare."""

from collections.abc import Callable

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
        changes = differences(study.ruleset, arm.run.ruleset)
        _, new_value = next(iter(changes.values()))
        labels[name] = words(f"ending_with.{name}", count=new_value)
    answers = writer.record_all(figures)
    lengths, seats, *tension = answers

    def label(finding: Finding) -> str:
        return labels[finding.subject["way"]]

    moved = _clearly_other(lengths)
    if moved:
        shortest = min(lengths.with_enough_deals(), key=lambda length: length.estimate)
        longest = max(lengths.with_enough_deals(), key=lambda length: length.estimate)
        writer.tell("lengths_differ", shortest=shortest, longest=longest, short=label(shortest), long=label(longest))
    elif lengths.with_enough_deals():
        writer.tell("length_stays")
    _tell_fairest(writer, seats, label)
    _tell_tensest(writer, tension, label)

    shown = []
    for answer in answers:
        for printed in answer.at(way=AS_PRINTED):
            title = words(f"panel.{answer.name}")
            shown.append(panels.Panel(title, answer.by_row(writer.largest_table), printed.estimate))
    shortest_first = sorted(lengths.findings, key=lambda length: length.estimate)
    rows = {length.subject["way"]: label(length) for length in shortest_first}
    drawing = panels.dots(shown, rows, words, own_scales=True) if shown else None
    writer.draw("other_endings", drawing, "ends_move" if moved else "ends_stay", n=writer.largest_table)


def _tell_fairest(writer: ChapterWriter, seats: Answer, label: Callable[[Finding], str]) -> None:
    """Tells which ending brings the seats nearest to even shares, if any beats the printed one."""
    printed = seats.one(way=AS_PRINTED)
    if not printed:
        return
    fairest = min(_clearly_other(seats), key=_unfairness, default=printed)
    if _unfairness(fairest) < _unfairness(printed):
        is_fair = _unfairness(fairest) + fairest.margin < writer.study.tolerances.seat
        key = "ending_levels" if is_fair else "ending_helps"
        writer.tell(key, way=label(fairest), after=fairest, before=printed)
    else:
        writer.tell("no_ending_is_fairer")


def _unfairness(share: Finding) -> float:
    return abs(share.estimate - 1 / share.players)


def _tell_tensest(writer: ChapterWriter, tension: list[Answer], label: Callable[[Finding], str]) -> None:
    """Tells which ending improves a measure of tension most. Lower figures are better."""
    better = []
    for answer in tension:
        for after in _clearly_other(answer):
            before = answer.at(way=AS_PRINTED)[0]
            if after.estimate < before.estimate:
                better.append((after, before))

    if better:
        after, before = min(better, key=lambda pair: pair[0].estimate - pair[1].estimate)
        writer.tell(f"tenser_{after.name}", way=label(after), after=after, before=before)
    elif any(answer.with_enough_deals() for answer in tension):
        writer.tell("no_ending_is_tenser")


def _clearly_other(answer: Answer) -> list[Finding]:
    """Returns the findings of the endings that clearly differ from the printed rules."""
    printed = answer.one(way=AS_PRINTED)
    if not printed:
        return []
    pairs = len(answer.findings) - 1
    return [finding for finding in answer.with_enough_deals() if finding.differs_from(printed, pairs=pairs)]
