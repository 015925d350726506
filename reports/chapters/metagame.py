"""How the players rate, which beat one another in a circle, and which mix of styles is hardest to beat."""

import numpy as np

from analysis.measures import metagame as measures
from analysis.measures.strategies import finishes_ahead
from reports.chapters.writer import Answer, ChapterWriter, zero

MEASURES = measures.MEASURES
_MOST_RIVALS = 12  # columns of the league table
_MOST_CYCLES = 4


def write(writer: ChapterWriter) -> None:
    metagame = measures.Metagame(writer.evidence.run)
    writer.ask("ratings")
    if (ratings := metagame.ratings()).empty:
        writer.note("too_few_deals" if metagame.has_rivals else "one_player")
        return
    unbounded = [np.isinf(ratings["high"]), np.isinf(ratings["low"])]
    rated = writer.add(
        "rating",
        "whole",
        ("player",),
        ratings.assign(says=np.select(unbounded, ["rating_at_least", "rating_at_most"], "")),
    )
    writer.show(rated.highest())
    writer.note("ratings")
    writer.dots(rated, rated.highest(), "rating", reference=zero)
    if len(writer.evidence.counts) == 1:
        _league_table(writer, rated)

    writer.ask("cycles")
    cycles = writer.keep("cycles", metagame.cycles())
    for count, *names in cycles.head(_MOST_CYCLES).itertuples(index=False):
        a, b, c = (writer.words.name("player", name) for name in names)
        writer.note("cycle", n=count, a=a, b=b, c=c)
    if cycles.empty:
        writer.note("no_cycle")

    writer.ask("equilibrium")
    if (shares := metagame.equilibrium()).empty:
        writer.note("too_few_deals")
        return
    mix = writer.add("equilibrium_share", "share", ("player",), shares)
    gain = writer.add("best_response_gain", "edge", ("player",), metagame.best_response())
    writer.show(mix.highest(), gain.findings)
    writer.note("equilibrium")
    writer.dots(mix, mix.highest(), "mix")


def _league_table(writer: ChapterWriter, rated: Answer) -> None:
    words, duels = writer.words, writer.evidence.table(finishes_ahead).set_index(["player", "rival"])["estimate"]
    ranked = sorted(rated.findings, key=lambda each: -each.estimate)
    names = [each.subject["player"] for each in ranked]
    rivals = names[:_MOST_RIVALS]
    rows = [
        [
            f"{place}. {words.name('player', name)}",
            f"{words.number(rating.estimate, 'whole')} ({rating.span})",
            *(words.number(100 * duels[name, rival], "whole") if (name, rival) in duels else "–" for rival in rivals),
        ]
        for place, (name, rating) in enumerate(zip(names, ranked), 1)
    ]
    writer.sheet("league", ["player", "rating"], rows, 2, [f"{place}." for place in range(1, len(rivals) + 1)])
