"""Refuses a ruleset that cannot be played, with the cause, before any game starts."""

import re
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


def near_misses(ruleset: Ruleset) -> Iterator[str]:
    """Names that nothing uses, and that are nearly the name of something else. They are refused."""
    for table, name, used in _unused(ruleset):
        if table == "resources" and len(parts := re.split("_or?_", name)) > 1 and set(parts) <= set(used):
            yield f"resources.{name}: nothing uses this name. Write a wild card with slashes: {'/'.join(parts)}"
        elif hint := nearest(name, used, 0.7):
            key = name if name in getattr(ruleset, table) else next(each for each in ruleset.resources if name in each)
            yield f"{table}.{key}: nothing uses {name!r}{hint} If not, give it a name that is less alike"


def warnings_about(ruleset: Ruleset) -> Iterator[str]:
    """What is played just as it is written, but may not be meant."""
    for table, name, _ in _unused(ruleset):
        cause = "costs it" if table == "resources" else "is of that row"
        yield f"{table}: nothing uses {name!r}, since no restaurant {cause}"
    needed = (name for restaurant in ruleset.restaurants.values() if restaurant.copies for name in restaurant.cost)
    for name in dict.fromkeys(needed):
        if name not in _dealt(ruleset):
            yield f"resources: a restaurant costs {name!r}, but no card gives it"
    for name, cards in beyond_a_hand(ruleset).items():
        pigeon = "only a pigeon makes it possible" if has_stand_in(ruleset, cards) else "nobody can ever open it"
        limit = ruleset.rules.hand_limit
        yield f"restaurants.{name}: it takes {cards} ingredients and a hand holds {limit}, so {pigeon}"


def beyond_a_hand(ruleset: Ruleset) -> dict[str, int]:
    """The restaurants that take more ingredients than a hand holds, each with their number."""
    return {
        name: len(restaurant.cost)
        for name, restaurant in ruleset.restaurants.items()
        if restaurant.copies and len(restaurant.cost) > ruleset.rules.hand_limit
    }


def has_stand_in(ruleset: Ruleset, ingredients: int) -> bool:
    """Whether a full hand and one of the deck's pigeons can pay for so many."""
    lacking = ingredients - ruleset.rules.hand_limit
    return any(card.copies and card.effects.get("ingredients", 0) >= lacking for card in ruleset.pigeon_cards.values())


def _dealt(ruleset: Ruleset) -> list[str]:
    return ingredients_of([card for card, copies in ruleset.resources.items() if copies])


def _unused(ruleset: Ruleset) -> Iterator[tuple[str, str, list[str]]]:
    """Each with its table, and with the names that it could be a slip for."""
    cards = ruleset.restaurants.values()
    for table, names, uses in (
        ("resources", _dealt(ruleset), [(COIN, 1), *((name, card.copies) for card in cards for name in card.cost)]),
        ("rows", ruleset.rows, [(card.row, card.copies) for card in cards]),
    ):
        offered, named = [name for name, copies in uses if copies], [name for name, _ in uses]
        for name in (each for each in names if each not in offered):
            yield table, name, [] if name in named else offered  # a restaurant with no copies shows that it is meant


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
    gifts += [(card.copies, power.effects) for card in ruleset.restaurants.values() for power in card.all_powers]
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
    if rules.end_round > rules.max_rounds:
        yield f"rules.end_round: round {rules.end_round} is never reached, since max_rounds is {rules.max_rounds}"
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
