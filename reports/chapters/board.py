"""Which sites and cells pay, what pigeon cards are worth, and how much blocking matters."""

from operator import methodcaller

from analysis.experiments import cards
from analysis.measures import board as measures
from reports.chapters.writer import ChapterWriter, even_share, zero
from reports.charts.board import Scene, board, heat_map

_FEWEST_GAMES = 30  # for a cell to be coloured by its owners' wins


MEASURES = measures.MEASURES


def write(writer: ChapterWriter) -> None:
    evidence = writer.evidence
    writer.ask("sites")
    writer.show(writer.answer(measures.side_win_share).highest())
    writer.note("observed")
    _heat_maps(writer)

    writer.ask("pigeon_worth")
    played = writer.answer(measures.pigeon_played)
    holders = writer.answer(measures.pigeon_win_share)
    if forced := writer.add_all(cards.pigeon_worths(evidence)):
        writer.show(forced[0].highest(), forced[1].highest(writer.most))
        writer.note("pigeon_worth")
        writer.dots(forced[0], forced[0].highest(), "lead", reference=zero)
    elif holders:
        writer.show(holders.highest())
        writer.note("pigeon_observed")
        writer.dots(holders, holders.highest(), "win_share", reference=even_share)
    writer.show(played.lowest(writer.most))

    writer.ask("blocking")
    writer.show(writer.answer(measures.boxed_in).findings)
    writer.show(
        *(writer.answer(each).at(writer.most) for each in (measures.boxed_in_win_share, measures.covered_win_share))
    )

    writer.ask("typical_game")
    _typical_game(writer)


def _heat_maps(writer: ChapterWriter) -> None:
    words, ruleset = writer.words, writer.evidence.run.ruleset
    for each, axis, centre in (
        (measures.site_terraces, "terraces", None),
        (measures.cell_win_share, "win_share", 1 / writer.most),
    ):
        table = writer.keep_each(each.name, methodcaller("table", each)).query("players == @writer.most")
        table = table[table["games"] >= _FEWEST_GAMES]
        if len(table):
            best = table.loc[table["estimate"].idxmax()]
            title = words(
                f"says.{each.name}", n=writer.most, x=int(best["x"]), y=int(best["y"]), value=best["estimate"]
            )
            chart = heat_map(title, table, words, ruleset, writer.most, each.unit, words(f"axis.{axis}"), centre)
            writer.chart(each.name, chart)


def _typical_game(writer: ChapterWriter) -> None:
    run, words = writer.reference.run, writer.words
    game, seats, opened, tiles = measures.typical_game(run, writer.most)
    restaurants = [
        (row.restaurant, row.seat, [(row.x + i * row.across, row.y + i * (not row.across)) for i in range(row.length)])
        for row in opened.itertuples()
    ]
    cells = [list(zip(own["x"], own["y"])) for own in (tiles[tiles["seat"] == seat] for seat in seats["seat"])]
    names = [f"{words.name('seat', row.seat)} ({words.name('player', row.player)})" for row in seats.itertuples()]
    winner = seats.loc[seats["rank"].idxmin()]
    reason = words.name("end_reason", game["end_reason"])
    title = words("board.typical", game=game["game"], rounds=game["rounds"], reason=reason)
    writer.note("typical_game", **winner.to_dict() | {"name": names[winner["seat"]], "margin": game["margin"]})
    writer.chart(
        "typical_game", board(title, Scene(restaurants, cells, list(seats["total"])), words, run.ruleset, names)
    )
