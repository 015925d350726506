"""The order in which a ruleset's cards are numbered."""

from dataclasses import dataclass, field

from sims.errors import unknown
from sims.files.text import fold
from sims.rules.naming import KINDS, meant
from sims.rules.schema import Ruleset


@dataclass(frozen=True)
class Names:
    """The name behind each index. Stored moves depend on this order, so it must not change."""

    resources: list[str]
    restaurants: list[str]
    rows: list[str]
    objectives: list[str]
    majority_cards: list[str]
    pigeons: list[str]
    _ruleset: Ruleset = field(repr=False, compare=False)

    @classmethod
    def of(cls, ruleset: Ruleset) -> "Names":
        # Sorted, so that the order of a file's lines changes no game; narrow wild cards are spent first.
        resources = sorted(ruleset.resources, key=lambda card: (card.count("/"), card))
        others = (ruleset.restaurants, ruleset.rows, ruleset.objectives, ruleset.majority_cards)
        restaurants, rows, objectives, majority_cards = (sorted(table) for table in others)
        return cls(resources, restaurants, rows, objectives, majority_cards, list(ruleset.pigeon_cards), ruleset)

    def index(self, table: str, typed: str) -> int:
        """Of a card, by any of its names."""
        known = getattr(self, table)
        if key := meant(KINDS[table], typed, getattr(self._ruleset, "pigeon_cards" if table == "pigeons" else table)):
            return known.index(key)
        raise unknown(KINDS[table] if table in ("restaurants", "objectives") else "card", fold(typed), known)
