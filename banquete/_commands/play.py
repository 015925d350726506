"""`banquete play`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from banquete._commands.arguments import Number, RulesSources, Set, TableSource, UserPath


def play(
    *,
    rules: Annotated[RulesSources | None, Parameter(metavar="R")] = None,
    players: Annotated[TableSource | None, Parameter(metavar="P,P,…")] = None,
    set: Set = None,
    lang: Annotated[str | None, Parameter(metavar="L")] = None,
    port: Number | None = None,
    out: Annotated[UserPath, Parameter(metavar="DIR")] = "runs/games",
    browser: Annotated[bool, Parameter(negative="--no-browser")] = True,
) -> None:
    """Play against the bots in a browser, or set up a real game's position and get advice, until Ctrl-C.

    Args:
        rules: A ruleset for the lobby to offer before the shipped ones; may be repeated. --set changes each.
        lang: en or es. By default the page follows the browser.
        players: A number, or one for each seat, such as you,expert,champion.
        port: 8765 by default, or any free one if that is taken.
        out: The folder of saved games.
        browser: Open the table in the browser.
    """
    from banquete._table.server import serve
    from sims.rules.loading import SHIPPED, load_ruleset
    from sims.rules.schema import Ruleset

    if rules is None:
        sources = []
    elif isinstance(rules, list | tuple):
        sources = list(rules)
    else:
        sources = [rules]

    rulesets: dict[str, Ruleset] = {}
    for source in sources or ["banquete"]:
        ruleset = load_ruleset(source, set)
        name = Path(source).name if isinstance(source, str | Path) else ruleset.name
        if name in SHIPPED and ruleset != load_ruleset(name):
            name = f"{name}*" if ruleset.name == name else ruleset.name
        if name in rulesets:
            name = f"{name} ({len(rulesets) + 1})"
        rulesets[name] = ruleset

    shipped = {name: load_ruleset(name) for name in SHIPPED}
    serve(rulesets | shipped, players, lang, port, out, browser)
