"""Plays a record through the engine, refusing an illegal move or an impossible draw."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.notation import PIGEON, index_of, joined, parts, read_move
from sims.engine.position import Edition, Position, add_cards, cards_short, plain_deal, set_up, shuffle_decks
from sims.engine.rulebook import INGREDIENT, UNSEEN
from sims.engine.state import NOTHING, TAPE, Deck, Game, Hand
from sims.errors import InputError, quoted, within
from sims.records.record import DECKS, Record
from sims.records.refusals import why_illegal
from sims.records.unseen import BLANK, Blanks, Revealed, check_counts, reveal_resources
from sims.rules.schema import PIGEONS


@dataclass
class Turn:
    """One decision of a record. The position is the one before it, and is valid until the next is read."""

    index: int
    position: Position
    legal: list[int]
    move: int


@dataclass
class Reader:
    record: Record
    edition: Edition = field(init=False)
    position: Position = field(init=False)

    def __post_init__(self) -> None:
        self.edition = Edition.of(self.record.ruleset, self.record.script.players)
        self._card_names = (self.edition.names.resources, self.edition.names.objectives, list(PIGEONS))
        self._draws = [self._read_draws(key, known) for key, known in zip(DECKS, self._card_names)]
        self.has_unseen = any(BLANK in draws for draws in self._draws)
        while self.has_unseen:
            # A card written "?" may be shown later. Fill it in and start again, until no more turn up.
            try:
                for _ in self.turns():
                    pass
                break
            except Revealed as shown:
                self._draws[shown.deck][shown.index] = shown.card

    def turns(self) -> Iterator[Turn]:
        """Plays from the start; afterwards `position` is where the record stops."""
        self._deal()
        claimer = NOTHING
        for index, text in enumerate(self.record.script.moves):
            with within(f"{self.record.place}: moves[{index}] {quoted(text)}"):
                move, payment = read_move(self.edition.names, text)
                if self.has_unseen and self._declines_unseen_claim(move, claimer):
                    continue
                if self.has_unseen:
                    move = self._blanks.prepare(self.position, move, payment, claimer)
                    reveal_resources(self.position, move, payment)
                legal = self.position.legal()
                if move not in legal:
                    raise InputError(why_illegal(self.position, move))
                yield Turn(index, self.position, legal, move)
                verb, mover = parts(move)[0], self.position.game.seat
                claimer = mover if verb == verbs.CLAIM else claimer if verb in (verbs.KEEP, verbs.SHARE) else NOTHING
                self._play(move, payment)
        if self.has_unseen and self._blanks.holds_any(self.position.game.seat):
            self._declines_unseen_claim(joined(verbs.DRAW_DECK), claimer)

    def mover_knows_its_cards(self) -> bool:
        game = self.position.game
        return not (game.seats[game.seat].hand.count[UNSEEN] or self._blanks.holds_any(game.seat))

    def _read_draws(self, key: str, known: list[str]) -> list[int]:
        cards = []
        for index, name in enumerate(getattr(self.record.script, key)):
            with within(f"{self.record.place}: {key}[{index}]"):
                cards.append(BLANK if name == "?" else index_of("card", name, known))
        return cards

    def _decks(self) -> tuple[Deck, Deck, Deck]:
        game = self.position.game
        return game.resources, game.objectives, game.pigeons

    def _deal(self) -> None:
        self.position, deal = Position(self.edition, Game()), plain_deal()
        rules, game = self.edition.rules, self.position.game
        deal.forced_majority = self.edition.names.majority_cards.index(self.record.script.majority_card)
        shuffle_decks(rules, game, deal)
        game.scripted, game.has_unseen = True, BLANK in self._draws[0]
        with within(f"{self.record.place}: at set-up"):
            self._blanks = Blanks(self.edition, self._draws)
            self._load_tapes()
            set_up(rules, game, deal)
            self._check_draws(NOTHING)

    def _load_tapes(self) -> None:
        for deck, cards in zip(self._decks(), self._blanks.draws):
            upcoming = cards[deck.taken : deck.taken + TAPE]
            deck.tape.data[:] = np.roll(upcoming + [NOTHING] * (TAPE - len(upcoming)), deck.taken)

    def _check_draws(self, mover: int) -> None:
        for key, deck, cards, known in zip(DECKS, self._decks(), self._blanks.draws, self._card_names):
            index = deck.misdeal - 1
            if index >= len(cards):
                raise InputError(f"{key}[{index}]: a card is drawn here, but the list has only {len(cards)}")
            if index >= 0:
                raise InputError(f"{key}[{index}]: impossible draw: the deck has no {known[cards[index]]} left")
        if self.has_unseen:
            self._blanks.note_holders(self.position, mover)
            check_counts(self.position)

    def _declines_unseen_claim(self, move: int, claimer: int) -> bool:
        """Only a rival knows whether it could claim again, so its `done` may be written or left out."""
        verb, game = parts(move)[0], self.position.game
        if game.phase == state.CLAIMING_AGAIN and verb not in (verbs.DONE, verbs.PIGEON_CLAIM):
            self._play(joined(verbs.DONE), [])
        return verb == verbs.DONE and claimer != NOTHING and move not in self.position.legal()

    def _play(self, move: int, payment: list[int]) -> None:
        verb, subject, _ = parts(move)
        if verb == verbs.OPEN:
            self._tender(subject, payment)
        mover = self.position.game.seat
        self._load_tapes()
        self.position.step(move)
        self._check_draws(mover)

    def _tender(self, kind: int, payment: list[int]) -> None:
        rules, game, names = self.edition.rules, self.position.game, self.edition.names
        seat, cost = game.seats[game.seat], self.record.ruleset.restaurants[names.restaurants[kind]].cost
        cards = Counter(payment)
        pigeons = cards.pop(PIGEON, 0)
        if pigeons > min(seat.playable[INGREDIENT], 1):
            raise InputError("one ingredient pigeon may pay, and only if it was drawn before this turn")
        tender = Hand()
        for card, copies in cards.items():
            if copies > seat.hand.count[card]:
                raise InputError(
                    f"seat {game.seat} holds {seat.hand.count[card]} {names.resources[card]}, not {copies}"
                )
            add_cards(rules, tender, card, copies)
        if len(payment) != len(cost) or cards_short(rules, tender, rules.kinds[kind].cost) > pigeons:
            raise InputError(f"the cards must pay for its cost, one each: {' '.join(cost)}")
        game.payment.data[...], game.tendered = tender.data, True
