"""How far the verdicts can be trusted: the games behind them, and what moves under other conditions."""

from analysis.checks.estimates import Verdict
from analysis.checks.observing import checked_measures
from analysis.evaluation.evaluation import Evaluation
from analysis.measures.measured_run import plain_measures
from analysis.playtests.fit import Fit
from analysis.study.conditions import Condition, other_play, readings
from reports.chapters import playtests
from reports.findings import Finding
from reports.wording import Words
from reports.writing import tables
from reports.writing.shifts import Shifts, condition_label, shift_panels, shifts_under
from reports.writing.standing import Challenged, tell_standings
from reports.writing.writer import VERDICTS_AS_TOLD, ChapterWriter

MEASURES = MIXED_MEASURES = plain_measures(checked_measures(play=""))
_DRAWN = [("seat_win_share", {"seat": 0}), ("mean_rounds", {}), ("majorities_decide", {})]
_OF_SCORES = ("mean_score", "winning_margin")  # these pass no verdict, so they are told last


def write(writer: ChapterWriter) -> None:
    study = writer.study
    if study.has_strong_play:
        tell_standings(writer, [Challenged.of_study(study)])
    if not study.can_give_verdicts:
        return

    writer.ask("what_moves")
    _what_moves(writer)

    fit = Fit.of(study)
    if fit:
        playtests.cite(writer, fit)

    writer.ask("enough_games", aside=True)
    _print_games(writer)


def _what_moves(writer: ChapterWriter) -> None:
    """Tells which figures move with other players, or under other readings of the rules."""
    words = writer.words
    conditions = [*other_play(writer.study), *readings(writer.study)]
    shifts = {condition.name: shifts_under(writer, condition) for condition in conditions}
    large = {name: _largest(answers) for name, answers in shifts.items()}
    if any(answer.with_enough_deals() for answers in shifts.values() for answer in answers.values()):
        _tell(writer, conditions, large)
    if conditions:
        drawing = shift_panels(writer, shifts, _DRAWN)
        title = "some_move" if any(large.values()) else "none_move"
        writer.draw("what_moves", drawing, title, n=writer.largest_table)
        writer.remark("shifts")
    else:
        writer.tell("untested_trust")

    rows = []
    for name, moves in large.items():
        writer.chapter.findings += moves
        for move in moves:
            cells = tables.cells(words, move, "what", "players", "figure", "span")
            rows.append([condition_label(writer, name), *cells])
    header = ["condition", "figure", "players", "change", "interval"]
    writer.print_table(tables.titled(words, "shifts", header, rows, 2))


def _print_games(writer: ChapterWriter) -> None:
    """Prints how many games each table size had, and how many checks got each verdict."""
    words = writer.words
    checks = Evaluation(writer.study).verdicts
    rows = []
    for count, games in writer.study.reference.games_by_count.items():
        verdicts = [check.verdict for check in checks if check.players == count]
        totals = [games, *(verdicts.count(verdict) for verdict in VERDICTS_AS_TOLD)]
        rows.append([str(count), *(words.number(total, "whole") for total in totals)])
    writer.print_table(tables.titled(words, "games", ["players", "games", *VERDICTS_AS_TOLD], rows))


def _largest(shifts: Shifts) -> list[Finding]:
    """Returns the largest shift of each measure that moved far.

    One is enough, since a measure's many rows would crowd out the other measures.
    """
    largest = []
    for answer in shifts.values():
        large = [shift for shift in answer.findings if shift.moved_far]
        if large:
            largest.append(max(large, key=lambda shift: abs(shift.estimate)))
    return largest


def _tell_reversals(writer: ChapterWriter, conditions: list[Condition]) -> bool:
    """Tells which conditions reverse a verdict, and returns whether any does.

    Conditions that reverse the same verdict share a sentence.
    """
    words = writer.words
    turned: dict[tuple[str, Verdict, str], list[str]] = {}
    for condition in conditions:
        counts_by_verdict: dict[tuple[str, Verdict], list[int]] = {}
        for check in condition.reversals():
            counts_by_verdict.setdefault((check.kind, check.verdict), []).append(check.players)
        for (kind, verdict), counts in counts_by_verdict.items():
            where = words.tables(counts)
            turned.setdefault((kind, verdict, where), []).append(condition_label(writer, condition.name))
    for (kind, verdict, where), labels in turned.items():
        what = words(f"verdict_on.{kind}")
        writer.tell(f"turns_{verdict}", conditions=_either(words, labels), what=what, where=where)
    return bool(turned)


def _importance(shift: Finding) -> tuple[bool, float, str]:
    return shift.name not in _OF_SCORES, shift.severity, shift.id


def _either(words: Words, labels: list[str]) -> str:
    return words("common.or_with").join(labels)


def _tell(writer: ChapterWriter, conditions: list[Condition], large: dict[str, list[Finding]]) -> None:
    """Tells whether the verdicts hold under other conditions, what moves most, and which conditions move nothing.

    `large` holds the figures that moved far, by the name of the condition.
    """
    for moves in large.values():
        writer.rest_on(moves)
    if not _tell_reversals(writer, conditions):
        writer.tell("verdicts_hold_but" if any(large.values()) else "verdicts_hold")

    for names in (("strong",), ("search",), sorted(large.keys() - {"strong", "search"})):
        pairs = [(move, name) for name in names for move in large.get(name, ())]
        if pairs:
            most, name = max(pairs, key=lambda pair: _importance(pair[0]))
            writer.tell("moves_most", shift=most, condition=condition_label(writer, name))
    still = [condition_label(writer, name) for name, moves in large.items() if not moves]
    if still:
        writer.tell("nothing_moves", conditions=_either(writer.words, still))
