"""What has happened in a game, turn by turn, as far as one seat may know it."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from banquete._table.words import TableWords
from reports.one_game.moves import move_in_words
from sims.engine.position import Position
from sims.engine.scene import Move, named_move, pigeons_won
from sims.engine.state import CLAIMING_AGAIN

_TURNS = 24
_ANIMATED = 40


class Told(NamedTuple):
    seat: int
    round: int
    move: Move
    before: Position
    code: int
    pigeon: str | None  # the one that it won


def told_move(before: Position, code: int, after: Position) -> Told:
    move = named_move(before.setup, code)
    won = pigeons_won(after) - pigeons_won(before) if move.verb == "terrace" else ()
    return Told(before.game.seat, before.game.round, move, before, code, next(iter(won), None))


def _public(story: Sequence[Told]) -> list[Told]:
    """To decline a second claim would give away a pigeon."""
    return [each for each in story if (each.move.verb, each.before.game.phase) != ("done", CLAIMING_AGAIN)]


def turns_of(story: Sequence[Told], seen: Sequence[int], words: TableWords) -> list[dict[str, Any]]:
    """The latest ones, in order. Only the seats that are `seen` have their secrets told."""
    turns = [list(moves) for _, moves in itertools.groupby(_public(story), lambda each: (each.round, each.seat))]
    return [
        {
            "seat": moves[0].seat,
            "round": moves[0].round,
            "cells": [each.move.cell for each in moves if each.move.cell],
            "lines": _lines(moves, moves[0].seat in seen, words),
        }
        for moves in turns[-_TURNS:]
    ]


def latest_moves(story: Sequence[Told]) -> list[dict[str, Any]]:
    """For the page to show in motion. A card is named only if it lay face up."""
    return [
        {"number": number, "seat": each.seat, "verb": each.move.verb, "cell": each.move.cell}
        | {"card": each.move.card if each.move.verb in ("draw", "discard") else None}
        for number, each in list(enumerate(_public(story)))[-_ANIMATED:]
    ]


def _lines(moves: list[Told], is_seen: bool, words: TableWords) -> list[str]:
    """A build's terraces are told together, where the first was laid."""
    lines = []
    terraces = [each for each in moves if each.move.verb == "terrace"]
    for each in moves:
        verb = each.move.verb
        if verb == "open":
            lines.append(words("log.open", name=words.name("restaurant", each.move.card)))
        elif verb == "keep" and not is_seen:
            lines.append(words("log.keep_unseen"))
        elif terraces and each is terraces[0]:
            lines.append(words("log.terraces", count=len(terraces)))
        elif verb == "build" and not terraces:
            lines.append(words("log.build"))
        elif verb not in ("terrace", "build", "done"):
            lines.append(move_in_words(words, each.before, each.code))
        if each.pigeon:
            is_shown = is_seen or each.before.setup.ruleset.pigeon_cards[each.pigeon].when == "drawn"
            lines.append(
                words("log.pigeon", name=words.name("pigeon", each.pigeon)) if is_shown else words("log.unseen_pigeon")
            )
    runs = [(line, len(list(same))) for line, same in itertools.groupby(lines or [words("move.decline")])]
    return [line if count == 1 else words("log.repeated", line=line, count=count) for line, count in runs]
