"""What a first game teaches, when each thing first matters, and what everything on the screen is."""

from typing import Any

from banquete._table.words import TableWords
from reports.box.rulebook import told_rules
from sims.engine.position import Position, Setup
from sims.engine.state import PHASES

_LESSONS = ("aim", "objectives", "draw", "actions", "open", "build", "place", "pigeons", "majorities", "claim",
            "keep_or_share", "discard", "end")  # fmt: skip
_ALL_FROM_ROUND = 4
_MEANINGS = ("market", "common", "majorities", "supply", "end", "income", "score", "row", "hidden", "deck",
             "ring", "paving", "pigeon_cell", "decor", "terrace", "restaurant",
             "ingredient", "wild", "coin", "objective", "claimed", "story", "target", "blocked")  # fmt: skip


def lessons_of(setup: Setup, words: TableWords) -> dict[str, dict[str, str]]:
    values = _values(setup, words)
    return {key: {"title": words(f"lesson.{key}_title"), "text": words(f"lesson.{key}", **values)} for key in _LESSONS}


def meanings_of(setup: Setup, words: TableWords) -> dict[str, str]:
    values = _values(setup, words)
    return {key: words(f"meaning.{key}", **values) for key in _MEANINGS}


def _values(setup: Setup, words: TableWords) -> dict[str, Any]:
    """Gives this variant's numbers, and its rules as the rulebook words them."""
    table = setup.ruleset.table(setup.players)
    places = words.listed(points for points in table.majority_points if points)
    return dict(setup.ruleset.rules) | told_rules(setup.ruleset, [setup.players], words) | {"places": places}


def lessons_due(position: Position, offers: list[dict[str, Any]], is_near_the_end: bool) -> list[str]:
    """Lists the lessons that bear on the decision at hand, in the order to teach them.

    After a few rounds all the others follow, so that a first game leaves none out.
    """
    game = position.game
    ruleset = position.setup.ruleset
    phase = PHASES[game.phase]
    verbs = {offer["verb"] for offer in offers if not offer.get("is_futile")}
    seat = game.seats[game.seat]
    pigeon_cells = ruleset.square(position.setup.players).pigeons
    reaches_a_pigeon = any(offer["verb"] == "terrace" and pigeon_cells[offer["cell"][::-1]] for offer in offers)
    is_due = {
        "aim": True,
        "objectives": phase == "set_up",
        "draw": phase == "draw",
        "actions": phase == "action",
        "open": "open" in verbs,
        "build": "build" in verbs,
        "place": "terrace" in verbs,
        "pigeons": reaches_a_pigeon or seat.pigeons_drawn > 0,
        "majorities": phase == "draw" and any(seat.taken),
        "claim": "claim" in verbs,
        "keep_or_share": phase == "keep_or_share",
        "discard": phase == "discard" and seat.hand.size > seat.hand_limit,
        "end": is_near_the_end,
    }
    lessons = [key for key in _LESSONS if key != "pigeons" or ruleset.pigeon_deck]
    due = [key for key in lessons if is_due[key]]
    has_time_for_more = phase in ("draw", "action") and (game.round >= _ALL_FROM_ROUND or is_near_the_end)
    return due + [key for key in lessons if has_time_for_more and key not in due]
