"""How far the verdicts can be trusted: the games behind them, and what moves under other conditions."""

from analysis.checks.catalogue import sources_of_checks
from analysis.checks.estimates import Figures
from analysis.experiments.comparison import change_unit
from analysis.experiments.conditions import Condition, other_play, readings
from analysis.experiments.judging import verdicts
from analysis.experiments.skill import LADDER
from analysis.measures.means import games_by_count
from reports.chapters.shifts import with_wording
from reports.chapters.writer import ChapterWriter

MEASURES = sources_of_checks()
_MOST_SHOWN = 4


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    writer.ask("enough_games")
    rows, checks = [], verdicts(evidence)
    for count, games in games_by_count(writer.reference.run).items():
        mine = [each.verdict for each in checks if each.players == count]
        totals = [games, *(mine.count(verdict) for verdict in ("problem", "fine", "inconclusive"))]
        rows.append([words.name("players", count), *(words.number(total, "whole") for total in totals)])
    writer.sheet("games", ["players", "games", "problem", "fine", "inconclusive"], rows)

    writer.ask("players_strength")
    writer.note("computer_players", players=words.listed(words.name("player", name) for name in evidence.run.players))
    if LADDER.arms(evidence):
        writer.note("see_ladder")

    for question, conditions in (("flips_with_skill", other_play(evidence)), ("flips_with_rules", readings(evidence))):
        writer.ask(question)
        for condition in conditions:
            _what_moves(writer, condition)
        if not conditions:
            writer.note("needs_study")


def _what_moves(writer: ChapterWriter, condition: Condition) -> None:
    words, name = writer.words, writer.words.name("condition", condition.name)
    writer.keep(f"verdicts_{condition.name}", condition.verdicts())
    figures = [
        Figures(
            each.name,
            change_unit(each),
            each.keys,
            with_wording(each, table, words, "shift").assign(condition=name),
            "experiment",
            prefix=f"with_{condition.name}_change_in_",
        )
        for each, table in condition.shifts().items()
    ]
    answers = writer.add_all(figures)
    # The largest of each measure, so that one measure's many rows do not crowd out the others.
    large = [[each for each in answer.findings if each.row["large"]] for answer in answers]
    largest = [max(some, key=lambda each: abs(each.estimate)) for some in large if some]
    writer.show(largest[:_MOST_SHOWN])
    key = "shifts_from_mixed" if condition.usual.play == "mixed" else "shifts"
    total = sum(len(answer.findings) for answer in answers)
    writer.note(key, condition=name, games=len(condition.other.run), large=sum(map(len, large)), total=total)
