"""Refuses a ruleset that cannot be played, with the cause, before any game starts."""

from collections.abc import Iterator

from sims.errors import InputError, nearest, unknown
from sims.rules import limits
from sims.rules.effects import BOXED_PIGEONS
from sims.rules.naming import ingredients_of
from sims.rules.schema import Ruleset
from sims.rules.square import Square
from sims.rules.vocabulary import COIN, DECOR

# Words that mean something else in a record's moves.
_RESERVED = {"deck", "pigeon", "?", ""}


def check_playable(ruleset: Ruleset, place: str) -> None:
    for check in (_deck_faults, _pigeon_faults, _restaurant_faults, _board_faults, _count_faults, _table_faults):
        for fault in check(ruleset):
            raise InputError(f"{place}: {fault}")


def warnings_about(ruleset: Ruleset) -> Iterator[str]:
    """What can be played, but is more likely a slip."""
    offered = [restaurant for restaurant in ruleset.restaurants.values() if restaurant.copies]
    needed = list(dict.fromkeys(ingredient for restaurant in offered for ingredient in restaurant.cost))
    dealt = ingredients_of([card for card, copies in ruleset.resources.items() if copies])
    rows = [restaurant.row for restaurant in offered]
    for name in dealt:
        if name not in (*needed, COIN):
            yield f"resources: nothing uses {name!r}, since no restaurant costs it{nearest(name, [*needed, COIN], 0.7)}"
    for name in needed:
        if name not in dealt:
            yield f"resources: a restaurant costs {name!r}, but no card gives it"
    for name in ruleset.rows:
        if name not in rows:
            yield f"rows: nothing uses {name!r}, since no restaurant is of that row{nearest(name, rows, 0.7)}"


def check_player_count(ruleset: Ruleset, players: int) -> None:
    if players not in ruleset.player_counts:
        allowed = ", ".join(map(str, ruleset.player_counts))
        raise InputError(f"the ruleset {ruleset.name!r} is for {allowed} players, not {players}")


def _deck_faults(ruleset: Ruleset) -> Iterator[str]:
    for card in ruleset.resources:
        parts = card.split("/")
        if _RESERVED & set(parts) or (COIN in parts and card != COIN) or len(set(parts)) < len(parts):
            yield f"resources.{card}: a card is a coin, or names different ingredients other than deck and pigeon"
    if "?" in ruleset.objectives:
        yield "objectives: '?' stands for an unseen card and cannot be a name"
    for name, deck in (("resources", ruleset.resources), ("pigeons", ruleset.pigeon_deck)):
        if sum(deck.values()) > limits.MAX_DECK:
            yield f"{name}: {sum(deck.values())} cards, and the limit is {limits.MAX_DECK}"
    if ruleset.rules.market_refresh == 1:
        yield "rules.market_refresh: 1 would redeal every market; use 0 for never, or 2 or more"


def _pigeon_faults(ruleset: Ruleset) -> Iterator[str]:
    for name, card in ruleset.pigeons.items():
        if isinstance(card, int) and name not in BOXED_PIGEONS:
            yield f"pigeons: {unknown('pigeon card', name, BOXED_PIGEONS)} (a new one needs copies, when and effects)"
        if name in ("claim", "?"):
            yield f"pigeons: {name!r} means something else in a record, and cannot be a name"
    cards = ruleset.pigeon_cards.values()
    if len(cards) > limits.MAX_PIGEON_KINDS:
        yield f"pigeons: at most {limits.MAX_PIGEON_KINDS - len(BOXED_PIGEONS)} kinds can be added to the boxed ones"
    gifts = [(card.copies, card.effects) for card in cards]
    gifts += [(card.copies, card.on_open or {}) for card in ruleset.restaurants.values()]
    money = sum(copies * (effects.get("money", 0) + effects.get("income", 0)) for copies, effects in gifts)
    if money > limits.MAX_MONEY_GIVEN:
        yield f"pigeons: the cards' effects give {money:,} in money and income; the limit is {limits.MAX_MONEY_GIVEN:,}"


def _count_faults(ruleset: Ruleset) -> Iterator[str]:
    decors = [kind for kind, _ in Square(ruleset.board.map).elements]
    for key, count in ruleset.counts:
        if count.row and count.row not in ruleset.rows:
            yield f"{key}: {unknown('row', count.row, ruleset.rows)}"
        # A majority may go unscored, but a card that asks for such tiles is a slip.
        if count.decor and count.decor not in decors and not key.startswith("majority_cards."):
            yield f"{key}: the map has no {count.decor}"


def _restaurant_faults(ruleset: Ruleset) -> Iterator[str]:
    for name, restaurant in ruleset.restaurants.items():
        if restaurant.row not in ruleset.rows:
            yield f"restaurants.{name}.row: {unknown('row', restaurant.row, ruleset.rows)}"
        for ingredient in restaurant.cost:
            if ingredient not in ruleset.ingredients:
                yield f"restaurants.{name}.cost: {unknown('ingredient', ingredient, ruleset.ingredients)}"
    copies = sum(restaurant.copies for restaurant in ruleset.restaurants.values())
    if not 1 <= copies <= limits.MAX_RESTAURANTS:
        yield f"restaurants: {copies} copies in all; there must be 1 to {limits.MAX_RESTAURANTS}"
    if sum(map(ruleset.most_needed, ruleset.ingredients)) > limits.MAX_COST_SLOTS:
        yield f"restaurants: the largest need of each ingredient adds up to more than {limits.MAX_COST_SLOTS}"
    if ruleset.rules.end_rows > len(ruleset.rows):
        yield f"rules.end_rows: {ruleset.rules.end_rows} rows to empty, but there are {len(ruleset.rows)}"


def _board_faults(ruleset: Ruleset) -> Iterator[str]:
    kinds = [kind for kind, _ in Square(ruleset.board.map).elements]
    if len(kinds) > limits.MAX_DECOR_ELEMENTS:
        yield f"board.map: {len(kinds)} decor elements, and the limit is {limits.MAX_DECOR_ELEMENTS}"
    for name, objective in ruleset.objectives.items():
        for decor in DECOR if objective.kind == "each_decor_type" else [objective.decor]:
            if decor and decor not in kinds:
                yield f"objectives.{name}: the map has no {decor}; draw one, or remove the card with {name} = false"


def _table_faults(ruleset: Ruleset) -> Iterator[str]:
    rules, cards = ruleset.rules, sum(ruleset.resources.values())
    shortest = min(restaurant.length for restaurant in ruleset.restaurants.values() if restaurant.copies)
    for players in ruleset.player_counts:
        table, square = ruleset.table(players), ruleset.square(players)
        for key in ("majority_points", "bonus_points", "bonus_cards", "bonus_income"):
            values = getattr(table, key)
            if len(values) != players and (values or key == "majority_points"):
                yield f"players.{players}.{key}: needs {players} numbers, and has {len(values)}"
        dealt = rules.market_size + players * rules.starting_hand + sum(table.bonus_cards)
        if dealt > cards:
            yield f"resources: {players} players are dealt {dealt} cards with the market, but only {cards} exist"
        if rules.starting_hand + max(table.bonus_cards, default=0) > limits.MAX_HAND:
            yield f"players.{players}.bonus_cards: a starting hand is at most {limits.MAX_HAND} cards"
        if 2 * players > len(ruleset.objectives):
            yield f"objectives: {players} players are dealt {2 * players}, but only {len(ruleset.objectives)} exist"
        inside = [side - 2 * table.ring - 2 for side in square.letters.shape]
        if min(inside) < 1 or not square.paving.any():
            yield f"players.{players}.ring: a ring {table.ring} cells in leaves no paving inside it"
        if max(inside) < shortest:
            yield f"players.{players}.ring: no restaurant fits on a side of {max(inside)} cells"
