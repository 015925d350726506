"""Hints, plans and reviews for the page. Each has a time limit, after which it makes do with fewer deals."""

import time
from dataclasses import replace
from typing import Any

from analysis.advice.adviser import Adviser, Review
from analysis.advice.swings import moments_of
from banquete._table import state
from banquete._table.session import Session
from banquete._table.words import TableWords
from sims.engine.position import Position
from sims.errors import InputError
from sims.players.search import search
from sims.progress import silent
from sims.records.reading import Reader
from sims.records.record import load_record

_ROLLOUTS, _SECONDS = 300, 6.0


def _adviser(position: Position) -> Adviser:
    return replace(Adviser.of(position.setup, _ROLLOUTS, 1, silent), deadline=time.monotonic() + _SECONDS)


def hint(position: Position, lang: str) -> dict[str, Any]:
    adviser, seen = _adviser(position), position.redealt(0)
    seen.game.seats[seen.game.seat].stream = seen.game.decisions = 0  # the real ones come from the game's seed
    move = search(adviser.player, seen, adviser.budget)
    return state.hint_of(seen, move, adviser.player.heuristic, TableWords(lang, position.setup.ruleset))


def advice(position: Position, lang: str) -> dict[str, Any]:
    adviser = _adviser(position)
    return state.advice_of(
        adviser.rank(position.redealt(0)), adviser.player.heuristic, TableWords(lang, position.setup.ruleset)
    )


def review(session: Session, lang: str) -> dict[str, Any]:
    if not session.game.over:
        raise InputError("a game is reviewed once it is over, since the review shows every card")
    reader, adviser = Reader(load_record(session.game.record)), _adviser(session.position)
    found, words = adviser.advise(reader, session.seating.people), TableWords(lang, reader.setup.ruleset)
    assert isinstance(found, Review)
    names = state.names_of(session.seating.seated, session.seating.people, words)
    return state.review_of(found, moments_of(reader), names, adviser.player.heuristic, words)
