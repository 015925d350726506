"""A position as plain data, for the web pages to draw. Cards go by their keys, which `components` puts in words."""

from collections.abc import Container
from typing import Any

from banquete._table.words import TableWords
from reports.box.pictures import GROUND, cells_in, decor_spots
from reports.box.rulebook import resource_name, rows_in_order
from reports.charts.board import SEAT_INKS
from reports.charts.chart import SEAT_COLOURS
from reports.charts.regions import region_of
from reports.one_game.positions import scene_of
from reports.wording.cards import objective_text, pigeon_text, power_text
from sims.engine.position import Position, Setup
from sims.engine.scene import hand_of, market_of, objectives_in, pigeons_of
from sims.engine.scoring import SEES_ALL
from sims.native.bitboard import cells_of
from sims.rules.limits import MAX_PLAYERS


def components(setup: Setup, words: TableWords) -> dict[str, Any]:
    """Gives the map, the cards and the words, which stay the same for a whole game."""
    ruleset = setup.ruleset
    square = setup.ruleset.square(setup.players)
    regions = {name: region_of(square, name) for card in ruleset.majority_cards.values() for name in card}
    return {
        "words": words.group("table"),
        "colours": SEAT_COLOURS,
        "inks": SEAT_INKS,
        "ground": GROUND,
        "paving": cells_in(square.paving),
        "pigeon_cells": cells_in(square.pigeons & square.paving),
        "decor": [
            {"kind": kind, "name": words(f"decor.{kind}"), "cells": cells_in(patch), "spots": decor_spots(kind, patch)}
            for kind, patch in square.elements
        ],
        "ring": {"across": cells_of(setup.rules.ring_across), "down": cells_of(setup.rules.ring_down)},
        "ingredients": {name: words.name("ingredient", name) for name in ruleset.ingredients},
        "last_round": ruleset.rules.end_round,
        "to_end": ruleset.table(setup.players).end_restaurants,
        "majority_points": ruleset.table(setup.players).majority_points,
        "resources": {name: resource_name(words, name) for name in ruleset.resources},
        "pigeons": {
            name: {"name": words.name("pigeon", name), "text": pigeon_text(words, card)}
            for name, card in ruleset.pigeon_cards.items()
        },
        "rows": {
            name: {"name": words.name("row", name), "tiles": tiles_of(setup, setup.names.rows.index(name))}
            for name in rows_in_order(ruleset)
        },
        "restaurants": {
            name: card.model_dump() | {"name": words.name("restaurant", name), "power": power_text(words, card)}
            for name, card in ruleset.restaurants.items()
        },
        "objectives": {
            name: {"name": words.name("objective", name), "text": objective_text(words, card)}
            | card.model_dump(include={"points", "shape"})
            for name, card in ruleset.objectives.items()
        },
        "majority_cards": {name: list(card) for name, card in ruleset.majority_cards.items()},
        "majorities": {
            name: {"name": words.name("majority", name), "cells": cells_in(cells)} for name, cells in regions.items()
        },
    }


def tiles_of(setup: Setup, row: int) -> list[dict[str, int]]:
    """Gives each tile of a row, in the order of building: its price, and the points and the income that it adds."""
    rule = setup.rules.rows[row]
    return [
        {
            "price": rule.price[tile],
            "points": rule.score[tile + 1] - rule.score[tile],
            "income": rule.gives_income[tile],
        }
        for tile in range(rule.length)
    ]


def table_of(position: Position, open_hands: Container[int], viewer: int | None = None) -> dict[str, Any]:
    """Gives the board, the centre of the table and the seats as they stand.

    A seat that is not in `open_hands` shows only how many cards it holds, and then no score counts a secret.
    Nor does one with a `viewer`, whose scores and majorities are those that this seat sees in play.
    """
    game = position.game
    setup = position.setup
    seats = range(position.setup.players)
    shown = [seat for seat in seats if seat in open_hands]
    if viewer is None and len(shown) == len(seats):
        viewer = SEES_ALL
    elif viewer is None:
        viewer = shown[0] if shown else MAX_PLAYERS  # no seat has this number
    scene = scene_of(position, without_secrets=viewer != SEES_ALL)
    supply = dict(zip(setup.names.restaurants, game.supply))
    cards = setup.ruleset.restaurants
    cheapest_first = sorted(supply, key=lambda name: (not supply[name], len(cards[name].cost)))
    majorities = setup.ruleset.majority_cards[setup.names.majority_cards[game.majority_card]]
    return {
        "board": {
            "restaurants": scene.restaurants,
            "blocked": scene.blocked,
            "tiles": [[(x, y, scene.served[x, y]) for x, y in tiles] for tiles in scene.tiles],
        },
        "centre": {
            "market": market_of(position),
            "common": objectives_in(position, game.common),
            "supply": [(name, supply[name]) for name in cheapest_first if cards[name].copies],
            "opened": game.opened,
            "majorities": dict(zip(majorities, position.majority_counts(viewer))),
        },
        "seats": [_seat(position, seat, seat in open_hands) | {"score": scene.scores[seat]} for seat in seats],
        "to_move": None if position.over else game.seat,
    }


def _seat(position: Position, number: int, is_open: bool) -> dict[str, Any]:
    """Returns one seat as data. Unless `is_open`, its hand, pigeons and unclaimed objectives are only counted."""
    seat = position.game.seats[number]
    held = {
        "hand": hand_of(position, number) if is_open else [""] * seat.hand.size,
        "pigeons": pigeons_of(position, number),
        "objectives": objectives_in(position, seat.personal | seat.choice),
    }
    return {
        "income": seat.income,
        "taken": dict(zip(position.setup.names.rows, seat.taken)),
        "claimed": objectives_in(position, seat.claimed),
    } | {kind: cards if is_open else len(cards) for kind, cards in held.items()}
