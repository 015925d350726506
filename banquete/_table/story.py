"""What has happened in a game, turn by turn, as far as one seat may know it."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from banquete._table.words import TableWords
from reports.one_game.moves import event_in_words, move_in_words
from sims.engine.events import Event, events_between
from sims.engine.position import Position
from sims.engine.scene import Move, named_move
from sims.engine.state import CLAIMING_AGAIN

_ANIMATED = 40


class Told(NamedTuple):
    seat: int
    round: int
    move: Move
    before: Position
    code: int
    events: list[Event]


def told_move(before: Position, code: int, after: Position) -> Told:
    move = named_move(before.setup, code)
    return Told(before.game.seat, before.game.round, move, before, code, list(events_between(before, after)))


def _public(story: Sequence[Told]) -> list[Told]:
    """Leaves out each move that declines a second claim, which would give away a pigeon."""
    return [told for told in story if (told.move.verb, told.before.game.phase) != ("done", CLAIMING_AGAIN)]


def turns_of(story: Sequence[Told], seen: Sequence[int], words: TableWords) -> list[dict[str, Any]]:
    """Tells the turns, in order. Only the seats that are `seen` have their secrets told."""
    turns = [list(moves) for _, moves in itertools.groupby(_public(story), lambda told: (told.round, told.seat))]
    return [
        {
            "seat": moves[0].seat,
            "round": moves[0].round,
            "cells": [told.move.cell for told in moves if told.move.cell],
            "lines": _lines(moves, seen, words),
        }
        for moves in turns
    ]


def with_news_marked(turns: list[dict[str, Any]], seat: int | None) -> list[dict[str, Any]]:
    """Marks as news the rivals' turns since a seat's last one, not counting a turn that it is in the middle of."""
    earlier = turns[:-1] if turns and turns[-1]["seat"] == seat else turns
    news = list(itertools.takewhile(lambda turn: turn["seat"] != seat, reversed(earlier)))
    first = len(earlier) - len(news)
    return [turn | {"is_news": first <= place < len(earlier)} for place, turn in enumerate(turns)]


def latest_moves(story: Sequence[Told]) -> list[dict[str, Any]]:
    """Gives the latest moves, for the page to show in motion. A card is named only if it lay face up."""
    return [
        {
            "number": number,
            "seat": told.seat,
            "verb": told.move.verb,
            "cell": told.move.cell,
            "card": told.move.card if told.move.verb in ("draw", "discard") else None,
        }
        for number, told in list(enumerate(_public(story)))[-_ANIMATED:]
    ]


def _lines(moves: list[Told], seen: Sequence[int], words: TableWords) -> list[str]:
    """Tells one turn as lines of text. A build's terraces are told together, where the first was laid."""
    lines = []
    terraces = [told for told in moves if told.move.verb == "terrace"]
    for told in moves:
        verb = told.move.verb
        if verb == "open":
            lines.append(words("log.open", name=words.name("restaurant", told.move.card)))
        elif verb == "keep" and told.seat not in seen:
            lines.append(words("log.keep_unseen"))
        elif terraces and told is terraces[0]:
            lines.append(words("log.terraces", count=len(terraces)))
        elif verb == "build" and not terraces:
            lines.append(words("log.build"))
        elif verb not in ("terrace", "build", "done"):
            lines.append(move_in_words(words, told.before, told.code))
        for event in told.events:
            is_kept = event.kind == "pigeon" and told.before.setup.ruleset.pigeon_cards[event.card].when == "kept"
            lines.append(event_in_words(words, event, told.seat, is_hidden=is_kept and event.seat not in seen))

    runs = [(line, len(list(same))) for line, same in itertools.groupby(lines or [words("move.decline")])]
    return [line if count == 1 else words("log.repeated", line=line, count=count) for line, count in runs]
