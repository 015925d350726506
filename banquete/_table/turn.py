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
from sims.engine.scene import Move, moves_of, named_move, price_of_terrace
from sims.engine.state import ACTING, BUILDING, DISCARDING, NOTHING, PHASES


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
        "prompt": _forced_discard(position, story, names, words) or _prompt(position, words),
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
        offer["tile"]["price"] = price_of_terrace(position, move.restaurant) if game.phase == BUILDING else 0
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
    prompt = words(f"prompt.{key}", count=game.actions_left, budget=game.budget)
    if game.power_of == NOTHING:
        return prompt
    return words("prompt.for_power", card=_restaurant_acting(position, words), prompt=prompt)


def _restaurant_acting(position: Position, words: TableWords) -> str:
    return words.name(
        "restaurant", position.setup.names.restaurants[position.game.openings[position.game.power_of].kind]
    )


def _forced_discard(position: Position, story: Sequence[Told], names: Sequence[str], words: TableWords) -> str:
    """Says whose card makes the mover discard, and which card it is. It is empty if no card does."""
    game = position.game
    seat = game.seats[game.seat]
    cause = game.turn_of if game.power_of == NOTHING else game.openings[game.power_of].owner
    if game.phase != DISCARDING or (game.seat == cause and seat.hand.size > seat.hand_limit):
        return ""
    latest = next((told for told in reversed(story) if told.move.verb != "discard"), None)
    if latest:
        won = [event.card for event in latest.events if event.kind == "pigeon"]
        cards = position.setup.ruleset.pigeon_cards
        played = [_pigeon_spent(latest.before, latest.code), *(card for card in won if cards[card].when == "drawn")]
        for card in filter(None, played):
            if cards[card].effects.get("discard" if game.seat == cause else "rivals_discard"):
                return words("prompt.discard_for_pigeon", name=names[cause], card=words.name("pigeon", card))
    if game.power_of == NOTHING:
        return words("prompt.discard_for_a_card")
    return words("prompt.discard_for_power", name=names[cause], card=_restaurant_acting(position, words))


def _pigeon_spent(position: Position, move: int) -> str | None:
    """Names the pigeon card that a move would use up, if any."""
    seat = position.game.seat
    after = position.copy()
    after.game.pigeons.size = 0  # one that the move would win is no card of the hand, and is a secret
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
