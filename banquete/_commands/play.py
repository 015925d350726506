"""`banquete play`"""

from typing import Annotated

from cyclopts import Parameter

from banquete._commands.arguments import Lang, Number, Rules, Set, TableSource, UserPath


def play(
    *,
    rules: Rules = "banquete",
    players: Annotated[TableSource | None, Parameter(metavar="P,P,…")] = None,
    set: Set = None,
    lang: Lang = "en",
    port: Number | None = None,
    out: Annotated[UserPath, Parameter(metavar="DIR")] = "runs/games",
    browser: Annotated[bool, Parameter(negative="--no-browser")] = True,
) -> None:
    """Play against the bots in a browser, or set up a real game's position and get advice, until Ctrl-C.

    Args:
        players: A number, or one for each seat, such as you,expert,champion.
        port: 8765 by default, or any free one if that is taken.
        out: The folder of saved games.
        browser: Open the table in the browser.
    """
    from banquete._table.server import serve
    from sims.rules.loading import load_ruleset

    serve(load_ruleset(rules, set), players, lang, port, out, browser)
