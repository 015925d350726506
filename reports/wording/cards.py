"""What a card says, written from its data."""

from reports.wording import Words
from sims.rules.schema import Objective


def objective_text(words: Words, card: Objective) -> str:
    places = {"decor": words.name("each", card.decor), "half": words.name("side", card.half)}
    return words(f"goal.{card.kind}", count=card.count, **places)
