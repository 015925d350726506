"""Cards that a record writes as "?", because the player who typed it has not seen them.

An unseen resource is a card of its own in the engine, exchanged for a real one when its holder shows it.
The other two decks are never reshuffled, so there a card that the record names nowhere stands in.
"""

from collections import Counter

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.counts import count_of
from sims.engine.notation import UNSEEN_CARD, Payment, joined, parts, pigeon_played
from sims.engine.position import Position, Setup, add_cards
from sims.engine.rulebook import MONEY, UNSEEN
from sims.engine.state import NOTHING
from sims.errors import InputError
from sims.native.bits import members_of
from sims.native.compiler import Entry
from sims.records.dictating import stand_ins

BLANK = -2
_OBJECTIVES, _PIGEONS = 1, 2
_count_of = Entry(count_of)


class Revealed(Exception):
    """The "?" at `index` of a deck's draws turned out to be `card`."""

    def __init__(self, deck: int, index: int, card: int) -> None:
        self.deck, self.index, self.card = deck, index, card


class Blanks:
    def __init__(self, setup: Setup, written: list[list[int]], secret: list[int]) -> None:
        """`secret` holds the places of the objectives typed as "?", which `written` may since have filled in."""
        self._written, self._secret = written, secret
        self._turn_drawn: dict[int, int] = {}  # for each pigeon written "?", its holder's turn
        self._holders: dict[tuple[int, int], int] = {}  # (deck, index of the draw) → seat
        self._pigeon_winners: list[int] = []  # for each draw, the seat
        rules = setup.rules
        kept_pigeons = {
            card: copies for card, copies in enumerate(rules.pigeon_deck.copies) if not rules.drawn_pigeons >> card & 1
        }
        self.draws = [
            [UNSEEN if card == BLANK else card for card in written[0]],
            _with_stand_ins(written[_OBJECTIVES], Counter(range(rules.objective_deck.size)), "objective_draws"),
            _with_stand_ins(written[_PIGEONS], Counter(kept_pigeons), "pigeon_draws"),
        ]

    def note_holders(self, position: Position, mover: int) -> None:
        game = position.game
        for index, card in enumerate(self._written[_OBJECTIVES][: game.objectives.taken]):
            if card == BLANK:
                self._holders[_OBJECTIVES, index] = game.fates[self.draws[_OBJECTIVES][index]].dealt_to
        # The mover's pigeons come first, and then any that powers give to others.
        for seat in dict.fromkeys([max(mover, 0), game.turn_of, *range(position.setup.players)]):
            self._pigeon_winners += [seat] * (game.seats[seat].pigeons_drawn - self._pigeon_winners.count(seat))
        for index, seat in enumerate(self._pigeon_winners):
            if self._written[_PIGEONS][index] == BLANK:
                self._holders[_PIGEONS, index] = seat
                self._turn_drawn.setdefault(index, game.seats[seat].turns)
        if any(game.common >> self.draws[_OBJECTIVES][index] & 1 for index in self._held(_OBJECTIVES)):
            raise InputError('a common objective lies face up, so objective_draws must name it, not write "?"')

    def holds_any(self, seat: int) -> bool:
        return seat in self._holders.values()

    def prepare(self, position: Position, move: int, payment: Payment, claimer: int) -> int:
        """Raises `Revealed` if the move shows a card written "?". Returns the move, with `keep ?` resolved."""
        verb, subject, _ = parts(move)
        game = position.game
        index = claimer if verb == verbs.PIGEON_CLAIM and claimer != NOTHING else game.seat
        seat = game.seats[index]
        meant = _pigeons_shown(position.setup, move, payment, seat.waived)
        held = [each for each in self._held(_PIGEONS, index) if self._turn_drawn[each] < seat.turns]
        if meant and held:
            guessed = Counter(self.draws[_PIGEONS][each] for each in held)
            if all(seat.playable[pigeon] <= guessed[pigeon] for pigeon in meant):
                raise Revealed(_PIGEONS, held[0], meant[0])
        held = self._held(_OBJECTIVES, index)
        offered = members_of(seat.choice) if game.phase == state.CHOOSING else [game.offered]
        on_offer = [each for each in held if self.draws[_OBJECTIVES][each] in offered]
        if verb == verbs.KEEP and subject == UNSEEN_CARD:
            secret = on_offer or [each for each in self._secret if self.draws[_OBJECTIVES][each] in offered]
            if not secret:
                raise InputError('no objective on offer is written "?" in objective_draws')
            return joined(verb, self.draws[_OBJECTIVES][secret[0]])
        candidates = {verbs.KEEP: on_offer, verbs.SHARE: on_offer, verbs.CLAIM: held, verbs.PIGEON_CLAIM: held}
        if candidates.get(verb) and subject not in self._written[_OBJECTIVES]:
            raise Revealed(_OBJECTIVES, candidates[verb][0], subject)
        return move

    def _held(self, deck: int, seat: int | None = None) -> list[int]:
        return [index for (of, index), holder in self._holders.items() if of == deck and seat in (None, holder)]


def _pigeons_shown(setup: Setup, move: int, payment: Payment, waived: int) -> list[int]:
    """The kept cards of which a move needs one."""
    rules, (verb, subject, _), played = setup.rules, parts(move), pigeon_played(move)
    if payment.stood_in:
        meant = stand_ins(setup, payment, rules.kinds[subject].cost.bit_count() - len(payment.cards) - waived)
    else:
        meant = members_of(rules.claim_pigeons) if verb == verbs.PIGEON_CLAIM else [] if played is None else [played]
    return [card for card in meant if rules.pigeon_deck.copies[card] and not rules.drawn_pigeons >> card & 1]


def _with_stand_ins(written: list[int], deck: Counter[int], key: str) -> list[int]:
    unnamed = list((deck - Counter(written)).elements())
    if written.count(BLANK) > len(unnamed):
        raise InputError(f'{key} has more "?" than the deck has cards that could stay unseen')
    return [unnamed.pop() if card == BLANK else card for card in written]


def reveal_resources(position: Position, move: int, payment: Payment) -> None:
    rules, game = position.setup.rules, position.game
    verb, subject, _ = parts(move)
    shown = [subject] if verb == verbs.DISCARD else [rules.coin] if verb == verbs.COIN else payment.cards
    seat, hand = game.seats[game.seat], game.seats[game.seat].hand
    if verb in (verbs.CLAIM, verbs.PIGEON_CLAIM):  # to claim for its money, a player shows the coins
        for need in (need for need in rules.needs[subject].of if need.kind == MONEY):
            shown = [rules.coin] * (hand.count[rules.coin] + need.at_least - _count_of(rules, game, seat, need, True))
    for card, copies in Counter(card for card in shown if card >= 0).items():
        if (lacking := min(copies - hand.count[card], hand.count[UNSEEN])) > 0:
            add_cards(rules, hand, UNSEEN, -lacking)
            add_cards(rules, hand, card, lacking)


def check_counts(position: Position) -> None:
    """With unseen cards the deck's contents are unknown, but no card can be in view more often than it exists."""
    game, setup = position.game, position.setup
    market = game.market.data[: game.market_size].tolist()
    if UNSEEN in market or game.discards[UNSEEN]:
        raise InputError('a card in the market lies face up, so resource_draws must name it, not write "?"')
    seen = game.discards.data + game.seats.data["hand"]["count"].sum(axis=0)
    for card, name in enumerate(setup.names.resources):
        if seen[card] + market.count(card) > setup.ruleset.resources[name]:
            raise InputError(f"impossible draw: the deck has only {setup.ruleset.resources[name]} {name}")
