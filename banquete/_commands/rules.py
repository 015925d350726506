"""`banquete rules`"""

from typing import TYPE_CHECKING

from banquete._commands.arguments import File, RulesSource, Set

if TYPE_CHECKING:
    from sims.rules.schema import Ruleset


def rules(source: RulesSource = "banquete", *, set: Set = None, new: File = None) -> "Ruleset":
    """Check a ruleset, and give it with every key resolved.

    Args:
        source: A shipped ruleset (banquete, published), a TOML file or a workbook.
        new: Write it to this .toml or .xlsx file, with help for each key, as the start of a variant.
    """
    from sims.files.values import user_path
    from sims.rules.loading import load_ruleset
    from sims.rules.starter import write_starter

    ruleset = load_ruleset(source, set)
    if new is not None:
        write_starter(ruleset, user_path(new))
    return ruleset
