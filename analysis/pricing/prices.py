"""What pricing found, and how a study stores it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from analysis.checks.estimates import Card, Estimate
from analysis.evaluation.evaluation import Evaluation
from analysis.experiments.record import RunsRecord
from analysis.experiments.study import Study
from analysis.pricing.reprints import Changes
from sims.files.models import Model, check_format


class Price(Model):
    """What to do about one card that is a problem.

    `fair` numbers were within tolerance at every table, and the `nearest` were not. A card is `left` if it may be
    neither changed nor cut, and `cured` if the changes to other decks make it fair as it is.
    """

    kind: str
    name: str
    outcome: Literal["fair", "nearest", "cut", "left", "cured"]
    changes: Annotated[Changes, Field(default_factory=dict)]

    @property
    def card(self) -> Card:
        return self.kind, self.name


class Undoing(Model):
    """One of a variant's own edits, whose undoing takes much of a card's problem away."""

    changes: Changes
    then: Estimate  # the card's figure without that edit


class _Stored(Model):
    format: Literal[1, 2]  # in format 1 the confirmation had no standing
    prices: list[Price]
    trials: list[dict[str, Any]]
    confirmation: RunsRecord
    undoings: list[Undoing] = Field(default_factory=list)


@dataclass
class Prices:
    by_card: dict[Card, Price] = field(default_factory=dict)
    trials: list[dict[str, Any]] = field(default_factory=list)
    confirmation: Evaluation | None = None  # of the changed cards, with all the changes made, on unseen deals
    undoings: list[Undoing] = field(default_factory=list)

    @property
    def changes(self) -> Changes:
        return {key: new for price in self.by_card.values() for key, new in price.changes.items()}

    @cached_property
    def confirmed(self) -> list[Estimate]:
        """The figures of the cards that print something new."""
        reprinted = {card for card, price in self.by_card.items() if price.changes}
        kinds = dict.fromkeys(kind for kind, _ in self.by_card)
        figures = self.confirmation.of_cards(kinds) if self.confirmation else []
        return [figure for figure in figures if figure.card in reprinted]

    @classmethod
    def of_study(cls, study: Study) -> "Prices":
        if not study.prices:
            return cls()
        place = "the study's prices"
        check_format(study.prices, place, 2)
        stored = _Stored.checked(study.prices, place)
        confirmation = Evaluation(stored.confirmation.opened_beside(study)) if stored.confirmation.runs else None
        return cls({price.card: price for price in stored.prices}, stored.trials, confirmation, stored.undoings)

    def as_data(self) -> dict[str, Any]:
        confirmation = RunsRecord.of_study(self.confirmation.study if self.confirmation else None)
        stored = _Stored(
            format=2,
            prices=list(self.by_card.values()),
            trials=self.trials,
            confirmation=confirmation,
            undoings=self.undoings,
        )
        return stored.model_dump(mode="json")


def described_trial(changes: Changes, problem: Estimate, worst: Estimate, cured: bool, kept: bool) -> dict[str, Any]:
    """Describes a trial for the report: what it changed, the problem that it was for, and its worst figure."""
    figure = {
        "name": worst.name,
        "unit": worst.unit,
        "subject": {key: str(value) for key, value in worst.subject.items()},
    }
    figure |= {key: getattr(worst, key) for key in ("players", "estimate", "low", "high", "games")}
    return {"changes": changes, "problem": problem.id, "figure": figure, "cured": bool(cured), "kept": kept}
