"""Hints, plans and reviews for the page. Each has a time limit, after which it makes do with fewer deals."""

import time
from dataclasses import replace
from typing import Any

from analysis.advice.adviser import Adviser, Mistake, Option, Review
from analysis.advice.swings import moments_of
from banquete._table.chances import graph_of
from banquete._table.components import table_of
from banquete._table.refusals import Refusal
from banquete._table.session import Session
from banquete._table.state import prospects_of
from banquete._table.turn import offer_of
from banquete._table.words import TableWords, capital
from reports.one_game.advice import plan_in_words
from reports.one_game.consequences import why
from sims.engine.position import Position
from sims.engine.scene import named_move
from sims.players.search import search
from sims.progress import silent
from sims.records.reading import Reader
from sims.records.record import load_record

_ROLLOUTS = 300
_SECONDS = 6.0
_OPTIONS = 5


def _adviser(position: Position) -> Adviser:
    return replace(Adviser.of(position.setup, _ROLLOUTS, 1, silent), deadline=time.monotonic() + _SECONDS)


def hint(position: Position, lang: str) -> dict[str, Any]:
    adviser = _adviser(position)
    seen = position.redealt(0)
    words = TableWords(lang, position.setup.ruleset)
    seen.game.seats[seen.game.seat].stream = seen.game.decisions = 0  # the real ones come from the game's seed
    move = search(adviser.player, seen, adviser.budget)
    return offer_of(seen, move, words) | {"reasons": why(words, seen, move)}


def plan(position: Position, lang: str) -> dict[str, Any]:
    """Returns the page's advice for the seat to move: the planned moves, and the best options with their figures."""
    ranking = _adviser(position).rank(position.redealt(0))
    words = TableWords(lang, position.setup.ruleset)
    steps = plan_in_words(ranking.plan, words, "order").to_dict("records")
    cells = [None if step.move is None else named_move(position.setup, step.move).cell for step in ranking.plan]
    unit = "points" if ranking.by_points else "chance"

    def shown_option(place: int, option: Option) -> dict[str, Any]:
        estimate = option.points if ranking.by_points else option.wins
        figure = words(f"play.option_{unit}", **estimate._asdict())
        label = offer_of(ranking.position, option.move, words)["label"]
        return {"words": label, "figure": figure, "is_level": place > 0 and not option.clearly_worse}

    return {
        "plan": [step | {"words": capital(step["words"]), "cell": cell} for step, cell in zip(steps, cells)],
        "options": [shown_option(place, option) for place, option in enumerate(ranking.options[:_OPTIONS])],
        "heading": words(f"play.options_{unit}"),
    }


def review(session: Session, lang: str) -> dict[str, Any]:
    """Returns the page's review of a finished game: the graph of chances, and people's mistakes in order of play."""
    if not session.game.over:
        raise Refusal("not_over")
    reader = Reader(load_record(session.game.record))
    adviser = _adviser(session.position)
    reviewed = adviser.advise(reader, session.seating.people)
    words = TableWords(lang, reader.setup.ruleset)
    assert isinstance(reviewed, Review)
    names = [f"{name} ({letter})" for name, letter in zip(session.seating.names(words), "ABCDE")]
    mistakes = sorted(reviewed.mistakes, key=lambda mistake: mistake.number)
    lessons = [_lesson(mistake, words) for mistake in mistakes]
    return {"graph": graph_of(moments_of(reader), names, words), "mistakes": lessons}


def _lesson(mistake: Mistake, words: TableWords) -> dict[str, Any]:
    """Returns a mistake as data for the page: the table, both moves, and the loss in points or percentage points."""
    position = mistake.position
    game = mistake.position.game
    if mistake.by_points:
        key = "play.loss_in_points"
        loss = mistake.points_lost._asdict()
    else:
        key = "play.loss"
        loss = {name: 100 * share for name, share in mistake.loss._asdict().items()}
    return prospects_of(position, game.seat) | {
        "moves": mistake.number,
        "seat": game.seat,
        "round": game.round,
        "played": offer_of(position, mistake.played, words),
        "better": offer_of(position, mistake.better, words)
        | {"reasons": why(words, position, mistake.better, mistake.played)},
        "loss": words(key, **loss),
        "table": table_of(position, range(position.setup.players)),
    }


def moment(session: Session, moves: int) -> dict[str, Any]:
    """Gives a finished game's table after so many moves."""
    if not session.game.over:
        raise Refusal("not_over")
    position = session.story[moves].before if moves < len(session.story) else session.position
    return {"moves": moves, "round": position.game.round, "table": table_of(position, range(position.setup.players))}
