"""How much of a result is the deal, and how much the player. All of it comes from a study's experiments."""

from analysis.cards.bans import ban_costs
from analysis.checks.observing import observed
from analysis.evaluation.audience import UNDERDOG_PLAY
from analysis.measures.strategies import underdog
from analysis.study.luck import DECKS, ladder, variance_shares
from reports.writing import pictures, tables
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter


def write(writer: ChapterWriter) -> None:
    study = writer.study
    words = writer.words
    shares = variance_shares(study)
    rungs = ladder(study)
    writer.ask("luck" if shares else "ladder", aside=not shares)
    if not shares and not rungs:
        writer.remark("needs_study")
    for answer in writer.record_all(rungs):
        _tell_ladder(writer, answer)
        if not shares:  # a question has one picture
            _draw_ladder(writer, answer)
    for run in UNDERDOG_PLAY.arms(study).values():
        wins = writer.record(observed(run, underdog, study.tolerances, "underdog"))
        if wins.with_enough_deals():
            writer.tell("underdog", found=wins.with_enough_deals())
    for answer in writer.record_all(shares):
        _decks(writer, answer)
        writer.ask("mechanics", aside=True)
        writer.print_table(tables.grid(words, "bans", writer.record_all(ban_costs(study))))


def _tell_ladder(writer: ChapterWriter, rungs: Answer) -> None:
    """Tells in one sentence how the player on each rung of the skill ladder fares at the largest table."""
    words = writer.words
    count = writer.largest_table
    steps = rungs.with_enough_deals(count)
    if steps:
        told = []
        for step in steps:
            player = words.name("player", step.subject["player"])
            told.append(words("tell.rung", rung=step, player=player))
        writer.tell("ladder", steps=words.listed(told), found=steps, n=count, even=1 / count)


def _draw_ladder(writer: ChapterWriter, rungs: Answer) -> None:
    steps = rungs.with_enough_deals(writer.largest_table)
    is_rising = steps and all(step.low > 1 / writer.largest_table for step in steps)
    drawing = pictures.dots(rungs, writer.words, pictures.even_share, ranked=False)
    writer.draw("ladder", drawing, "skill_counts" if is_rising else "ladder")


def _decks(writer: ChapterWriter, causes: Answer) -> None:
    """Tells how much of a result is due to the players, and which deck brings the most luck."""
    who = writer.words.who(writer.study.styles_play)
    players = causes.with_enough_deals(cause="players")
    if players:
        writer.tell("variance", found=players, who=who)
    ranked = causes.where(causes.table["cause"].isin(DECKS)).ranked(writer.largest_table)
    stands_out = len(ranked) > 1 and ranked[0].clearly_above(ranked[1])
    if stands_out:
        writer.tell("luckiest_deck", deck=ranked[0])
    writer.remark("variance")
    drawing = pictures.dots(causes, writer.words, pictures.zero)
    title = "luckiest_deck" if stands_out else "variance"
    writer.draw(causes.name, drawing, title, deck=ranked[0] if ranked else None, who=who)
