"""A change to the rules, as a designer would be told it."""

from typing import Any

from reports.wording import Words
from reports.wording.cards import effects_text
from sims.rules.keys import split_key


def instruction(words: Words, step: dict[str, Any]) -> str:
    """A change of one key, from `old` to `new`, as the designer would be told it."""
    table, *middle, last = split_key(step["key"], is_whole_card=step["new"] is False)
    if step["new"] is False:
        return words("change.cut", name=words.name(table.removesuffix("s"), last))

    def shown(value: Any) -> str:
        if middle[1:] in (["effects"], ["on_open"]):
            return effects_text(words, {last: value})
        if table == "majority_cards":
            return words.listed(words.name("majority", each) for each in value)
        if last == "shape":
            return "/".join(value)
        if last == "needs":
            return words.listed(need["at_least"] for need in value)
        listed = value if isinstance(value, list) else [value]
        return ", ".join(
            words.name("ingredient", each) if last == "cost" and isinstance(each, str) else str(each) for each in listed
        )

    name = "".join(middle) if table == "players" else words.name(table.removesuffix("s"), middle[0] if middle else last)
    inner = [{"effects": "effect", "on_open": "effect"}.get(each, each) for each in middle[1:]]
    messages = (*inner, f"{table}_{last}_{step['new']}", f"{table}_{last}", table, "other")
    key = next(each for each in messages if words.has(f"change.{each}"))
    return words(f"change.{key}", name=name, key=step["key"], old=shown(step["old"]), new=shown(step["new"]))
