"""`banquete prototype`"""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import Lang, Out, Rules, Seats, Set
from sims.errors import InputError, unknown

if TYPE_CHECKING:
    from reports.prototype.files import Prototype


def prototype(
    *,
    rules: Rules = "banquete",
    changed: bool = False,
    paper: Annotated[str, Parameter(metavar="a4|letter")] = "a4",
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    out: Out = None,
) -> "Prototype":
    """Write a variant as a game to print and play: its rules, cards, boards, tiles and score sheet.

    Args:
        changed: Print only the components that the boxed game lacks.
        paper: The size of the sheets.
    """
    from banquete._commands.command_line import command_line
    from reports.prototype.files import PAPERS, write_prototype
    from reports.prototype.order import Order
    from reports.wording import Words
    from sims.files.text import fold
    from sims.rules.loading import load_ruleset, shipped_behind
    from sims.runs.folder import output_folder
    from sims.runs.plan import player_counts

    ruleset = load_ruleset(rules, set)
    words = Words(lang, ruleset)
    counts = player_counts(ruleset, seats) or ruleset.player_counts
    size = fold(str(paper))
    if size not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    folder = output_folder(out, ["prototype", ruleset.as_data(), counts, changed, size, words.lang])
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; the output needs a folder")

    order = Order(ruleset, counts, shipped_behind(rules, ruleset), only_changed=bool(changed))
    return write_prototype(
        order, words, size, folder, lambda scores: command_line("playtests", scores, rules=rules, settings=set)
    )
