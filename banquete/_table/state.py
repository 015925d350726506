"""A game that is being played, as plain data for its page. Whatever a seat may not see is left out here."""

from collections.abc import Sequence
from typing import Any

from analysis.advice.progress import lacking, progress
from banquete._table.components import components, table_of
from banquete._table.lessons import lessons_due, lessons_of, meanings_of
from banquete._table.story import Told, latest_moves, turns_of, with_news_marked
from banquete._table.turn import turn_of
from banquete._table.words import TableWords
from reports.box.rulebook import rulebook
from reports.wording import capital
from sims.engine.position import Position, Setup
from sims.engine.scene import objectives_in
from sims.engine.state import NOTHING

_NEAR_THE_END = 2  # restaurants, or rounds
_TOLD = 6  # rounds


def kit_of(setup: Setup, label: str, names: Sequence[str], words: TableWords) -> dict[str, Any]:
    """Gives all that the page needs only once in a game: the components, the rules and the lessons."""
    ruleset = setup.ruleset
    return components(setup, words) | {
        "name": label,
        "names": names,
        "counts": ruleset.player_counts,
        "rules": rulebook(ruleset, [setup.players], words),
        "lessons": lessons_of(setup, words),
        "meanings": meanings_of(setup, words),
        "actions": ruleset.rules.actions_per_turn,
        "lowest_first": ruleset.rules.turn_order == "lowest_score_first",
        "has_blocks": ruleset.has_effect("block"),
        "kept_pigeons": [name for name, card in ruleset.pigeon_cards.items() if card.copies and card.when == "kept"],
        "sources": {name: capital(words.name("source", name)) for name in (*ruleset.score_parts, "bonus")},
    }


def state_of(
    position: Position, story: Sequence[Told], seat: int | None, names: Sequence[str], lang: str
) -> dict[str, Any]:
    """Gives the game as a seat may see it. Once the game is over, every card is shown."""
    game = position.game
    words = TableWords(lang, position.setup.ruleset)
    shown: Sequence[int]
    if position.over:
        shown = range(position.setup.players)
    elif seat is None:
        shown = []
    else:
        shown = [seat]

    recent = [told for told in story if told.round >= game.round - _TOLD]
    state = {
        "table": table_of(position, shown),
        "round": game.round,
        "story": with_news_marked(turns_of(recent, shown, words), game.seat if seat is None else seat),
        "moves": latest_moves(story),
    }
    if position.over:
        result = position.result()
        winning_seats = [number for number, score in enumerate(result["seats"]) if score["rank"] == 1]
        winners = [f"{names[number]} ({'ABCDE'[number]})" for number in winning_seats]
        ending = words(f"ended.{result['end_reason']}", round=game.round, count=game.opened)
        return state | {"result": result, "ending": ending, "winners": words.listed(winners)}
    state["warning"] = _warning(position, names, words)
    if seat is not None:
        state |= prospects_of(position, seat)
    if seat == game.seat:
        turn = turn_of(position, story, names, words)
        state |= {"turn": turn, "lessons": lessons_due(position, turn["offers"], bool(state["warning"]))}
    return state


def prospects_of(position: Position, seat: int) -> dict[str, Any]:
    """Gives what the seat lacks for each restaurant, and how far it is with each objective that it can see."""
    game = position.game
    holder = position.game.seats[seat]
    drawn = 1 << game.offered if seat == game.seat and game.offered != NOTHING else 0
    objectives = objectives_in(position, holder.personal | holder.choice | game.common | drawn)
    return {
        "lacking": {name: lacking(position, seat, name) for name in position.setup.names.restaurants},
        "progress": {name: progress(position, seat, name) for name in objectives},
    }


def _warning(position: Position, names: Sequence[str], words: TableWords) -> str:
    """Gives a warning that the end is near, or an empty string while it is far off."""
    game = position.game
    setup = position.setup
    rules = setup.ruleset.rules
    left = setup.ruleset.table(setup.players).end_restaurants - game.opened
    rounds = game.last_round - game.round
    then = words(f"warning.{rules.end_timing}")
    if game.end_reason != NOTHING or (rules.end_round and rounds == 0):
        return words("warning.rounds_left", count=rounds) if rounds else words("warning.last_round")
    if left <= _NEAR_THE_END:
        return words("warning.restaurants", count=left, then=then)
    if rules.end_round and rounds < _NEAR_THE_END:
        return words("warning.rounds_left", count=rounds)
    rows = [setup.ruleset.rows[name] for name in setup.names.rows]
    for seat in range(setup.players):
        tiles = sorted(len(row.cost) - taken for row, taken in zip(rows, game.seats[seat].taken))
        needed = sum(tiles[: rules.end_rows])
        if len(tiles) >= rules.end_rows and needed <= 2 * _NEAR_THE_END:
            return words("warning.rows", name=names[seat], count=needed, then=then)
    return words("warning.no_site") if game.round and not game.on_offer else ""
