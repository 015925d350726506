"""What is to be printed: every component of a variant, or only those that the box lacks."""

from dataclasses import dataclass
from typing import Any

from reports.box.rulebook import powers_in_play
from sims.rules.loading import shipped_ruleset
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import EFFECTS, WHENS

BOX = "published"
_USUAL_ROUNDS = 15


@dataclass(frozen=True)
class Order:
    ruleset: Ruleset
    counts: list[int]  # of players
    base: str  # the shipped rules that it extends
    only_changed: bool

    @property
    def seats(self) -> range:
        return range(max(self.counts))

    def copies(self, deck: str) -> dict[str, int]:
        """Gives the copies to print of each card. Of a card that is as in the box, those are the further ones."""
        owned = _cards(shipped_ruleset(BOX), deck) if self.only_changed else {}
        wanted = {}
        for name, (face, copies) in _cards(self.ruleset, deck).items():
            boxed_face, boxed_copies = owned.get(name, (None, 0))
            wanted[name] = copies - boxed_copies if face == boxed_face else copies
        return {name: copies for name, copies in wanted.items() if copies > 0}

    @property
    def counts_the_centre(self) -> bool:
        """The box's square does not show where that is."""
        return any(count.count == "centre" for _, count in self.ruleset.counts)

    @property
    def blocking_markers(self) -> int:
        """As many as the cards can place. A power that acts with no limit is given enough for a usual game."""
        markers = 0
        for power, copies in powers_in_play(self.ruleset):
            cells = power.effects.get("block", 0)
            if cells and power.per:
                cells = EFFECTS["block"].most
            is_repeated = power.when in WHENS and power.when != "opened"
            markers += copies * cells * ((power.limit or _USUAL_ROUNDS) if is_repeated else 1)
        return min(markers, max(int(self.ruleset.square(count).paving.sum()) for count in self.counts))

    @property
    def has_square(self) -> bool:
        box = shipped_ruleset(BOX)
        if not self.only_changed or self.counts_the_centre or not set(self.counts) <= set(box.player_counts):
            return True
        return any(self.ruleset.square(count) != box.square(count) for count in self.counts)

    def owns(self, seat: int) -> bool:
        """Whether the box's board and pieces for this seat are at hand."""
        return self.only_changed and seat < max(shipped_ruleset(BOX).player_counts)

    def has_board(self, seat: int) -> bool:
        return not self.owns(seat) or _rows(self.ruleset) != _rows(shipped_ruleset(BOX))

    def pieces(self, seat: int) -> dict[str, int]:
        """Counts a seat's tiles and markers to print, by kind."""
        owned = _pieces(shipped_ruleset(BOX)) if self.owns(seat) else {}
        return {kind: max(count - owned.get(kind, 0), 0) for kind, count in _pieces(self.ruleset).items()}


def _cards(ruleset: Ruleset, deck: str) -> dict[str, tuple[Any, int]]:
    """Gives what each card of a deck says, and its copies."""
    if deck == "resources":
        return {name: (name, copies) for name, copies in ruleset.resources.items()}
    if deck == "majority_cards":
        return {name: (set(card), 1) for name, card in ruleset.majority_cards.items()}
    cards = ruleset.pigeon_cards if deck == "pigeons" else getattr(ruleset, deck)
    return {name: (card.model_dump(exclude={"copies"}), getattr(card, "copies", 1)) for name, card in cards.items()}


def _rows(ruleset: Ruleset) -> dict[str, object]:
    return {name: (row, row.scores(ruleset.rules)) for name, row in ruleset.rows.items()}


def _pieces(ruleset: Ruleset) -> dict[str, int]:
    return {
        "terraces": sum(len(row.cost) for row in ruleset.rows.values()),
        "owners": sum(card.copies for card in ruleset.restaurants.values()),
        "income": 1,
        "to_spend": 1,
    }
