"""How the players rate, which beat one another in a circle, and which mix of styles is hardest to beat."""

import math

import pandas as pd

from analysis.checks.estimates import Estimate, Figures
from analysis.measures import metagame as measures
from analysis.measures.strategies import finishes_ahead
from reports.chapter import PrintedTable
from reports.writing import pictures
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter

MIXED_MEASURES = measures.MEASURES
_MOST_RIVALS = 12  # columns of the league table
_MOST_CYCLES = 3
_IN_THE_MIX = 0.05


def write(writer: ChapterWriter) -> None:
    metagame = measures.Metagame(writer.study.styles)
    writer.ask("ratings", aside=True)
    ratings = metagame.ratings()
    if ratings.empty:
        writer.remark("too_few_deals" if metagame.has_rivals else "one_player")
        return
    rated = writer.record(_by_player(writer, "rating", "whole", ratings), _rating_message)
    _ratings(writer, rated)

    writer.ask("equilibrium", aside=True)
    shares = metagame.equilibrium()
    if not shares.empty:
        mix = writer.record(_by_player(writer, "equilibrium_share", "share", shares))
        gain = writer.record(_by_player(writer, "best_response_gain", "edge", metagame.best_response()))
        _equilibrium(writer, mix, gain)
    cycles = writer.keep_table("cycles", metagame.cycles())
    for count, *names in cycles.head(_MOST_CYCLES).itertuples(index=False):
        players = {key: writer.words.name("player", name) for key, name in zip("abc", names)}
        writer.tell("cycle", n=count, **players)
    if cycles.empty and len(writer.study.styles.run.players) > 2:
        writer.tell("no_cycle")


def _by_player(writer: ChapterWriter, name: str, unit: str, table: pd.DataFrame) -> Figures:
    return Figures(name, unit, ("player",), table, "observed", play=writer.study.styles_play)


def _rating_message(rating: Estimate) -> str:
    if math.isinf(rating.high):
        return "rating_at_least"
    return "rating_at_most" if math.isinf(rating.low) else "rating"


def _ratings(writer: ChapterWriter, rated: Answer) -> None:
    """Draws the ratings, and calls the top player the strongest only if it clearly finishes ahead of the second."""
    count = rated.counts[-1]
    ranked = sorted(rated.at(count), key=lambda rating: -rating.estimate)
    first, second = ranked[:2]
    duels = writer.look_up(writer.study.observe_styles(finishes_ahead))
    duel = duels.one(count, player=first.subject["player"], rival=second.subject["player"])
    is_clear = bool(duel and duel.low > 0.5)
    writer.rest_on([first, second])
    key = "strongest" if is_clear else "no_strongest"
    writer.tell(key, first=first, second=second, duel=duel)
    if math.isinf(first.high):
        writer.tell("never_lost", first=first)
    if len(ranked) > 2:
        writer.tell("weakest", last=ranked[-1])
    writer.remark("ratings")

    drawing = pictures.dots(rated, writer.words, pictures.zero)
    writer.draw(rated.name, drawing, key, first=first)
    if len(writer.study.counts) == 1:
        _league_table(writer, rated, duels)


def _equilibrium(writer: ChapterWriter, mix: Answer, gain: Answer) -> None:
    count = mix.counts[-1]
    parts = [share for share in mix.ranked(count) if share.estimate >= _IN_THE_MIX]
    if parts:
        writer.tell("mix", count=len(parts), found=parts, first=parts[0])
    reply = gain.one(count)
    if reply and reply.sign > 0:
        writer.tell("best_reply", reply=reply)
    writer.remark("equilibrium")


def _league_table(writer: ChapterWriter, rated: Answer, duels: Answer) -> None:
    """Prints the players by rating, with how often in 100 meetings each finishes ahead of each of the top rivals."""
    words = writer.words
    ahead = duels.by_row(writer.largest_table)
    writer.chapter.findings += ahead.values()
    best_first = sorted(rated.findings, key=lambda rating: -rating.estimate)
    ranked = {rating.subject["player"]: rating for rating in best_first}
    rivals = list(ranked)[:_MOST_RIVALS]

    rows = []
    for place, (name, rating) in enumerate(ranked.items(), 1):
        row = [f"{place}. {words.name('player', name)}", f"{words.figure(rating)} ({rating.span})"]
        for rival in rivals:
            duel = ahead.get((name, rival))
            row.append(words.number(100 * duel.estimate, "whole") if duel else "–")
        rows.append(row)

    header = [words("column.player"), words("column.rating")]
    header += [f"{place}." for place in range(1, len(rivals) + 1)]
    writer.print_table(PrintedTable(words("caption.league"), header, rows, 2, in_place=True))
