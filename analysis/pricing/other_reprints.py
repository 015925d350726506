"""Reprints of a pigeon, a row or a majority card."""

from collections import Counter

from analysis.checks.estimates import Estimate, problems_among
from analysis.evaluation.evaluation import Evaluation
from analysis.pricing.reprints import Ladder, Reprint, rarer_counts, scaled, weaker_effects
from sims.rules.effects import is_a_drawback

_MOST_SWAPS = 4


def pigeon_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    """Returns the reprints to try for a pigeon: weaker effects if its figure is too high, and otherwise larger ones."""
    key = f"pigeons.{fault.about}.effects"
    card = diagnosis.ruleset.pigeon_cards[fault.about]
    effects = card.effects
    if is_a_drawback(effects):
        milder = [] if fault.is_too_high else weaker_effects(key, effects)
        return Ladder.of_rungs([changes for changes, _ in milder])
    if not fault.is_too_high:
        effects = {name: number for name, number in effects.items() if not is_a_drawback({name: number})}
        larger = scaled(tuple(effects.values()), (2, 3))
        rungs = [{f"{key}.{name}": new for name, new in zip(effects, numbers)} for numbers in larger]
        return Ladder.of_rungs(rungs)

    measured = {
        figure.name: figure.estimate
        for figure in diagnosis.of_cards(["pigeon"])
        if figure.about == fault.about and figure.players == fault.players
    }
    worth = max(measured.get("pigeon_per_copy", 0.0), 1.0)
    weaker = weaker_effects(key, effects) + rarer_counts(f"pigeons.{fault.about}.per", card.per)
    reprints = [Reprint(changes, worth * (1 - left)) for changes, left in sorted(weaker, key=lambda way: -way[1])]
    return Ladder(reprints, measured.get("pigeon_edge", worth / 2), is_in_points=True)


def row_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    factors = (0.8, 0.65, 0.5, 0.35, 0.25, 0.15, 0.1) if fault.is_too_high else (1.25, 1.5, 2, 3, 5)
    rows = scaled(diagnosis.ruleset.rows[fault.about].points, factors)
    return Ladder.of_rungs([{f"rows.{fault.about}.points": points} for points in rows], len(rows) // 3)


def majority_card_ladder(fault: Estimate, diagnosis: Evaluation) -> Ladder:
    """Gives a card other majorities. One that is no contest gives way to a contest that the deck has least of."""
    deck = diagnosis.ruleset.majority_cards
    printed = list(deck[fault.about])
    contests = [check for check in diagnosis.of_cards(["majority"]) if check.name == "card_no_contest"]
    problems = problems_among(contests)
    idle = {problem.subject["majority"] for problem in problems}
    doubtful = {check.subject["majority"] for check in contests if check.verdict != "fine"}

    uses = Counter(majority for card in deck.values() for majority in card)
    spare = sorted(set(uses) - doubtful - set(printed), key=lambda majority: (uses[majority], majority))
    at_fault = sorted({problem.about for problem in problems} | {fault.about})
    turn = at_fault.index(fault.about) % max(len(spare), 1)  # so that cards with one fault get different majorities
    spare = spare[turn:] + spare[:turn]

    kept = [majority for majority in printed if majority not in idle]
    if not kept:
        lists = []
    elif kept != printed:
        lists = [kept + spare[first:][: len(printed) - len(kept)] for first in range(len(spare) + 1)]
    elif fault.name == "card_favours_seat":
        lists = [[*printed[:place], *spare[:1], *printed[place + 1 :]] for place in reversed(range(len(printed)))]
    elif fault.is_too_high:
        lists = [printed[:size] for size in range(len(printed) - 1, 0, -1)]
    else:
        lists = [printed + spare[:more] for more in (1, 2)]

    in_deck = [set(card) for card in deck.values()]
    new = [majorities for majorities in lists if majorities and set(majorities) not in in_deck]
    return Ladder.of_rungs([{f"majority_cards.{fault.about}": majorities} for majorities in new[:_MOST_SWAPS]])
