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
    words = writer.words
    if study.has_strong_play:
        tell_standings(writer, [Challenged.of_study(study)])
    if not study.passes_verdicts:
        return
    writer.ask("what_moves")
    conditions = [*other_play(study), *readings(study)]
    shifts = {each.name: shifts_under(writer, each) for each in conditions}
    large = {name: _largest(answers) for name, answers in shifts.items()}
    if any(answer.solid() for answers in shifts.values() for answer in answers.values()):
        _tell(writer, conditions, large)
    if conditions:
        writer.draw(
            "what_moves",
            shift_panels(writer, shifts, _DRAWN),
            "some_move" if any(large.values()) else "none_move",
            n=writer.largest,
        )
        writer.remark("shifts")
    else:
        writer.tell("untested_trust")
    writer.chapter.findings += [each for found in large.values() for each in found]
    rows = [
        [condition_label(writer, name), *tables.cells(words, each, "what", "players", "figure", "span")]
        for name, found in large.items()
        for each in found
    ]
    writer.print_table(
        tables.titled(words, "shifts", ["condition", "figure", "players", "change", "interval"], rows, 2)
    )

    fit = Fit.of(study)
    if fit:
        playtests.cite(writer, fit)

    writer.ask("enough_games", aside=True)
    rows = []
    checks = Evaluation(study).verdicts
    for count, games in study.reference.games_by_count.items():
        totals = [games, *map([each.verdict for each in checks if each.players == count].count, VERDICTS_AS_TOLD)]
        rows.append([str(count), *(words.number(total, "whole") for total in totals)])
    writer.print_table(tables.titled(words, "games", ["players", "games", *VERDICTS_AS_TOLD], rows))


def _largest(shifts: Shifts) -> list[Finding]:
    """The largest of each measure that is large at all, so that one measure's many rows do not crowd out the others."""
    large = ([each for each in answer.findings if each.moved_far] for answer in shifts.values())
    return [max(some, key=lambda each: abs(each.estimate)) for some in large if some]


def _tell_reversals(writer: ChapterWriter, conditions: list[Condition]) -> bool:
    """Conditions that reverse the same verdict share a sentence. Returns whether any does."""
    words = writer.words
    turned: dict[tuple[str, Verdict, str], list[str]] = {}
    for condition in conditions:
        found = list(condition.reversals())
        for kind, verdict in dict.fromkeys((each.kind, each.verdict) for each in found):
            where = words.tables(each.players for each in found if (each.kind, each.verdict) == (kind, verdict))
            turned.setdefault((kind, verdict, where), []).append(condition_label(writer, condition.name))
    for (kind, verdict, where), labels in turned.items():
        writer.tell(
            f"turns_{verdict}", conditions=_either(words, labels), what=words(f"verdict_on.{kind}"), where=where
        )
    return bool(turned)


def _importance(shift: Finding) -> tuple[bool, float, str]:
    return shift.name not in _OF_SCORES, shift.severity, shift.id


def _either(words: Words, labels: list[str]) -> str:
    return words("common.or_with").join(labels)


def _tell(writer: ChapterWriter, conditions: list[Condition], large: dict[str, list[Finding]]) -> None:
    for found in large.values():
        writer.rest_on(found)
    if not _tell_reversals(writer, conditions):
        writer.tell("verdicts_hold_but" if any(large.values()) else "verdicts_hold")
    for names in (("strong",), ("search",), tuple(large.keys() - {"strong", "search"})):
        pairs = [(each, name) for name in names for each in large.get(name, ())]
        if pairs:
            # The ways to end a game have told of the timing already, from games of their own.
            most, name = max(pairs, key=lambda pair: (pair[1] != "end_timing", _importance(pair[0])))
            writer.tell("moves_most", shift=most, condition=condition_label(writer, name))
    still = [condition_label(writer, name) for name, found in large.items() if not found]
    if still:
        writer.tell("nothing_moves", conditions=_either(writer.words, still))
