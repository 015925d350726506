"""Prices the cards that are problems, a deck at a time. `study`, `compare`, `balance` and `price` all use it.

A deck's reprints are played together, since each change moves the middle card.
They are played on top of the earlier decks' changes.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from analysis.cards.verdicts import IN_POINTS, cards_of
from analysis.checks.catalogue import CHECK_NAMED
from analysis.checks.estimates import DECKS, Card, Estimate, by_problem
from analysis.evaluation.evaluation import Evaluation, Evaluator, Scope
from analysis.experiments.design import Design
from analysis.pricing.objective_reprints import objective_ladder
from analysis.pricing.other_reprints import majority_card_ladder, pigeon_ladder, row_ladder
from analysis.pricing.prices import Price, Prices, Undoing, described_trial
from analysis.pricing.reprints import Changes, Reprint
from analysis.pricing.restaurant_reprints import restaurant_ladder
from analysis.pricing.search import Search
from sims.errors import InputError
from sims.rules.keys import matches, values_by_key
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.runs.plan import derived_seed

_LADDERS = {
    "restaurant": restaurant_ladder,
    "row": row_ladder,
    "pigeon": pigeon_ladder,
    "objective": objective_ladder,
    "majority": majority_card_ladder,
}
_TRIAL_GAMES = {"quick": 1800, "price": 6000, "full": 6000}  # for a reprint, over all the tables
_MOST_TRIALS = 5
_WELL_MEASURED = 1.0  # half of an interval, in points
_GROSS = 1.0  # in severity
_MOST_UNDONE = 3  # edits, and cards for each
_MIDDLE_CARDS = {"objective": 4, "pigeon": 2}


@dataclass
class Pricer:
    design: Design
    evaluator: Evaluator
    prices: Prices = field(default_factory=Prices)
    middles: set[Card] = field(default_factory=set)
    _has_mended_a_gross_fault: bool = False  # only such a fault makes a fair card of another deck look wrong

    @property
    def ruleset(self) -> Ruleset:
        """The design's ruleset, with the changes so far."""
        return changed(self.design.ruleset, self.prices.changes)

    def test_deck(self, kind: str) -> Evaluation:
        """Tests every card of one kind, under the changes so far."""
        design = replace(self.design, ruleset=self.ruleset, focus=frozenset(cards_of(self.ruleset, [kind])))
        return self.evaluator.evaluate(design, Scope.CARDS, f"Testing the {_plainly(kind)}")

    def price_decks(self, diagnosis: Evaluation, among: Iterable[Card] | None = None) -> None:
        """Prices whatever a study of the printed cards found to be a problem."""
        cards = set(cards_of(diagnosis.ruleset, DECKS) if among is None else among)
        for kind in DECKS:
            self.price_deck(kind, diagnosis, cards)

    def price_deck(self, kind: str, diagnosis: Evaluation, among: set[Card]) -> None:
        """Searches for a price for each card of one deck that is in `among` and is a problem, or likely to be one."""
        figures = [
            replace(figure, verdict="problem") if self._is_likely_wrong(figure) else figure
            for figure in diagnosis.of_cards([kind])
        ]
        problems = {card: faults for card, faults in by_problem(figures).items() if card in among}
        if not problems or _is_the_whole_deck_dead(kind, problems, diagnosis.ruleset):
            return
        self.middles |= _middle_cards(kind, [figure for figure in figures if figure.card not in problems])

        preferred = ("restaurant_taken", IN_POINTS.get(kind))
        searches = {}
        for card, faults in problems.items():
            fault = next((figure for figure in faults if figure.name in preferred), faults[0])
            searches[card] = Search(fault, _LADDERS[kind](fault, diagnosis), figures)
        if self._has_mended_a_gross_fault and diagnosis.ruleset != self.ruleset:
            searches = self._without_the_cured(kind, searches)

        for search in searches.values():
            self._drop_locked_reprints(search)
        may_cut = {card: self._may_cut(search.fault) for card, search in searches.items()}
        self._search(kind, searches)
        for card, search in searches.items():
            self._settle(card, search, may_cut[card])
            self._has_mended_a_gross_fault |= search.fault.severity > _GROSS

    def try_undoing(self, diagnosis: Evaluation, edits: list[Changes]) -> None:
        """Plays each card that is a problem without a variant's edit to it, and a gross one without its other edits."""
        problems = [faults[0] for faults in by_problem(diagnosis.of_cards()).values()]
        gross = [problem for problem in problems if problem.severity > _GROSS][:_MOST_UNDONE]

        def edited_by(edit: Changes) -> list[Estimate]:
            return [fault for fault in problems if matches(next(iter(edit)), f"{DECKS[fault.kind]}.{fault.about}")]

        printed = Pricer(self.design, self.evaluator, middles=self.middles)
        for edit in sorted(edits, key=lambda edit: not edited_by(edit))[:_MOST_UNDONE]:
            faults = list({fault.id: fault for fault in edited_by(edit) + gross}.values())
            if not faults or not printed._is_playable(edit):
                continue
            design = printed._trial_design(edit, [(fault.kind, fault.about) for fault in faults])
            counts = sorted({fault.players for fault in faults})
            design = replace(design, counts=counts, games=min(design.games, _TRIAL_GAMES["quick"] // 2 * len(counts)))
            figures = {figure.id: figure for figure in self._play(design, "Undoing an edit").of_cards()}
            for fault in faults:
                then = figures.get(fault.id)
                if then and then.severity < fault.severity / 2 and then.differs_from(fault):
                    self.prices.undoings.append(Undoing(changes=edit, then=then))

    def confirmed(self, is_challenged: bool = False) -> Prices:
        """Plays the cards that print something new, with all the changes made, on deals that nothing has seen."""
        cards = [card for card, price in self.prices.by_card.items() if price.outcome in ("fair", "nearest")]
        if cards:
            design = self._trial_design({}, cards, purpose=2)
            judge = self.evaluator.confirm if is_challenged else self.evaluator.evaluate
            self.prices.confirmation = judge(design, Scope.FIRST_LOOKS, "Confirming the prices")
        return self.prices

    def _is_likely_wrong(self, figure: Estimate) -> bool:
        """Whether to treat a figure as a problem, though many games leave its verdict open.

        A price list has to decide, so it acts on any such figure that is beyond its tolerance. It also acts on a goal
        that may be out of reach, since a card that is met just often enough is no better.
        """
        if self.design.depth == "price" and figure.name == "objective_met":
            return figure.has_enough_deals and figure.low < figure.floor and figure.margin < figure.floor / 2
        is_well_measured = figure.margin <= _WELL_MEASURED and figure.name == IN_POINTS.get(figure.kind)
        return self.design.depth == "price" and is_well_measured and figure.severity > 0

    def _trial_design(self, changes: Changes, cards: list[Card], purpose: int = 9) -> Design:
        """Returns the design of a quick study that tests only `cards`, under `changes`. `purpose` picks its deals."""
        design = self.design
        kinds = {kind for kind, _ in cards}
        games = min(_TRIAL_GAMES[design.depth], design.per_table * len(design.counts))
        return replace(
            design,
            ruleset=changed(self.ruleset, changes),
            standing=None,
            games=games,
            seed=derived_seed(design.seed, purpose),
            depth="quick",
            focus=frozenset(cards),
            middles=frozenset(card for card in self.middles if card[0] in kinds),
            first_share=1,
        )

    def _play(self, design: Design, label: str) -> Evaluation:
        return self.evaluator.evaluate(design, Scope.FIRST_LOOKS, label)

    def _without_the_cured(self, kind: str, searches: dict[Card, Search]) -> dict[Card, Search]:
        """Drops the searches for cards that only looked wrong because of a gross fault in another deck."""
        trial = self._play(self._trial_design({}, list(searches)), f"Testing the {_plainly(kind)} again")
        retested = trial.of_cards([kind])
        for card, search in searches.items():
            figures = search.steering(retested)
            if figures and all(figure.shortfall <= 0 for figure in figures):
                self.prices.by_card[card] = Price(kind=kind, name=card[1], outcome="cured", changes={})
        return {card: search for card, search in searches.items() if card not in self.prices.by_card}

    def _drop_locked_reprints(self, search: Search) -> None:
        reprints = [
            reprint
            for reprint in search.ladder.reprints
            if not any(map(self.evaluator.tolerances.is_locked, reprint.changes))
        ]
        search.ladder = search.ladder._replace(reprints=reprints)

    def _may_cut(self, fault: Estimate) -> bool:
        """Whether none of the keys of the card at fault is locked."""
        card_key = f"{DECKS[fault.kind]}.{fault.about}"
        return not any(
            self.evaluator.tolerances.is_locked(key) for key in values_by_key(self.ruleset) if matches(key, card_key)
        )

    def _is_playable(self, changes: Changes) -> bool:
        try:
            changed(self.ruleset, changes)
        except InputError:
            return False
        return True

    def _search(self, kind: str, searches: dict[Card, Search]) -> None:
        """Plays the next reprint of every card together, until no search has one left or the trials run out."""
        for number in range(1, _MOST_TRIALS + 1):
            reprints = {}
            for card, search in searches.items():
                reprint = self._next_reprint(search)
                if reprint:
                    reprints[card] = reprint
            if not reprints:
                return

            settled = {card: search.best.reprint for card, search in searches.items() if search.best}
            changes = {key: new for reprint in (settled | reprints).values() for key, new in reprint.changes.items()}
            trial = self._play(
                self._trial_design(changes, list(reprints)), f"Pricing the {_plainly(kind)}, trial {number}"
            )
            figures = trial.of_cards([kind])
            for card, reprint in reprints.items():
                searches[card].record(reprint, figures)

    def _next_reprint(self, search: Search) -> Reprint | None:
        """Returns the search's next playable reprint, and drops any that pass a limit of the engine."""
        while reprint := search.next_reprint():
            if self._is_playable(reprint.changes):
                return reprint
            search.ladder.reprints.remove(reprint)
        return None

    def _settle(self, card: Card, search: Search, may_cut: bool) -> None:
        """Records the card's price, and the trials that led to it."""
        kind, name = card
        best = search.best
        fault = search.fault
        cut: Changes = {f"{DECKS[kind]}.{name}": False}
        price = Price(kind=kind, name=name, outcome="left", changes={})
        if best and best.severity <= 0:
            price = price.model_copy(update={"outcome": "fair", "changes": best.reprint.changes})
        elif search.is_hopeless and may_cut and self._is_playable(cut):
            price = price.model_copy(update={"outcome": "cut", "changes": cut})
        elif best and best.severity < fault.severity:
            price = price.model_copy(update={"outcome": "nearest", "changes": best.reprint.changes})
        self.prices.by_card[card] = price

        for attempt in search.attempts:
            if attempt.worst:
                changes = attempt.reprint.changes
                is_kept = changes == price.changes
                trial = described_trial(changes, fault, attempt.worst, attempt.severity <= 0, is_kept)
                self.prices.trials.append(trial | {"card": card})


def _middle_cards(kind: str, figures: list[Estimate]) -> set[Card]:
    """Returns the cards that are nearest to the middle at all the tables together."""
    distances: dict[Card, float] = {}
    for figure in figures:
        if figure.name == IN_POINTS.get(kind):
            card = (kind, figure.about)
            distances[card] = distances.get(card, 0) + figure.estimate**2
    return set(sorted(distances, key=distances.__getitem__)[: _MIDDLE_CARDS.get(kind, 0)])


def _is_the_whole_deck_dead(kind: str, problems: dict[Card, list[Estimate]], ruleset: Ruleset) -> bool:
    """Whether every card goes unused, as pigeons do on a square with no cell for them. That is not their fault."""
    dead = [card for card, faults in problems.items() if CHECK_NAMED[faults[0].name].is_of_use]
    return len(dead) == len(cards_of(ruleset, [kind]))


def _plainly(kind: str) -> str:
    return DECKS[kind].replace("_", " ")
