"""What a first game teaches, when each thing first matters, and what everything on the screen is."""

from typing import Any

from banquete._table.rules_text import told_rules
from banquete._table.words import TableWords
from sims.engine.position import Position, Setup
from sims.engine.scene import moves_of
from sims.engine.state import PHASES

_LESSONS = ("aim", "objectives", "draw", "actions", "open", "build", "place", "pigeons", "majorities", "claim",
            "keep_or_share", "discard", "end")  # fmt: skip
_MEANINGS = ("market", "common", "majorities", "supply", "end", "hand", "income", "score", "row", "hidden", "deck",
             "ring", "paving", "pigeon_cell", "decor", "terrace", "restaurant",
             "ingredient", "wild", "coin", "objective", "claimed", "story", "target")  # fmt: skip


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
    return dict(setup.ruleset.rules) | told_rules(setup, words) | {"places": places}


def lessons_due(position: Position, is_near_the_end: bool) -> list[str]:
    """Lists the lessons that bear on the decision at hand, in the order to teach them."""
    game = position.game
    moves = moves_of(position)
    phase = PHASES[game.phase]
    verbs = {move.verb for move in moves}
    seat = game.seats[game.seat]
    pigeon_cells = position.setup.ruleset.square(position.setup.players).pigeons
    reaches_a_pigeon = any(move.verb == "terrace" and move.cell and pigeon_cells[move.cell[::-1]] for move in moves)
    is_due = {
        "aim": True,
        "objectives": phase == "set_up",
        "draw": phase == "draw",
        "actions": phase == "action",
        "open": "open" in verbs,
        "build": "build" in verbs,
        "place": "terrace" in verbs,
        "pigeons": bool(position.setup.ruleset.pigeon_deck) and (reaches_a_pigeon or seat.pigeons_drawn > 0),
        "majorities": phase == "draw" and (any(seat.taken) or game.round >= 3),
        "claim": "claim" in verbs,
        "keep_or_share": phase == "keep_or_share",
        "discard": phase == "discard",
        "end": is_near_the_end,
    }
    return [key for key in _LESSONS if is_due[key]]
