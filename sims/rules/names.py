"""The order in which a ruleset's cards are numbered."""

from dataclasses import dataclass

from sims.rules.schema import Ruleset


@dataclass(frozen=True)
class Names:
    """The name behind each index. Stored moves depend on this order, so it must not change."""

    resources: list[str]
    restaurants: list[str]
    rows: list[str]
    objectives: list[str]
    majority_cards: list[str]

    @classmethod
    def of(cls, ruleset: Ruleset) -> "Names":
        # Sorted, so that the order of a file's lines changes no game; narrow wild cards are spent first.
        resources = sorted(ruleset.resources, key=lambda card: (card.count("/"), card))
        others = (ruleset.restaurants, ruleset.rows, ruleset.objectives, ruleset.majority_cards)
        return cls(resources, *(sorted(table) for table in others))
