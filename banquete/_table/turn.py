"""What the person to move is asked, what they may do, and why anything else is not on offer."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.advice.progress import lacking, on_offer
from analysis.advice.standing import obstacle_to_building
from banquete._table.components import tiles_of
from banquete._table.story import Told
from banquete._table.words import TableWords
from reports.one_game.moves import move_in_words
from reports.wording import capital
from reports.wording.cards import pigeon_text
from sims.engine.notation import pigeon_played
from sims.engine.position import Position
from sims.engine.scene import Move, moves_of, named_move
from sims.engine.state import ACTING, BUILDING, PHASES


def turn_of(position: Position, story: Sequence[Told], names: Sequence[str], words: TableWords) -> dict[str, Any]:
    """Returns the turn as data for the page: the question, an offer for each legal move, the pigeon that opening a
    restaurant would spend, and why other moves are barred.
    """
    game = position.game
    moves = moves_of(position)
    openings = {move.card: code for move, code in moves.items() if move.verb == "open" and move.card}
    pigeons_spent = {kind: _pigeon_spent(position, code) for kind, code in openings.items()}
    return {
        "phase": PHASES[game.phase],
        "prompt": _forced_discard(story, names, words) if game.seat != game.turn_of else _prompt(position, words),
        "offers": [offer_of(position, code, words) for code in moves.values()],
        "spends": {kind: pigeon for kind, pigeon in pigeons_spent.items() if pigeon},
        "barred": dict(_barred(position, list(moves), words)) if game.phase == ACTING else {},
    }


def offer_of(position: Position, code: int, words: TableWords) -> dict[str, Any]:
    """Returns a move as data for the page: its parts and label, with a terrace's tile or a note on what it does."""
    setup = position.setup
    game = position.game
    move = named_move(setup, code)
    offer: dict[str, Any] = {"move": move, **vars(move)}  # its verb, card, restaurant and cell
    offer["label"] = capital(move_in_words(words, position, code, "order"))
    if move.restaurant is not None:
        row = setup.rules.kinds[game.openings[move.restaurant].kind].row
        offer["tile"] = tiles_of(setup, row)[game.seats[game.seat].taken[row]]
        if game.phase != BUILDING:
            offer["tile"]["price"] = 0
    pigeon = pigeon_played(code)
    if pigeon is not None:
        offer["note"] = pigeon_text(words, setup.ruleset.pigeon_cards[setup.names.pigeons[pigeon]])
    if move.verb == "build":
        building = position.copy()
        building.step(code)
        obstacle = obstacle_to_building(building)
        if obstacle:
            offer |= {"is_futile": True, "note": words(f"barred.no_{obstacle}")}
    return offer


def _prompt(position: Position, words: TableWords) -> str:
    game = position.game
    key = PHASES[game.phase]
    if game.phase == BUILDING and not any(move.verb == "terrace" for move in moves_of(position)):
        key = "build_spent"
    return words(f"prompt.{key}", count=game.actions_left, budget=game.budget)


def _forced_discard(story: Sequence[Told], names: Sequence[str], words: TableWords) -> str:
    """Says whose card makes the mover discard, and which card it is."""
    cause = next(told for told in reversed(story) if told.seat == told.before.game.turn_of)
    setup = cause.before.setup
    pigeon = cause.pigeon or _pigeon_spent(cause.before, cause.code)
    if pigeon and setup.ruleset.pigeon_cards[pigeon].effects.get("rivals_discard"):
        return words("prompt.discard_for_pigeon", name=names[cause.seat], card=words.name("pigeon", pigeon))
    return words("prompt.discard_for_opening", name=names[cause.seat], card=words.name("restaurant", cause.move.card))


def _pigeon_spent(position: Position, move: int) -> str | None:
    """Names the pigeon card that a move would use up, if any."""
    seat = position.game.seat
    after = position.copy()
    after.step(move)
    played = zip(position.setup.names.pigeons, position.game.seats[seat].played, after.game.seats[seat].played)
    return next((name for name, before, now in played if now > before), None)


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
