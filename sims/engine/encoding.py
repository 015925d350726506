"""Turns a ruleset into the numbers that the kernels read."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from sims.engine import rulebook as book
from sims.engine.rulebook import Cards, Rules
from sims.native.bitboard import STRIDE, packed
from sims.rules.counts import Count
from sims.rules.effects import MOMENTS, Power
from sims.rules.names import Names
from sims.rules.schema import Objective, Ruleset
from sims.rules.square import QUARTERS, Grid, Square, grown, orientations
from sims.rules.vocabulary import COIN, COUNTS, DECOR, EFFECTS, HALVES, PLACES, TURN_ORDERS, WHENS

_NO_BOUND = 1 << 30


def regions(square: Square) -> list[Grid]:
    """In the order that `rulebook` gives."""
    nowhere = np.zeros_like(square.paving)
    around = [(kind, grown(patch, diagonally=True)) for kind, patch in square.elements]
    every = [square.half(half) for half in HALVES]
    every += [square.half(one) & square.half(other) for one, other in QUARTERS]
    every += [square.around(decor) for decor in DECOR]
    every += [~nowhere, *(cells for _, cells in around)]
    return [region & square.paving for region in every]


def encode(ruleset: Ruleset, players: int) -> Rules:
    rules, names, square = Rules(), Names.of(ruleset), ruleset.square(players)
    _encode_switches(rules, ruleset, players)
    _encode_square(rules, square)
    _encode_restaurants(rules, ruleset, names)
    _encode_powers(rules, ruleset, names, square)
    _encode_pigeons(rules, ruleset, names, square)
    for row, name in zip(rules.rows, names.rows):
        printed = ruleset.rows[name]
        row.length = len(printed.cost)
        row.price.data[:] = book.NO_TILE
        row.price.fill(printed.cost)
        row.gives_income.fill([space == "+" for space in printed.points])
        row.score.fill(printed.scores(ruleset.rules))
    rules.row_count = len(names.rows)
    for objective, needs, name in zip(rules.objectives, rules.needs, names.objectives):
        _encode_objective(objective, ruleset.objectives[name], square, ruleset.rules.mirror_shapes)
        objective.penalty = ruleset.rules.penalty_for(objective.points)
        _encode_counts(needs, ruleset.objectives[name].needs or (), names, square)
    for card, name in zip(rules.majority_cards, names.majority_cards):
        _encode_counts(card, list(map(Count.named, ruleset.majority_cards[name])), names, square)
    _encode_deck(rules.resource_deck, {name: ruleset.resources[name] for name in names.resources})
    _encode_deck(rules.pigeon_deck, {name: card.copies for name, card in ruleset.pigeon_cards.items()})
    _encode_deck(rules.objective_deck, dict.fromkeys(names.objectives, 1))
    _encode_deck(rules.majority_deck, dict.fromkeys(names.majority_cards, 1))
    return rules


def _encode_switches(rules: Rules, ruleset: Ruleset, players: int) -> None:
    switches, table = ruleset.rules, ruleset.table(players)
    for key, value in switches:
        if isinstance(value, int | float) and isinstance(Rules.layout.get(key), np.dtype):  # one number, of that name
            setattr(rules, key, value)
    rules.players = players
    rules.ring = table.ring
    rules.turn_order = TURN_ORDERS.index(switches.turn_order)
    rules.build_for_any = switches.build_for == "any"
    rules.end_immediately = switches.end_timing == "immediate"
    rules.rounds_after_end = int(switches.end_timing == "one_more_round")
    rules.end_needs_no_terrace = switches.end_full == "both"
    rules.end_restaurants = table.end_restaurants
    rules.majority_points.fill(table.majority_points)
    rules.bonus_points.fill(table.bonus_points)
    rules.starting_hand.fill([switches.starting_hand + extra for extra in table.bonus_cards or [0] * players])
    rules.starting_income.fill([switches.starting_income + extra for extra in table.bonus_income or [0] * players])


def _encode_square(rules: Rules, square: Square) -> None:
    rules.paving, rules.pigeon_cells = packed(square.paving), packed(square.pigeons)
    rules.ring_across, rules.ring_down = packed(square.ring_across), packed(square.ring_down)
    rules.centre = packed(square.centre)
    rules.ring_ends = packed(square.ring_ends)
    for index, region in enumerate(regions(square)):
        y, x = np.nonzero(region)
        rules.regions_of.data[y * STRIDE + x] |= 1 << index


def _encode_restaurants(rules: Rules, ruleset: Ruleset, names: Names) -> None:
    first_slot, used = {}, 0
    for ingredient in sorted(ruleset.ingredients):
        first_slot[ingredient] = used
        used += ruleset.most_needed(ingredient)

    def slots(ingredient: str, copies: int) -> int:
        return ((1 << copies) - 1) << first_slot[ingredient]

    rules.resource_kinds, rules.coin = len(names.resources), -1
    for card, name in enumerate(names.resources):
        if name == COIN:
            rules.coin = card
            continue
        rules.pays_for[card] = sum(slots(part, ruleset.most_needed(part)) for part in name.split("/"))
        rules.wild_cards |= ("/" in name) << card
    rules.kind_count = len(names.restaurants)
    for kind, name in zip(rules.kinds, names.restaurants):
        printed = ruleset.restaurants[name]
        kind.cost = sum(slots(ingredient, printed.cost.count(ingredient)) for ingredient in set(printed.cost))
        kind.copies, kind.length, kind.row = printed.copies, printed.length, names.rows.index(printed.row)
        kind.income, kind.points = printed.income, printed.points


def _encode_power(effects: book.Effects, terms: book.Terms, printed: Power, names: Names, square: Square) -> None:
    for name, number in printed.effects.items():
        effects.data[name] = number
    condition = printed.only_if
    if condition and condition.place:
        terms.place = 1 + PLACES.index(condition.place)
    if condition and condition.counted:
        _encode_count(terms.only_if, condition.counted, names, square)
        terms.has_bounds = True
        terms.only_if.at_least = condition.at_least or 0
        terms.at_most = _NO_BOUND if condition.at_most is None else condition.at_most
    if printed.per:
        _encode_count(terms.per, printed.per, names, square)
        terms.every = printed.per.every or 1
        # During play, no effect is multiplied beyond the largest number that it takes.
        limits = [EFFECTS[name].most // abs(number) for name, number in printed.effects.items() if number]
        terms.most_times = min([printed.per.up_to or _NO_BOUND, *([] if printed.when == "end" else limits)])


def _encode_powers(rules: Rules, ruleset: Ruleset, names: Names, square: Square) -> None:
    for kind, name in enumerate(names.restaurants):
        powers = ruleset.restaurants[name].all_powers
        rules.powers[kind].size = len(powers)
        for power, printed in zip(rules.powers[kind].of, powers):
            power.when = WHENS.index(printed.when)
            power.limit = printed.limit or 0
            _encode_power(power.effects, power.terms, printed, names, square)
            rules.kinds_acting[power.when] |= 1 << kind
            rules.kinds_with_powers |= 1 << kind
            rules.has_powers = True
            if printed.when == "opened" and not (printed.only_if or printed.per):
                rules.powers[kind].sure_income += power.effects.income
                rules.powers[kind].sure_points += power.effects.points


def _encode_pigeons(rules: Rules, ruleset: Ruleset, names: Names, square: Square) -> None:
    for pigeon, card in enumerate(ruleset.pigeon_cards.values()):
        effects = rules.pigeons[pigeon]
        _encode_power(effects, rules.pigeon_terms[pigeon], card.power, names, square)
        is_kept = card.when == "kept"
        sets = {moment: card.moment == moment for moment in MOMENTS}
        sets |= {"claim": card.claims, "crowd": is_kept and effects.covers > 0, "money": is_kept and effects.money > 0}
        for name, is_in in sets.items():
            rules.data[f"{name}_pigeons"] |= is_in << pigeon
        rules.pigeons_with_terms |= bool(card.only_if or card.per) << pigeon
        rules.points_if_kept[pigeon] = card.points_if_kept or 0
        rules.scoring_pigeons |= bool(card.points_if_kept) << pigeon
        rules.has_powers |= bool(card.only_if or card.per or effects.steal or effects.pigeons)


def _elements(square: Square, decor: str) -> int:
    return sum(1 << book.FIRST_ELEMENT + index for index, (kind, _) in enumerate(square.elements) if kind == decor)


def _encode_objective(objective: book.ObjectiveRule, printed: Objective, square: Square, mirrored: bool) -> None:
    objective.kind, objective.points, objective.count = book.IN_REGIONS, printed.points, printed.count or 0
    match printed.kind:
        case "around_each":
            objective.regions = _elements(square, str(printed.decor))
        case "each_decor_type":
            objective.regions = (1 << len(DECOR)) - 1 << book.FIRST_DECOR
        case "in_half":
            objective.regions = 1 << book.FIRST_HALF + HALVES.index(printed.half)
        case "each_quarter":
            objective.regions = (1 << len(QUARTERS)) - 1 << book.FIRST_QUARTER
        case "on_board":
            objective.regions = 1 << book.WHOLE_BOARD
        case "each_row":
            objective.kind = book.EACH_ROW
        case "rows_emptied":
            objective.kind = book.ROWS_EMPTIED
        case "counts":
            objective.kind = book.NEEDS
        case "shape":
            turned = orientations(printed.shape or (), mirrored)
            objective.kind, objective.count, objective.orientations = book.SHAPE, int(turned[0].sum()), len(turned)
            for pattern, grid in zip(objective.patterns, turned):
                lines, columns = np.nonzero(grid)
                pattern.lines.fill(lines)
                pattern.columns.fill(columns)
        case _:
            raise NotImplementedError(f"the engine does not handle objectives of the kind {printed.kind!r}")


def _encode_counts(counts: book.Counts, printed: Sequence[Count], names: Names, square: Square) -> None:
    counts.size = len(printed)
    for count, each in zip(counts.of, printed):
        _encode_count(count, each, names, square)


def _encode_count(count: book.CountRule, printed: Count, names: Names, square: Square) -> None:
    count.kind, count.at_least = list(COUNTS).index(printed.count), getattr(printed, "at_least", 0)
    count.row = names.rows.index(printed.row) if printed.row else book.EVERY_ROW
    if count.kind != book.TILES and not (printed.half or printed.decor):
        return
    if printed.row:
        count.kind = book.ROW_TILES
    elif printed.decor:
        count.regions = _elements(square, printed.decor)
    else:
        count.regions = 1 << (book.FIRST_HALF + HALVES.index(printed.half) if printed.half else book.WHOLE_BOARD)


def _encode_deck(deck: Cards, copies: Mapping[str, int]) -> None:
    cards = [(card, name, copy) for card, (name, count) in enumerate(copies.items()) for copy in range(count)]
    deck.size = len(cards)
    deck.copies.fill(list(copies.values()))
    deck.cards.fill([card for card, _, _ in cards])
    deck.identity.fill([zlib.crc32(name.encode()) << 8 | copy for _, name, copy in cards])
