"""What a draw, a discard or an action would do."""

from sims.engine import moves as verbs
from sims.engine.counts import along_ring
from sims.engine.hands import add_cards, choose_payment
from sims.engine.moves import cell_of, plays_pigeon, subject_of, verb_of
from sims.engine.objectives import is_met
from sims.engine.rulebook import NEEDS, Rules
from sims.engine.state import GameState, Hand
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local
from sims.native.structs import Struct
from sims.players.compiled.ending import lead_at_the_end
from sims.players.compiled.expert.ground import money_to_build, points_for
from sims.players.compiled.expert.hand import COSTS, Prospects, read_prospects
from sims.players.compiled.expert.races import nearness
from sims.players.compiled.expert.situation import Notes, Own
from sims.players.compiled.expert.targets import Shift, read_shift, read_target
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.powers import likely_points, points_at_once, worth_of_powers
from sims.players.compiled.priorities import soft_sign
from sims.players.compiled.sites import unclaimed_ground
from sims.players.compiled.weights import Weights


class OpeningFeatures(Struct):
    opens: float
    points: float
    income: float
    power: float
    worth: float
    cards: float
    uses_pigeon: float
    new_row: float
    row_points: float
    row_near_income: float
    row_room: float
    row_needed: float
    lead_if_last: float
    lead_near_the_end: float
    site_room: float
    site_pigeons: float
    site_majorities: float
    site_objectives: float


class CardMove(Struct):
    behind: float  # the heuristic's best
    is_best: float
    draws: float
    draws_blind: float
    discards: float
    coins: float
    wilds: float
    overflows: float
    rarity: float
    use: float
    gain: Prospects
    opening: OpeningFeatures
    builds: float
    build_worth: float
    build_money: float
    claims: float
    claim_points: float
    claims_personal: float
    rivals_could_claim: float
    plays_pigeon: float
    shift: Shift


@kernel
def _read_site(
    rules: Rules, lookups: Lookups, game: GameState, notes: Notes, middle: int, read: OpeningFeatures
) -> None:
    view, faced = lookups.frontage[lookups.frontage_of[middle]] & unclaimed_ground(game), lookups.faces[middle]
    read.site_room, read.site_pigeons = len(view), len(view & rules.pigeon_cells) * (game.pigeons.size > 0)
    for index in range(notes.races.count):
        race = notes.races.of[index]
        read.site_majorities += race.gain.later * nearness(lookups, faced, race.regions)
    for index in range(notes.goals.count):
        goal = notes.goals.of[index]
        stake = goal.points * goal.odds * (1.0 if goal.is_personal else 0.3)
        read.site_objectives += stake * nearness(lookups, faced, goal.regions)


@kernel
def _read_opening(
    rules: Rules,
    lookups: Lookups,
    game: GameState,
    w: Weights,
    notes: Notes,
    kind: int,
    hand: Hand,
    read: OpeningFeatures,
) -> None:
    """It takes the payment out of `hand`."""
    printed, payment, taken = rules.kinds[kind], local(Hand), game.seats[game.seat].taken[rules.kinds[kind].row]
    choose_payment(rules, hand, printed.cost, payment)
    for card in members(payment.held):
        add_cards(rules, hand, card, -payment.count[card])
    read.opens, read.points = 1.0, printed.points
    read.income, read.worth = printed.income + rules.powers[kind].sure_income, notes.wishlist.of[kind].worth
    if rules.powers[kind].size:
        read.points += likely_points(rules, game, notes.priorities, kind)
        read.power = worth_of_powers(rules, lookups, game, w, notes.priorities, kind, payment.size)
    read.cards, read.uses_pigeon = payment.size, payment.size < popcount(printed.cost)
    read.new_row, read.row_room = not notes.ground.rows >> printed.row & 1, min(notes.ground.cells[printed.row], 10)
    read.row_points = points_for(lookups, printed.row, taken, money_to_build(rules, game) + printed.income)
    read.row_near_income = 4 / (4 + lookups.cost_of_income[printed.row][taken])
    for index in range(notes.goals.count):
        goal = notes.goals.of[index]
        read.row_needed += (goal.rows >> printed.row & 1) * read.new_row * (1.0 if goal.is_personal else 0.3)
    to_open = rules.end_restaurants - game.opened
    if to_open <= 3:
        lead = lead_at_the_end(rules, lookups, game, notes.priorities, 1)
        lead += points_at_once(rules, game, notes.priorities, kind)
        read.lead_if_last, read.lead_near_the_end = soft_sign(lead, 4.0) * (to_open == 1), soft_sign(lead, 10.0)


@kernel
def _read_claim(rules: Rules, game: GameState, card: int, read: CardMove) -> None:
    read.claims, read.claim_points = 1.0, rules.objectives[card].points
    read.claims_personal = game.seats[game.seat].personal >> card & 1
    if not read.claims_personal and rules.objectives[card].kind != NEEDS:  # a need may count cards in hand
        for index in range(rules.players):
            read.rivals_could_claim += index != game.seat and is_met(rules, game, game.seats[index], card)


@kernel
def read_card_move(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, notes: Notes, own: Own, move: int, read: CardMove
) -> None:
    verb, subject, hand = verb_of(move), subject_of(move), local(Hand)
    copy_into(hand, game.seats[game.seat].hand)
    if verb in (verbs.DRAW, verbs.DISCARD):
        change = 1 if verb == verbs.DRAW else -1
        add_cards(rules, hand, subject, change)
        read.draws, read.discards = change > 0, change < 0
        read.coins, read.wilds = change * (subject == rules.coin), change * (rules.wild_cards >> subject & 1)
        read.rarity, read.use = change * lookups.card_rarity[subject], change * lookups.card_use[subject]
        read_shift(rules, lookups, game, notes.wishlist, notes.rivals, subject, change, read.shift)
    elif verb == verbs.DRAW_DECK:
        read.draws = read.draws_blind = 1.0
    elif verb == verbs.OPEN:
        _read_opening(rules, lookups, game, w, notes, subject, hand, read.opening)
        if notes.wishlist.kinds >> subject & 1:  # only a hand above its limit can pay for any other
            read_target(rules, lookups, game, notes.wishlist, notes.rivals, subject, read.shift.target)
        middle = cell_of(move) + along_ring(rules, cell_of(move)) * (rules.kinds[subject].length // 2)
        _read_site(rules, lookups, game, notes, middle, read.opening)
    else:
        if verb == verbs.BUILD:
            read.builds, read.build_worth, read.build_money = 1.0, own.building.next_build, money_to_build(rules, game)
        elif verb in (verbs.CLAIM, verbs.PIGEON_CLAIM):
            _read_claim(rules, game, subject, read)
        read.plays_pigeon = plays_pigeon(verb) or verb == verbs.PIGEON_CLAIM
        return
    read.overflows, before, gain = read.draws * own.cards.is_full, own.cards.prospects, read.gain
    read_prospects(rules, lookups, game, notes.wishlist, hand, verb == verbs.DRAW_DECK, gain)
    for size in range(COSTS):
        gain.ready[size] -= before.ready[size]
        gain.nearly[size] -= before.nearly[size]
        gain.odds[size] -= before.odds[size]
    gain.best, gain.total = gain.best - before.best, gain.total - before.total
    gain.best_ready -= before.best_ready
