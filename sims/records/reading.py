"""Plays a record through the engine, refusing an illegal move or an impossible draw."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.notation import Payment, joined, parts, read_move
from sims.engine.position import Position, Setup, plain_deal, set_up, shuffle_decks
from sims.engine.rulebook import UNSEEN
from sims.engine.state import NOTHING, Deal, GameState
from sims.errors import InputError, quoted, within
from sims.records.dictating import card_names, decks_of, stack_decks, tender
from sims.records.record import DECKS, Record
from sims.records.refusals import why_illegal
from sims.records.unseen import BLANK, Blanks, Revealed, check_counts, reveal_resources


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
    deal: Deal = field(default_factory=plain_deal)  # it orders the cards that the record does not name
    setup: Setup = field(init=False)
    position: Position = field(init=False)

    def __post_init__(self) -> None:
        self.setup = Setup.of(self.record.ruleset, self.record.script.players)
        self._card_names = card_names(self.setup)
        self.draws = [self._read_draws(key) for key in DECKS]
        self._secret = [index for index, card in enumerate(self.draws[1]) if card == BLANK]
        self.has_unseen = any(BLANK in draws for draws in self.draws)
        while self.has_unseen:
            # A card written "?" may be shown later. Fill it in and start again, until no more turn up.
            try:
                for _ in self.turns():
                    pass
                break
            except Revealed as shown:
                self.draws[shown.deck][shown.index] = shown.card

    def turns(self) -> Iterator[Turn]:
        """Plays from the start; afterwards `position` is where the record stops."""
        self._deal()
        claimer = NOTHING
        for index, text in enumerate(self.record.script.moves):
            with within(f"{self.record.place}: moves[{index}] {quoted(text)}"):
                move, payment = read_move(self.setup.names, text)
                if self.has_unseen and self._declines_unseen_claim(move, claimer):
                    continue
                if self.has_unseen:
                    move = self._blanks.prepare(self.position, move, payment, claimer)
                    reveal_resources(self.position, move, payment)
                legal = self.position.legal()
                if move not in legal:
                    raise InputError(why_illegal(self.position, move))
                yield Turn(index, self.position, legal, move)
                if parts(move)[0] == verbs.CLAIM:
                    claimer = self.position.game.seat
                elif (
                    self.position.game.phase in (state.ACTING, state.CLAIMING_AGAIN)
                    or not self.position.game.may_claim_again
                ):
                    claimer = NOTHING
                self._play(move, payment)
        if self.has_unseen and self._blanks.holds_any(self.position.game.seat):
            self._declines_unseen_claim(joined(verbs.DRAW_DECK), claimer)

    def mover_knows_its_cards(self) -> bool:
        game = self.position.game
        return not (game.seats[game.seat].hand.count[UNSEEN] or self._blanks.holds_any(game.seat))

    def guessed(self, stream: int) -> Position:
        """Where the record stops, with all that the player to move cannot see dealt at random."""
        if not self.mover_knows_its_cards():
            seat = self.position.game.seat
            raise InputError(f'{self.record.place}: seat {seat} is to move, but some of its own cards are written "?"')
        return self.position.redealt(stream)

    def _read_draws(self, key: str) -> list[int]:
        cards, table = [], key.replace("_draws", "s")
        for index, name in enumerate(getattr(self.record.script, key)):
            with within(f"{self.record.place}: {key}[{index}]"):
                cards.append(BLANK if name == "?" else self.setup.names.index(table, name))
        return cards

    def _deal(self) -> None:
        self.position, deal = Position(self.setup, GameState()), self.deal.copy()
        rules, game = self.setup.rules, self.position.game
        deal.forced_majority = self.setup.names.majority_cards.index(self.record.script.majority_card)
        shuffle_decks(rules, game, deal)
        game.scripted, game.has_unseen = True, BLANK in self.draws[0]
        with within(f"{self.record.place}: at set-up"):
            self._blanks = Blanks(self.setup, self.draws, self._secret)
            stack_decks(self.position, self._blanks.draws)
            set_up(rules, game, deal)
            self._check_draws(NOTHING)

    def _check_draws(self, mover: int) -> None:
        for key, deck, cards, known in zip(DECKS, decks_of(self.position), self._blanks.draws, self._card_names):
            index = deck.misdeal - 1
            if index >= len(cards):
                raise InputError(f"{key}[{index}]: a card is drawn here, but the list has only {len(cards)}")
            if index >= 0 and cards[index] >= len(known):
                raise InputError(f'{key}[{index}]: a stolen card is shown, so it must be named and not written "?"')
            if index >= 0:
                can_be_stolen = key == DECKS[0] and self.setup.ruleset.has_effect("steal")
                source = "the deck, or the hand that it is stolen from," if can_be_stolen else "the deck"
                raise InputError(f"{key}[{index}]: impossible draw: {source} has no {known[cards[index]]} left")
        if self.has_unseen:
            self._blanks.note_holders(self.position, mover)
            check_counts(self.position)

    def _declines_unseen_claim(self, move: int, claimer: int) -> bool:
        """Only a rival knows whether it could claim again, so its `done` may be written or left out."""
        verb, game = parts(move)[0], self.position.game
        if game.phase == state.CLAIMING_AGAIN and verb not in (verbs.DONE, verbs.PIGEON_CLAIM):
            self._play(joined(verbs.DONE), Payment())
        return verb == verbs.DONE and claimer != NOTHING and move not in self.position.legal()

    def _play(self, move: int, payment: Payment) -> None:
        verb, subject, _ = parts(move)
        if verb == verbs.OPEN:
            tender(self.position, subject, payment)
        mover = self.position.game.seat
        stack_decks(self.position, self._blanks.draws)
        self.position.step(move)
        self._check_draws(mover)
