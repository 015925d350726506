"""Hints and plans for the page. Each has a time limit, after which it makes do with fewer deals."""

import time
from dataclasses import replace
from typing import Any

from analysis.advice.adviser import Adviser, Option
from banquete._table.turn import offer_of
from banquete._table.words import TableWords
from reports.one_game.advice import plan_in_words
from reports.one_game.consequences import why
from reports.wording import capital
from sims.engine.position import Position
from sims.engine.scene import named_move
from sims.players.search import search
from sims.progress import silent

_ROLLOUTS = 300
_SECONDS = 6.0
_OPTIONS = 5


def adviser_for(position: Position) -> Adviser:
    return replace(Adviser.of(position.setup, _ROLLOUTS, 1, silent), deadline=time.monotonic() + _SECONDS)


def hint(position: Position, lang: str) -> dict[str, Any]:
    adviser = adviser_for(position)
    seen = position.redealt(0)
    words = TableWords(lang, position.setup.ruleset)
    seen.game.seats[seen.game.seat].stream = seen.game.decisions = 0  # the real ones come from the game's seed
    move = search(adviser.player, seen, adviser.budget)
    return offer_of(seen, move, words) | {"reasons": why(words, seen, move)}


def plan(position: Position, lang: str) -> dict[str, Any]:
    """Returns the page's advice for the seat to move: the planned moves, and the best options with their figures."""
    ranking = adviser_for(position).rank(position.redealt(0))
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
