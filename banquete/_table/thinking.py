"""Hints, plans and reviews for the page. Each has a time limit, after which it makes do with fewer deals."""

import time
from dataclasses import replace
from typing import Any

from analysis.experiments.advice import Adviser, Review
from analysis.experiments.swings import moments_of
from banquete._table.sitting import Sitting
from reports.one_game import live
from reports.wording import Words
from sims.engine.position import Position
from sims.errors import InputError
from sims.players.master import master_move
from sims.progress import silent
from sims.records.reading import Reader
from sims.records.record import load_record

_ROLLOUTS, _SECONDS = 300, 6.0


def _adviser(position: Position) -> Adviser:
    return replace(Adviser.of(position.setup, _ROLLOUTS, 1, silent), deadline=time.monotonic() + _SECONDS)


def hint(position: Position, lang: str) -> dict[str, Any]:
    adviser, seen = _adviser(position), position.redealt(0)
    seen.game.seats[seen.game.seat].stream = seen.game.decisions = 0  # the real ones come from the game's seed
    move = master_move(adviser.player, seen, adviser.budget)
    return live.hint_of(seen, move, adviser.player.heuristic, Words(lang, position.setup.ruleset))


def advice(position: Position, lang: str) -> dict[str, Any]:
    adviser = _adviser(position)
    return live.advice_of(
        adviser.rank(position.redealt(0)), adviser.player.heuristic, Words(lang, position.setup.ruleset)
    )


def review(sitting: Sitting, lang: str) -> dict[str, Any]:
    if not sitting.game.over:
        raise InputError("a game is reviewed once it is over, since the review shows every card")
    reader, adviser = Reader(load_record(sitting.game.record)), _adviser(sitting.position)
    found, words = adviser.advise(reader, sitting.company.people), Words(lang, reader.setup.ruleset)
    assert isinstance(found, Review)
    names = live.names_of(sitting.company.seated, sitting.company.people, words)
    return live.review_of(found, moments_of(reader), names, adviser.player.heuristic, words)
