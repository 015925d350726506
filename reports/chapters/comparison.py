"""Two arms on the same deals: what was changed, what moved, and what did not."""

import pandas as pd

from analysis.experiments.comparison import CANDIDATE, Comparison, change_figures
from analysis.measures.objectives import objective_claimed
from analysis.variants.compare import COMPARED, HEADLINES, QUESTIONS, half_width, pairing_gains
from analysis.variants.health import Variant, told_in_full
from reports.chapters import changed_cards
from reports.findings import Finding
from reports.writing import pictures, tables
from reports.writing.answer import Answer
from reports.writing.variants import tell_healthiest
from reports.writing.writer import ChapterWriter

_MOST_TOLD = 3  # measures in one answer
_MOST_LISTED = 20  # findings.json has the rest


def write(writer: ChapterWriter, variants: list[Variant], comparison: Comparison, precision: float | None) -> None:
    changes = comparison.sized_changes(COMPARED, writer.study.tolerances)
    # A comparison leads with the thing that was changed.
    first = "moved_players" if CANDIDATE in comparison.after.run.players else ""
    told = variants[told_in_full(variants)]
    if told.prices:
        writer.players["strong"] = told.prices.first_test.players_of("strong")
        changed_cards.write(writer, told.prices)
    if not first:
        writer.ask("healthiest")
        tell_healthiest(writer, variants)
        writer.chapter.sections.insert(0, writer.chapter.sections.pop())
    if not (variants[0].study.can_give_verdicts and told.study.can_give_verdicts):
        return  # what moved would be the doing of a player that misjudges the rules

    has_rivals = len(comparison.after.run.players) > 1
    questions = [question for question in QUESTIONS if question != "moved_players" or has_rivals]
    for question in sorted(questions, key=lambda question: question != first):
        writer.ask(question)
        if len(variants) > 2 and question == questions[0]:
            writer.tell("told_in_full", name=told.label, first=variants[0].label)
        answers = []
        for measure in QUESTIONS[question]:
            figures = change_figures(measure, changes[measure])
            figures = figures._replace(run_games=len(comparison.after.run), play=writer.study.play)
            answer = writer.record(figures, lambda shift: "moved" if shift.moved else "not_moved")
            answers.append(answer)
            if measure in HEADLINES:
                _draw(writer, answer, ranked=False)
            elif measure is objective_claimed and _moved(answer):  # a long chart of nothing is of no use
                _draw(writer, answer, ranked=True)
        if question == first:
            for shift in answers[0].at(player=CANDIDATE):
                writer.tell("moved" if shift.moved else "not_moved", shift=shift)
        else:
            _tell_largest(writer, answers)
        _list_moved(writer, answers)

    writer.ask("pairing", aside=True)
    _pairing(writer, comparison, pairing_gains(changes))
    if precision:
        reached = half_width(comparison)
        key = "precision_met" if reached <= precision else "precision_missed"
        writer.tell(key, wanted=100 * precision, reached=100 * reached, level=1 - comparison.alpha)


def _moved(answer: Answer) -> list[Finding]:
    return [finding for finding in answer.findings if finding.moved]


def _draw(writer: ChapterWriter, answer: Answer, ranked: bool) -> None:
    """Draws the changes in one measure as dots, under a title about the one that moved most."""
    most = max(_moved(answer), key=lambda finding: abs(finding.estimate), default=None)
    if not most:
        title = "nothing_moved"
    elif most.estimate > 0:
        title = "most_up"
    else:
        title = "most_down"
    drawing = pictures.dots(answer, writer.words, pictures.zero, ranked)
    writer.draw(f"change_in_{answer.name}", drawing, title, shift=most)


def _tell_largest(writer: ChapterWriter, answers: list[Answer]) -> None:
    """Tells the largest move of each measure, and the other tables at which it goes the same way."""
    largest = [(answer, max(_moved(answer), key=_size)) for answer in answers if _moved(answer)]
    told = sorted(largest, key=lambda pair: -_size(pair[1]))[:_MOST_TOLD]
    alike = [_alike_elsewhere(answer, most) for answer, most in told]
    other_tables = len(writer.words.counts) - 1
    is_everywhere = len(told) > 1 and all(0 < len(others) == other_tables for others in alike)

    if is_everywhere or not any(alike):
        moves = [(most.players, writer.sentence("one_move", shift=most)) for _, most in told]
        writer.section.answer += writer.words.by_table(moves)
    else:
        for (_, most), others in zip(told, alike):
            writer.tell("moved", shift=most)
            if others:
                writer.tell("moved_alike", found=others)
    if is_everywhere:
        writer.tell("all_alike")
    if not largest:
        verdicts = {finding.verdict for answer in answers for finding in answer.findings}
        writer.tell("all_small" if verdicts == {"fine"} else "none_clear")


def _alike_elsewhere(answer: Answer, move: Finding) -> list[Finding]:
    """Returns the moves of the same subject, in the same direction, at other table sizes."""
    others = [other for other in answer.at(**move.subject) if other is not move]
    return [other for other in others if other.moved and other.sign == move.sign]


def _list_moved(writer: ChapterWriter, answers: list[Answer]) -> None:
    """Prints a table of the figures that moved most, each with its value before and after."""
    moved = [finding for answer in answers for finding in _moved(answer)]
    listed = {finding.id for finding in sorted(moved, key=_size)[-_MOST_LISTED:]}
    rows = [
        tables.cells(writer.words, finding, "what", "players", "before", "after", "figure", "span")
        for finding in moved
        if finding.id in listed
    ]
    header = ["figure", "players", "before", "after", "change", "interval"]
    writer.print_table(tables.titled(writer.words, "moved", header, rows, question=writer.section.question))


def _size(finding: Finding) -> float:
    """Returns the size of a move in tolerances, so that measures can be compared."""
    return finding.severity


def _pairing(writer: ChapterWriter, comparison: Comparison, table: pd.DataFrame) -> None:
    """Tells how much was gained by playing both arms on the same deals."""
    if comparison.before.run.seed != comparison.after.run.seed:
        writer.tell("unpaired")
    elif table.empty:
        writer.tell("identical_arms")
    else:
        gain = writer.keep_table("pairing_gain", table)["gain"]
        writer.tell("pairing", gain=gain.median(), least=gain.min(), most=gain.max(), games=len(comparison.before.run))
