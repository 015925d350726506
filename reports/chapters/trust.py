"""How far the verdicts can be trusted: the games behind them, and those that flip under other conditions."""

from analysis.checks.catalogue import checked_measures
from analysis.checks.evidence import Evidence
from analysis.experiments.readings import READINGS, Flips
from analysis.experiments.skill import LADDER, STRONG
from analysis.measures.means import games_by_count
from reports.chapters.writer import ChapterWriter
from reports.findings import told

MEASURES = checked_measures()
_MOST_FLIPS_SHOWN = 8


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    writer.ask("enough_games")
    rows = []
    for count, games in games_by_count(evidence.run).items():
        mine = [each.verdict for each in evidence.verdicts if each.players == count]
        totals = [games, *(mine.count(verdict) for verdict in ("problem", "fine", "inconclusive"))]
        rows.append([words.name("players", count), *(words.number(total, "whole") for total in totals)])
    writer.sheet("games", ["players", "games", "problem", "fine", "inconclusive"], rows)

    writer.ask("players_strength")
    writer.note("computer_players", players=words.listed(words.name("player", name) for name in evidence.run.players))
    if LADDER.arms(evidence):
        writer.note("see_ladder")

    for question, arms, otherwise in (
        ("flips_with_skill", STRONG.arms(evidence), "needs_study"),
        ("flips_with_rules", READINGS.arms(evidence), "needs_full_study"),
    ):
        writer.ask(question)
        for name, arm in arms.items():
            _flips(writer, name, arm)
        if not arms:
            writer.note(otherwise)


def _flips(writer: ChapterWriter, condition: str, other: Evidence) -> None:
    flips, words = Flips.between(writer.evidence, other), writer.words
    writer.keep(f"verdicts_{condition}", flips.table())
    name = words.name("condition", condition)
    counts = {"settled": len(flips.settled), "flipped": len(flips.flipped), "shaken": flips.shaken}
    writer.note("flips", condition=name, games=len(other.run), **counts)
    rows = [
        [
            told(there, words).text,
            words(f"verdict.{there.verdict}"),
            f"{words('verdict.' + here.verdict)} ({words.number(here.estimate, here.unit)})",
        ]
        for here, there in flips.flipped[:_MOST_FLIPS_SHOWN]
    ]
    writer.sheet("flips", ["there", "verdict_there", "verdict_here"], rows, 3, condition=name)
