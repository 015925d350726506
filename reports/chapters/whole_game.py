"""What an expansion does to the whole game, beside the rules that it extends."""

from analysis.checks.estimates import Estimate
from analysis.experiments.study import Study
from analysis.measures.endings import mean_rounds, minutes
from analysis.measures.strategies import mean_points
from analysis.measures.usage import restaurant_taken
from reports.chapter import PrintedTable
from reports.writing.writer import ChapterWriter

_NOTICEABLE = {mean_rounds: 0.04, minutes: 0.04, mean_points: 0.15, restaurant_taken: 0.3}  # as a part of the figure
_LEAST_POINTS = 1.0


def write(writer: ChapterWriter, extended: Study) -> None:
    words = writer.words
    (count,) = extended.counts
    writer.ask("whole_game")
    rows = []
    moved: dict[str, list[tuple[Estimate, Estimate]]] = {measure.name: [] for measure in _NOTICEABLE}
    for measure, part in _NOTICEABLE.items():
        before = {figure.id: figure for figure in extended.observe(measure).estimates()}
        after = [figure for figure in writer.study.observe(measure).estimates() if figure.id in before]
        for new in after:
            old = before[new.id]
            least = max(part * abs(old.estimate), _LEAST_POINTS * (measure is mean_points))
            has_moved = new.differs_from(old, least, len(after))
            is_shown = measure is not restaurant_taken or (has_moved and new.estimate < old.estimate)
            if is_shown:
                writer.include([old], "extended_", words, is_verdict=False)
                writer.include([new], "expanded_", words, is_verdict=False)
                what = words.format_field(new, "what")
                rows.append([what[:1].upper() + what[1:], words.figure(old), words.figure(new)])
            if is_shown and has_moved:
                moved[measure.name].append((old, new))

    for old, new in moved[mean_rounds.name]:
        writer.tell("game_longer" if new.estimate > old.estimate else "game_shorter", old=old, new=new)
    for old, new in moved[mean_points.name]:
        writer.tell("source_moves", old=old, new=new)
    passed_over = [new for _, new in moved[restaurant_taken.name]]
    if passed_over:
        writer.tell("passed_over", found=passed_over, count=len(passed_over))
    if not writer.section.answer:
        writer.tell("same_game")
    header = [words("column.figure"), words("column.without_expansion"), words("column.with_expansion")]
    caption = words("caption.whole_game", n=count, rules=extended.ruleset.name)
    writer.print_table(PrintedTable(caption, header, rows, in_place=True))
