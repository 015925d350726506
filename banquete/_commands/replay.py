"""`banquete replay`"""

from typing import TYPE_CHECKING

from banquete._commands.arguments import File, Lang, Number, ReplaySource

if TYPE_CHECKING:
    from reports.one_game.replay import Replay


def replay(
    source: ReplaySource,
    game: Number | None = None,
    *,
    record: File = None,
    html: File = None,
    lang: Lang = "en",
) -> "Replay":
    """Tell a stored game, or check a record, move by move.

    Args:
        source: A run's folder, or a record.
        game: Which game of the run, from 0.
        record: Write the game as a record.
        html: Write a web page that steps through the game.
    """
    from analysis.advice.swings import moments_of
    from banquete._table.replay_page import replay_page
    from reports.one_game.replay import Replay
    from sims.files.output import check_suffix, json_text, write_keeping_the_old
    from sims.files.values import user_path

    played = Replay.of(source, game, lang)
    if record:
        write_keeping_the_old(check_suffix(user_path(record), ".json"), json_text(played.record))
    if html:
        path = check_suffix(user_path(html), ".html", ".htm")
        write_keeping_the_old(path, replay_page(played, moments_of(played.reader), lang))
    return played
