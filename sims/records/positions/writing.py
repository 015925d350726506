"""Writes a position, leaving out whatever its reader would assume."""

from collections.abc import Container
from typing import Any

from sims.engine import scene
from sims.engine.position import Position
from sims.engine.rulebook import LOWEST_SCORE_FIRST
from sims.engine.state import ANY_RESTAURANT, NOTHING, PHASES
from sims.native.bitboard import cells_of
from sims.native.bits import members_of
from sims.records.positions.format import SEAT_FIELDS, TURN_FIELDS, UNSEEN, Layout
from sims.records.writing import written_rules
from sims.rules.vocabulary import END_REASONS


def written_position(position: Position, open_hands: Container[int]) -> dict[str, Any]:
    """The other seats' cards are written "?"."""
    game, names, seats = position.game, position.setup.names, range(position.setup.players)
    rules = position.setup.rules
    builders = {cell: seat for seat in seats for cell in cells_of(game.seats[seat].tiles)}
    layout = Layout(
        rules=written_rules(position.setup.ruleset),
        players=len(seats),
        round=game.round,
        to_move=game.seat,
        turn=_turn(position, game.seat in open_hands),  # type: ignore[arg-type]
        ending=None if game.end_reason == NOTHING else END_REASONS[game.end_reason],
        last_round=game.last_round if rules.rounds_after_end and game.end_reason != NOTHING else None,
        first_seat=game.first_seat if rules.turn_order == LOWEST_SCORE_FIRST else None,
        majority_card=names.majority_cards[game.majority_card],
        market=tuple(scene.market_of(position)),
        discards=tuple(scene.repeated(names.resources, game.discards.data)),
        common_objectives=tuple(scene.objectives_in(position, game.common)),
        restaurants=[  # type: ignore[arg-type]
            {"kind": each.kind, "owner": each.owner, "at": each.cells[0]}
            | {"terraces": [(*cell, builders[cell]) for cell in each.terraces]}
            | {"powers_used": _powers_used(position, number)}
            for number, each in enumerate(scene.open_restaurants(position))
        ],
        blocked=tuple(cells_of(game.blocked)),
        seats=[_seat(position, seat, seat in open_hands) for seat in seats],  # type: ignore[arg-type]
    )
    return {"format": 1} | layout.model_dump(mode="json", exclude_defaults=True)


def _powers_used(position: Position, restaurant: int) -> list[int]:
    """It matters only where a power has a limit."""
    powers = position.setup.rules.powers[position.game.openings[restaurant].kind]
    has_a_limit = powers.of.data["limit"].any()
    return list(position.game.times_used[restaurant])[: powers.size] if has_a_limit else []


def _turn(position: Position, is_open: bool) -> dict[str, Any]:
    game = position.game
    offered = position.setup.names.objectives[game.offered] if is_open else UNSEEN
    is_for_one = game.free_terraces and game.free_terrace_for != ANY_RESTAURANT
    return {key: getattr(game, key) for key in ("actions_left", "draws_due", "building", *TURN_FIELDS)} | {
        "phase": PHASES[game.phase],
        "of": None if game.turn_of == game.seat else game.turn_of,
        "offered": None if game.offered == NOTHING else offered,
        "free_terraces_for": game.free_terrace_for if is_for_one else None,
        "covers_left": [(number, game.covers_left[number]) for number in members_of(game.crowded)],
        "power_of": None if game.power_of == NOTHING else game.power_of,
        "powers_due": [
            (number, slot + 1)
            for number in members_of(game.powers_due)
            for slot, times in enumerate(game.times_due[number])
            for _ in range(times)
        ],
    }


def _seat(position: Position, number: int, is_open: bool) -> dict[str, Any]:
    seat, names = position.game.seats[number], position.setup.names
    # A seat's new pigeons can be played from its next turn, so only the mover's are told apart.
    is_mover = number == position.game.turn_of
    playable = seat.playable.data if is_mover else seat.playable.data + seat.fresh.data
    held = {
        "hand": scene.hand_of(position, number),
        "pigeons": scene.repeated(names.pigeons, playable),
        "new_pigeons": scene.repeated(names.pigeons, seat.fresh.data) if is_mover else [],
        "objectives": scene.objectives_in(position, seat.personal),
        "choice": scene.objectives_in(position, seat.choice),
        "spare": scene.objectives_in(position, seat.spare),
    }
    return {key: cards if is_open else [UNSEEN] * len(cards) for key, cards in held.items()} | {
        "played_pigeons": scene.repeated(names.pigeons, seat.played.data),
        "pigeons_won": seat.pigeons_drawn,
        "claimed": scene.objectives_in(position, seat.claimed),
        "covered": {row: tiles for row, tiles in zip(names.rows, seat.lost) if tiles},
        "points": seat.points_gained,
        **{key: getattr(seat, key) for key in ("income", *SEAT_FIELDS)},
    }
