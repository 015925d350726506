"""What the person to move may do, and why anything else is not on offer."""

from collections.abc import Iterator
from typing import Any

from analysis.advice.progress import lacking, on_offer
from banquete._table.words import TableWords, capital
from reports.one_game.moves import move_in_words
from reports.wording.cards import pigeon_text
from sims.engine.notation import pigeon_played
from sims.engine.position import Position
from sims.engine.scene import Move, moves_of, named_move
from sims.engine.state import ACTING, BUILDING, PHASES


def turn_of(position: Position, words: TableWords) -> dict[str, Any]:
    """Returns the turn as data for the page: an offer for each legal move, the pigeon that opening a restaurant
    would spend, and why other moves are barred.
    """
    game = position.game
    moves = moves_of(position)
    openings = {move.card: code for move, code in moves.items() if move.verb == "open" and move.card}
    pigeons_spent = {kind: _pigeon_spent(position, code) for kind, code in openings.items()}
    return {
        "phase": PHASES[game.phase],
        "actions_left": game.actions_left,
        "budget": game.budget,
        "offers": [offer_of(position, code, words) for code in moves.values()],
        "spends": {kind: pigeon for kind, pigeon in pigeons_spent.items() if pigeon},
        "barred": dict(_barred(position, list(moves), words)) if game.phase == ACTING else {},
    }


def offer_of(position: Position, code: int, words: TableWords) -> dict[str, Any]:
    """Returns a move as data for the page: its parts and label, with any price of a terrace or text of a pigeon."""
    move = named_move(position.setup, code)
    game = position.game
    rules = position.setup.rules
    offer = {"move": move, "verb": move.verb, "card": move.card, "restaurant": move.restaurant, "cell": move.cell}
    offer["label"] = capital(move_in_words(words, position, code, "order"))
    if move.restaurant is not None:
        row = rules.kinds[game.openings[move.restaurant].kind].row
        offer["price"] = rules.rows[row].price[game.seats[game.seat].taken[row]] if game.phase == BUILDING else 0
    pigeon = pigeon_played(code)
    if pigeon is not None:
        offer["note"] = pigeon_text(words, position.setup.ruleset.pigeon_cards[position.setup.names.pigeons[pigeon]])
    return offer


def _pigeon_spent(position: Position, opening: int) -> str | None:
    """Names the pigeon card that an opening would use up, if any."""
    seat = position.game.seat
    after = position.copy()
    after.step(opening)
    held = zip(position.setup.names.pigeons, position.game.seats[seat].playable, after.game.seats[seat].playable)
    return next((name for name, before, now in held if now < before), None)


def _barred(position: Position, moves: list[Move], words: TableWords) -> Iterator[tuple[str, str]]:
    """Yields each action that is not on offer, with the reason."""
    game = position.game
    rules = position.setup.ruleset.rules
    verbs = {move.verb for move in moves}
    if "open" not in verbs:
        lacks = {name: lacking(position, game.seat, name) for name in on_offer(position)}
        nearest = min(lacks, key=lambda name: len(lacks[name]), default=None)
        if nearest:
            cards = words.listed(words.name("ingredient", ingredient) for ingredient in lacks[nearest])
            yield "open", words("barred.cannot_pay", name=words.name("restaurant", nearest), cards=cards)
        else:
            yield "open", words("barred.no_site")
    if "build" not in verbs:
        has_built = game.builds >= rules.builds_per_turn
        yield "build", words("barred.has_built" if has_built else f"barred.no_restaurant_{rules.build_for}")
    if "claim" not in verbs:
        yield "claim", words("barred.none_met")
