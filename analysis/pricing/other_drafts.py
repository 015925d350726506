"""Drafts of a pigeon, a row or a majority card."""

from collections import Counter

from analysis.checks.estimates import Estimate, problems_among
from analysis.evaluation.evaluation import Evaluation
from analysis.pricing.drafts import Draft, Ladder, scaled, weaker_effects

_MOST_SWAPS = 4


def pigeon_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    key = f"pigeons.{fault.about}.effects"
    effects = dict(diagnosis.ruleset.pigeon_cards[fault.about].effects)
    if not fault.is_too_high:
        larger = scaled(tuple(effects.values()), (2, 3))
        return Ladder.of_rungs([{f"{key}.{name}": new for name, new in zip(effects, each)} for each in larger])
    found = diagnosis.of_cards(["pigeon"])
    own = {each.name: each.estimate for each in found if (each.about, each.players) == (fault.about, fault.players)}
    worth = max(own.get("pigeon_per_copy", 0.0), 1.0)
    drafts = [Draft(changes, worth * (1 - left)) for changes, left in weaker_effects(key, effects)]
    return Ladder(drafts, own.get("pigeon_edge", worth / 2), True)


def row_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    factors = (0.8, 0.65, 0.5, 0.35, 0.25, 0.15, 0.1) if fault.is_too_high else (1.25, 1.5, 2, 3, 5)
    rows = scaled(diagnosis.ruleset.rows[fault.about].points, factors)
    return Ladder.of_rungs([{f"rows.{fault.about}.points": points} for points in rows], len(rows) // 3)


def majority_card_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    """A majority that is no contest gives way to one that is, and that the deck has least of."""
    deck = diagnosis.ruleset.majority_cards
    own = list(diagnosis.ruleset.majority_cards[fault.about])
    contests = [each for each in diagnosis.of_cards(["majority"]) if each.name == "card_no_contest"]
    idle = {each.subject["majority"] for each in problems_among(contests)}
    doubtful = {each.subject["majority"] for each in contests if each.verdict != "fine"}
    uses = Counter(majority for card in deck.values() for majority in card)
    spare = sorted(set(uses) - doubtful - set(own), key=lambda majority: (uses[majority], majority))
    at_fault = sorted({each.about for each in problems_among(contests)} | {fault.about})
    turn = at_fault.index(fault.about) % max(len(spare), 1)  # so that cards with one fault get different majorities
    spare = spare[turn:] + spare[:turn]
    kept = [each for each in own if each not in idle]
    if not kept:
        lists = []
    elif kept != own:
        lists = [kept + spare[first:][: len(own) - len(kept)] for first in range(len(spare) + 1)]
    elif fault.name == "card_favours_seat":
        lists = [[*own[:place], *spare[:1], *own[place + 1 :]] for place in reversed(range(len(own)))]
    elif fault.is_too_high:
        lists = [own[:size] for size in range(len(own) - 1, 0, -1)]
    else:
        lists = [own + spare[:more] for more in (1, 2)]
    new = [each for each in lists if each and set(each) not in map(set, deck.values())]
    return Ladder.of_rungs([{f"majority_cards.{fault.about}": each} for each in new[:_MOST_SWAPS]])
