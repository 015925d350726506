"""Which sites and cells pay, what pigeon cards are worth, how much blocking matters, and a typical game."""

from analysis.cards.forced_cards import pigeon_worths
from analysis.measures import board as measures
from reports.charts.board import board, heat_map
from reports.writing import tables
from reports.writing.writer import ChapterWriter

MEASURES = measures.MEASURES
_FEWEST_GAMES = 30  # for a cell to be coloured by its owners' wins


def write(writer: ChapterWriter) -> None:
    words = writer.words
    writer.ask("typical_game", aside=True)
    _typical_game(writer)

    writer.ask("sites", aside=True)
    writer.tell_spread("sides", writer.answer(measures.side_win_share))
    boxed = writer.answer(measures.boxed_in)
    if boxed.with_enough_deals():
        writer.tell("boxed_in", found=boxed.with_enough_deals())
    writer.remark("observed")
    _heat_maps(writer)

    writer.ask("pigeon_worth", aside=True)
    played = writer.answer(measures.pigeon_played)
    holders = writer.answer(measures.pigeon_win_share)
    forced = writer.record_all(pigeon_worths(writer.study))
    writer.print_table(tables.grid(words, "pigeons_drawn", [played, holders, *forced]))


def _heat_maps(writer: ChapterWriter) -> None:
    """Prints heat maps of the terraces at each site and of the win share of each cell, at the largest table."""
    words = writer.words
    ruleset = writer.study.ruleset
    count = writer.largest_table
    for measure, centre in ((measures.site_terraces, None), (measures.cell_win_share, 1 / count)):
        means = writer.keep_table(measure.name, writer.study.reference.mean(measure))
        table = means.query("players == @count")
        table = table[table["games"] >= _FEWEST_GAMES]
        if len(table):
            title = words(f"title.{measure.name}")
            caption = words(f"shows.{measure.name}", n=count)
            chart = heat_map(title, table, words, ruleset, count, measure.unit, caption, centre)
            writer.print_chart(measure.name, chart)


def _typical_game(writer: ChapterWriter) -> None:
    from reports.one_game.replay import Replay  # these load Numba, and most chapters do without that
    from sims.runs.replaying import CannotReplay

    run = writer.study.reference.run
    words = writer.words
    game, winner = measures.typical_game(run, writer.largest_table)
    try:
        replay = Replay.of(run, int(game["game"]), words.lang)
    except CannotReplay:
        return

    seat_name = words.name("seat", winner["seat"])
    values = winner.to_dict() | {"name": seat_name, "margin": game["margin"]}
    writer.tell("typical_game", **values)
    if winner["bonus"]:
        writer.tell("typical_bonus", points=winner["bonus"])

    reason = words.name("end_reason", game["end_reason"])
    title = words("board.typical", rounds=game["rounds"], reason=reason)
    chart = board(title, replay.last_scene, words, run.ruleset, replay.names)
    writer.print_chart("typical_game", chart)
