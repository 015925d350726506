"""Hands out a position's cards. Those written "?" are dealt from what is left, and the rest make the decks."""

from collections.abc import Container, Iterator, Sequence

import numpy as np

from sims.engine.position import Position, add_cards
from sims.engine.state import Deck
from sims.native.bitboard import cells_of
from sims.records.faults import Fault
from sims.records.positions.format import UNSEEN, Layout
from sims.rules.limits import MAX_HAND
from sims.rules.naming import KINDS
from sims.rules.vocabulary import EFFECTS

Piles = dict[str, Sequence[str]]  # by their keys in the file
_FACE_UP = ("market", "discards", "common_objectives", "claimed", "played_pigeons")


class _Stock:
    """One deck's cards, while they are handed out."""

    def __init__(self, position: Position, table: str, copies: Sequence[int], chance: np.random.Generator) -> None:
        self.names, self.table, self.copies, self.chance = position.setup.names, table, list(copies), chance
        self.left: list[int] = []
        self.faults: list[Fault] = []

    def handed_out(self, piles: Piles, holdable: Container[int] | None = None) -> dict[str, list[int]]:
        kind, left, found = KINDS[self.table], self.copies.copy(), {where: list[int]() for where in piles}
        for where, names in piles.items():
            for name in (each for each in names if each != UNSEEN):
                card = self.names.index(self.table, name)
                about = {kind: getattr(self.names, self.table)[card], "copies": self.copies[card]}
                if holdable is not None and card not in holdable and not where.endswith(_FACE_UP):
                    self.faults.append(Fault("not_kept", where, about))
                elif left[card] == 0:
                    self.faults.append(Fault(kind, where, about))
                else:
                    left[card] -= 1
                    found[where].append(card)
        self.left = self.chance.permutation(np.repeat(np.arange(len(left)), left)).tolist()
        for where, names in piles.items():
            if UNSEEN in names and where.endswith(_FACE_UP):
                self.faults.append(Fault("face_up", where, {}))
            else:
                found[where] += self.dealt(list(names).count(UNSEEN), where, holdable)
        return found

    def dealt(self, count: int, where: str, among: Container[int] | None = None) -> list[int]:
        cards = [card for card in self.left if among is None or card in among][:count]
        if len(cards) < count:
            self.faults.append(Fault("too_many", where, {}))
        for card in cards:
            self.left.remove(card)
        return cards

    def becomes(self, deck: Deck) -> list[Fault]:
        deck.cards.fill(self.left)
        deck.size, deck.stream = len(self.left), int(self.chance.integers(2**62))
        return self.faults


def hand_out_cards(position: Position, layout: Layout, chance: np.random.Generator) -> Iterator[Fault]:
    for hand_out in (_resources, _objectives, _pigeons):
        yield from hand_out(position, layout, chance)


def _piles_of_seats(layout: Layout, *keys: str) -> Piles:
    return {f"seats[{seat}].{key}": getattr(own, key) for seat, own in enumerate(layout.seats) for key in keys}


def _largest_hand(position: Position, seat: int, phase: str) -> int:
    """A power that raises the limit may have stopped holding since."""
    ruleset = position.setup.ruleset
    limit = MAX_HAND if ruleset.has_effect("hand_limit") else ruleset.rules.hand_limit
    over = 2 * EFFECTS["steal"].most if ruleset.has_effect("steal") else 1  # a pigeon and a power may act together
    return max(limit, position.setup.rules.starting_hand[seat]) + over * (phase == "discard")


def _resources(position: Position, layout: Layout, chance: np.random.Generator) -> Iterator[Fault]:
    rules, game = position.setup.rules, position.game
    stock = _Stock(position, "resources", rules.resource_deck.copies.data[: rules.resource_kinds], chance)
    piles = stock.handed_out({"market": layout.market, "discards": layout.discards} | _piles_of_seats(layout, "hand"))
    for seat in range(rules.players):
        hand, cards = game.seats[seat].hand, piles[f"seats[{seat}].hand"]
        hand.data[...] = np.zeros_like(hand.data)
        most = _largest_hand(position, seat, layout.turn.phase)
        if len(cards) > most:
            yield Fault("hand", f"seats[{seat}].hand", {"most": most})
        for card in cards[:most]:
            add_cards(rules, hand, card, 1)
    game.market.fill(market := piles["market"][: rules.market_size])
    game.market_size, game.discarded = len(market), len(piles["discards"])
    game.discards.fill(np.bincount(piles["discards"], minlength=rules.resource_kinds))
    count = len(layout.market)
    if count > rules.market_size or (count < rules.market_size and stock.left):
        yield Fault("market", "market", {"size": rules.market_size, "count": count})
    yield from stock.becomes(game.resources)


def _objectives(position: Position, layout: Layout, chance: np.random.Generator) -> Iterator[Fault]:
    game, fields = position.game, {"objectives": "personal", "claimed": "claimed", "choice": "choice", "spare": "spare"}
    stock = _Stock(position, "objectives", [1] * len(position.setup.names.objectives), chance)
    shared: Piles = {
        "common_objectives": layout.common_objectives,
        "turn.offered": [*filter(None, [layout.turn.offered])],
    }
    piles = stock.handed_out(shared | _piles_of_seats(layout, *fields))
    sets = {where: sum(1 << card for card in cards) for where, cards in piles.items()}
    game.common, game.offered = sets["common_objectives"], sets["turn.offered"].bit_length() - 1
    for seat in range(layout.players):
        for key, field in fields.items():
            setattr(game.seats[seat], field, sets[f"seats[{seat}].{key}"])
    yield from stock.becomes(game.objectives)


def _pigeons(position: Position, layout: Layout, chance: np.random.Generator) -> Iterator[Fault]:
    rules, game, kinds = position.setup.rules, position.game, len(position.setup.names.pigeons)
    fields = {"pigeons": "playable", "new_pigeons": "fresh", "played_pigeons": "played"}
    stock = _Stock(position, "pigeons", rules.pigeon_deck.copies.data[:kinds], chance)
    holdable = [card for card in range(kinds) if not rules.drawn_pigeons >> card & 1]
    piles = stock.handed_out(_piles_of_seats(layout, *fields), holdable)
    for number, own in enumerate(layout.seats):
        seat, where = game.seats[number], f"seats[{number}]"
        count = sum(len(piles[f"{where}.{key}"]) for key in fields)
        on_cells = min(len(cells_of(seat.tiles & rules.pigeon_cells)), count + len(stock.left))
        won = max(on_cells, count) if own.pigeons_won is None else own.pigeons_won
        if won < count:
            yield Fault("pigeons_won", f"{where}.pigeons_won", {"count": count, "won": won})
        # Few people remember which pigeons were played, so those not named are guessed.
        piles[f"{where}.played_pigeons"] += stock.dealt(max(won - count, 0), f"{where}.pigeons_won")
        for key, field in fields.items():
            getattr(seat, field).fill(np.bincount(piles[f"{where}.{key}"], minlength=kinds))
        seat.playable_kinds, seat.fresh_kinds = (
            sum(1 << card for card in set(piles[f"{where}.{key}"])) for key in ("pigeons", "new_pigeons")
        )
        seat.pigeons_drawn = won
    yield from stock.becomes(game.pigeons)
