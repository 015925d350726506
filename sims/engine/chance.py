"""Counter-based chance: the nth number of a stream depends on the stream and on n alone."""

from sims.engine.rulebook import Cards
from sims.engine.state import NOTHING, TAPE, Deck, GameState
from sims.native.bits import shifted_down
from sims.native.compiler import kernel
from sims.native.lowering import local

# The constants of SplitMix64, as signed numbers.
_GAMMA = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND = 0x94D049BB133111EB - (1 << 64)


@kernel
def nth(stream: int, n: int) -> int:
    """64 random bits, which may also name a new stream."""
    bits = stream + (n + 1) * _GAMMA
    bits = (bits ^ shifted_down(bits, 30)) * _FIRST
    bits = (bits ^ shifted_down(bits, 27)) * _SECOND
    return bits ^ shifted_down(bits, 31)


@kernel
def below(bits: int, bound: int) -> int:
    return shifted_down(bits, 24) * bound >> 40


@kernel
def fraction(bits: int) -> float:
    return shifted_down(bits, 11) / (1 << 53)


@kernel
def first_shuffle(deck: Deck, cards: Cards, stream: int) -> None:
    """Sorts by a random key for each card, so that a ruleset with one card more keeps the others' order."""
    keys = local(Cards).identity
    deck.stream, deck.size = stream, cards.size
    for index in range(cards.size):
        key, place = nth(stream, cards.identity[index]), index
        while place > 0 and keys[place - 1] > key:
            keys[place], deck.cards[place] = keys[place - 1], deck.cards[place - 1]
            place -= 1
        keys[place], deck.cards[place] = key, cards.cards[index]


@kernel
def shuffle_in(deck: Deck, card: int, copies: int) -> None:
    """Puts each copy at a random place. Cards shuffled one by one into an empty deck are in random order."""
    stream = nth(deck.stream, -2 - deck.shuffles)
    for _ in range(copies):
        place = below(nth(stream, deck.size), deck.size + 1)
        deck.cards[deck.size] = deck.cards[place]
        deck.cards[place] = card
        deck.size += 1


@kernel
def move_to(deck: Deck, card: int, place: int) -> bool:
    """Swaps the topmost copy of a card into a place, if the deck has one."""
    for found in range(deck.size - 1, -1, -1):
        if deck.cards[found] == card:
            deck.cards[found], deck.cards[place] = deck.cards[place], card
            return True
    return False


@kernel
def take_card(game: GameState, deck: Deck, trusting: bool) -> int:
    """The top card, or the one that a record dictates. A `trusting` deck does not check that it has it."""
    card = deck.cards[deck.size - 1]
    if game.scripted:
        wanted = deck.tape[deck.taken % TAPE]
        if wanted != NOTHING and (trusting or move_to(deck, wanted, deck.size - 1)):
            card = wanted
        elif deck.misdeal == 0:
            deck.misdeal = deck.taken + 1
    deck.tape[deck.taken % TAPE] = card
    deck.taken += 1
    deck.size -= 1
    return card
