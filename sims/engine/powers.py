"""Powers at work: a restaurant's or a pigeon's, once or for as long as their conditions hold."""

from sims.engine.counts import times_by_counts
from sims.engine.effects import apply_effects
from sims.engine.pigeons import spend_pigeon
from sims.engine.rulebook import ALWAYS, ANY_PLACE, Power, Rules, Terms
from sims.engine.scoring import places_of
from sims.engine.state import ANY_RESTAURANT, BY_OPENING, BY_PIGEON, NOTHING, GameState
from sims.native.bits import lowest, members
from sims.native.compiler import kernel, rare
from sims.rules.limits import MAX_COST, MAX_HAND


@rare
def times_of(rules: Rules, game: GameState, index: int, restaurant: int, terms: Terms) -> int:
    """How many times over effects would act now for a seat. It is 0 if their condition fails."""
    if terms.place != ANY_PLACE and not places_of(rules, game, index) >> terms.place & 1:
        return 0
    return times_by_counts(rules, game, game.seats[index], restaurant, terms, False)


@kernel
def times_of_pigeon(rules: Rules, game: GameState, pigeon: int) -> int:
    if not rules.pigeons_with_terms >> pigeon & 1:
        return 1
    return times_of(rules, game, game.seat, NOTHING, rules.pigeon_terms[pigeon])


@kernel
def apply_pigeon(rules: Rules, game: GameState, pigeon: int, restaurant: int) -> None:
    apply_effects(rules, game, rules.pigeons[pigeon], times_of_pigeon(rules, game, pigeon), restaurant, BY_PIGEON)


@kernel
def play_pigeon(rules: Rules, game: GameState, pigeon: int) -> None:
    spend_pigeon(game.seats[game.seat], pigeon)
    apply_pigeon(rules, game, pigeon, ANY_RESTAURANT)


@kernel
def owner_of_next_power(game: GameState) -> int:
    return game.openings[lowest(game.powers_due)].owner


@kernel
def is_used_up(game: GameState, restaurant: int, power: Power, slot: int) -> bool:
    return 0 < power.limit <= game.times_used[restaurant][slot]


@rare
def use_next_power(rules: Rules, game: GameState) -> None:
    """That of the restaurant that was opened first. Its owner becomes the seat to move."""
    restaurant = lowest(game.powers_due)
    opening = game.openings[restaurant]
    powers = rules.powers[opening.kind]
    due = game.times_due[restaurant]
    slot = 0
    while due[slot] == 0:
        slot += 1
    due[slot] -= 1
    game.powers_due ^= 1 << restaurant
    for other in range(powers.size):
        game.powers_due |= (due[other] > 0) << restaurant

    game.seat = opening.owner
    game.power_of = restaurant
    times = times_of(rules, game, opening.owner, restaurant, powers.of[slot].terms)
    if times and not is_used_up(game, restaurant, powers.of[slot], slot):
        game.times_used[restaurant][slot] += 1
        apply_effects(rules, game, powers.of[slot].effects, times, restaurant, BY_OPENING)


@rare
def use_every_power(rules: Rules, game: GameState) -> None:
    """Gives the points and the income of all that are due, with no stop for any decision."""
    seat = game.seat
    while game.powers_due:
        use_next_power(rules, game)
    game.seat = seat


@rare
def renew_standing_effects(rules: Rules, game: GameState) -> None:
    """Notes what conditions and counts now allow: the standing effects, and the mover's pigeons."""
    for index in range(rules.players if rules.kinds_acting[ALWAYS] else 0):
        hand_limit = rules.hand_limit
        waived = 0
        touching = 0
        for restaurant in members(game.seats[index].restaurants):
            powers = rules.powers[game.openings[restaurant].kind]
            discount = 0
            for slot in range(powers.size):
                power = powers.of[slot]
                if power.when == ALWAYS:
                    times = times_of(rules, game, index, restaurant, power.terms)
                    discount += times * power.effects.discount
                    hand_limit += times * power.effects.hand_limit
                    waived += times * power.effects.ingredients
                    touching |= (times * power.effects.touching > 0) << restaurant
            game.openings[restaurant].discount = discount
        game.seats[index].hand_limit = max(min(hand_limit, MAX_HAND), 1)
        game.seats[index].waived = min(waived, MAX_COST)
        game.seats[index].touching = touching

    seat = game.seats[game.seat]
    seat.barred_kinds = 0
    for pigeon in members(rules.pigeons_with_terms & ~rules.drawn_pigeons if seat.playable_kinds else 0):
        seat.barred_kinds |= (times_of_pigeon(rules, game, pigeon) == 0) << pigeon
