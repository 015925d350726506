"""`balance`: searches the rules for a brief, prices the cards under them, and confirms the whole on unseen deals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.checks.estimates import Estimate, broken, problems_among
from analysis.checks.observing import checked
from analysis.checks.tolerances import Tolerances
from analysis.evaluation.evaluation import Evaluation, Evaluator, Scope
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, Experimenter
from analysis.experiments.study import Study
from analysis.pricing.drafts import Changes
from analysis.pricing.pricer import Pricer
from analysis.variants.brief import Brief
from analysis.variants.levers import rule_of
from analysis.variants.proposal import Alternative, Effect, Proposal
from analysis.variants.rule_search import RuleSearch
from analysis.variants.trials import Trial, Trials, felt_at
from sims.errors import InputError
from sims.rules.keys import matches, values_by_key, with_card_key
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.runs.plan import derived_seed

_GROSS = 1.0  # a card's problem of this severity can cause others, so it is mended before the rules are searched
_PENALTY, _WORTH_A_RULE = "rules.objective_penalty", 2  # it is dropped if that mends so many objectives
_NEAR_MISS = 1.0  # in severity: a limit that a confirmation misses by less is worth another try
_NOTICEABLE = 0.1  # in severity: a smaller move would not show in a printed figure
_PRINTED, _CONFIRMING, _PRICING = 1, 2, 12  # each has deals of its own
_LEAVING_OUT_SHARE = 0.35
_MOST_EFFECTS = 2
_MOST_ALTERNATIVES = 2
_MOST_REPRICINGS = 2


def with_locks_checked(targets: Tolerances, ruleset: Ruleset) -> Tolerances:
    """Each locked pattern names a card by its key, and matches something."""
    keys = list(values_by_key(ruleset))
    locked = tuple(with_card_key(pattern, ruleset) for pattern in targets.locked)
    for pattern in locked:
        if not any(matches(key, pattern) for key in keys):
            raise InputError(f"locked: {pattern!r} matches no key of the ruleset")
    return targets.model_copy(update={"locked": locked} if locked else {})


@dataclass
class Balancing:
    design: Design  # its games are those of strong play under the printed rules, and everything else scales with them
    brief: Brief
    evaluator: Evaluator
    most_keys: float = math.inf
    _trials: list[dict[str, Any]] = field(default_factory=list)
    _confirmations: int = 0
    _spare_cuts: int = 2  # that the brief does not need. Each raises the middle card, and so makes a trap of the next
    _faults: dict[str, list[Estimate]] = field(default_factory=dict)  # by key: the problems of a card that is repriced

    def propose(self, study: Study | None = None) -> Proposal:
        """It starts from a study's verdicts, or else tests the ruleset itself."""
        if study:
            printed = Evaluation(Study(study.store, self.brief.targets, dict(study.runs), standing=study.standing))
        else:
            printed = self.evaluator.confirm(self._design({}, _PRINTED), Scope.CARDS, "Testing the printed rules")
        first = self._priced(printed, printed, self.most_keys, only_gross=True)
        start = printed
        if first:
            start = self.evaluator.evaluate(self._design(first, _PRINTED), Scope.PLAY, "Testing the printed rules")
        search = None
        if any(map(self.brief.is_open, start.of_play())):
            design = replace(self.design, ruleset=start.ruleset)
            search = RuleSearch(
                design, self.brief, start.study.reference, self.evaluator.store, self.most_keys - len(first)
            )
            search.explore()

        changes, after = self._attempt(first, search, printed)
        alternatives = []
        if broken(printed.verdicts, after.verdicts):
            alternatives.append(Alternative("bolder", changes, after))
            changes, after = self._safer_attempt(first, search, printed, changes)
        if search and after.passes_verdicts:
            alternatives += self._alternatives(first, search, changes, printed, after)
        if search:
            self._trials += search.described()
        if changes and self.design.players and after.passes_verdicts:
            for each in (printed, after):
                Experimenter(replace(self.design, ruleset=each.ruleset), each.study).conduct(
                    [MIXED_PLAY], "Your players"
                )
        before = values_by_key(self.design.ruleset)
        steps = [{"key": key, "old": before.get(key, True), "new": new} for key, new in changes.items()]
        studies = [printed, after] if changes else [printed]
        effects = self._effects(changes, after) if after.passes_verdicts else {}
        others = alternatives[:_MOST_ALTERNATIVES]
        return Proposal(steps, self._trials, len(self._trials), studies, self.brief.stated, effects, others)

    def _attempt(self, first: Changes, search: RuleSearch | None, printed: Evaluation) -> tuple[Changes, Evaluation]:
        """The best rules with the cards priced under them, and its study on unseen deals."""
        rules = _joined(first, search.settle()) if search else first
        tested = self._test_cards(rules) if rules else printed
        penalty, tested = self._without_penalty(rules, tested)
        cards = penalty | self._priced(printed, tested, self.most_keys - len(rules | penalty))
        if search:
            search.reprint(cards)
        changes = _joined(first, search.settle(2) if search else cards)
        if not changes:
            return changes, printed
        confirmed = self._confirm(changes)
        if search:
            changes, confirmed = self._nearer_attempt(first, search, changes, confirmed)
        for _ in range(_MOST_REPRICINGS):
            more = self._further_prices(printed, confirmed, changes)
            if not more:
                break
            again = self._confirm(_joined(changes, more))
            if _is_safe(printed, confirmed) and not _is_safe(printed, again):
                break
            cards = _joined(cards, more)
            changes = _joined(changes, more)
            confirmed = again
            if search:
                search.reprint(cards)
        return changes, confirmed

    def _further_prices(self, printed: Evaluation, confirmed: Evaluation, changes: Changes) -> Changes:
        """A confirmation has more games than the cards were priced on, so it may show a fault that those did not."""
        found = confirmed.verdicts
        priced = {each.card for some in self._faults.values() for each in some}
        spoiled = broken(printed.verdicts, found)
        wanted = self.brief.unmet(found) if self.brief.stated else problems_among(found)
        is_due = spoiled or any(each.card and each.card not in priced for each in wanted)
        if not is_due or not all(each.card for each in spoiled):
            return {}
        return self._priced(printed, confirmed, self.most_keys - len(changes))

    def _nearer_attempt(
        self, first: Changes, search: RuleSearch, changes: Changes, confirmed: Evaluation
    ) -> tuple[Changes, Evaluation]:
        if not any(each.severity < _NEAR_MISS for each in self.brief.unmet(confirmed.of_play())):
            return changes, confirmed
        search.learn(confirmed.study.reference)
        again = _joined(first, search.settle(1))
        if again != changes and self._miss(study := self._confirm(again)) < self._miss(confirmed):
            return again, study
        return changes, confirmed

    def _safer_attempt(
        self, first: Changes, search: RuleSearch | None, printed: Evaluation, failed: Changes
    ) -> tuple[Changes, Evaluation]:
        """It keeps the length, on which the cards' worth depends. If that breaks something too, nothing changes."""
        if search:
            search.aim_at(replace(self.brief, stated=self.brief.stated - {"rounds"}, length_leeway=0.08))
            search.reprint({})
            changes = _joined(first, search.settle(1))
            if changes and changes != failed:
                confirmed = self._confirm(changes)
                if _is_safe(printed, confirmed):
                    return changes, confirmed
        return {}, printed

    def _miss(self, study: Evaluation) -> tuple[float, float]:
        if not study.passes_verdicts:
            return math.inf, math.inf
        unmet = self.brief.unmet(study.of_play())
        return len(unmet), sum(each.severity for each in unmet)

    def _design(self, changes: Changes, purpose: int) -> Design:
        ruleset = changed(self.design.ruleset, changes)
        seed = derived_seed(self.design.seed, purpose)
        return replace(self.design, ruleset=ruleset, seed=seed, depth="quick", standing=None)

    def _test_cards(self, changes: Changes) -> Evaluation:
        return self.evaluator.evaluate(self._design(changes, _PRICING), Scope.CARDS, "Testing the cards")

    def _confirm(self, changes: Changes) -> Evaluation:
        """Each confirmation has deals of its own, since the search may have learned from the one before."""
        self._confirmations += 1
        design = self._design(changes, _CONFIRMING + 100 * self._confirmations)
        return self.evaluator.confirm(replace(design, games=2 * design.games), Scope.CARDS, "Confirming")

    def _without_penalty(self, rules: Changes, tested: Evaluation) -> tuple[Changes, Evaluation]:
        """If a failed objective costs nothing, several traps may need no new price. Only a card test can tell."""

        def faults(study: Evaluation) -> list[Estimate]:
            return list({each.about: each for each in problems_among(study.of_cards(["objective"]))[::-1]}.values())

        traps = problems_among(each for each in faults(tested) if not each.is_too_high)
        is_free = len(rules) < self.most_keys and not any(matches(_PENALTY, each) for each in self.brief.targets.locked)
        if len(traps) >= _WORTH_A_RULE and is_free and tested.ruleset.rules.objective_penalty:
            milder = self._test_cards(rules | {_PENALTY: 0.0})
            if len(faults(tested)) - len(faults(milder)) >= _WORTH_A_RULE:
                self._faults[_PENALTY] = sorted(traps, key=lambda each: each.name != "objective_edge")
                return {_PENALTY: 0.0}, milder
        return {}, tested

    def _priced(self, printed: Evaluation, tested: Evaluation, most_keys: float, only_gross: bool = False) -> Changes:
        """New numbers for the cards that are problems in a study, worst first while keys are left."""
        problems = [each for each in problems_among(tested.verdicts) if each.card]
        problems = list(filter(_is_gross, problems)) if only_gross else problems
        design = replace(self.design, ruleset=tested.ruleset, depth="quick")
        pricer = Pricer(design, self.evaluator)
        changes = Changes()
        pricer.price_decks(tested, cards := list(dict.fromkeys(each.card for each in problems if each.card)))
        self._trials += pricer.prices.trials
        pressing = [each for each in problems if _is_gross(each) or self.brief.is_limit(each)]
        needed = {each.card for each in [*pressing, *broken(printed.verdicts, problems)]}
        for price in (pricer.prices.by_card[card] for card in cards if card in pricer.prices.by_card):
            is_spare_cut = price.outcome == "cut" and price.card not in needed
            if len(changes | price.changes) <= most_keys and self._spare_cuts >= is_spare_cut:
                self._spare_cuts -= is_spare_cut
                changes |= price.changes
                for key in price.changes:
                    self._faults.setdefault(rule_of(key), [each for each in problems if each.card == price.card])
        return changes

    def _alternatives(
        self, first: Changes, search: RuleSearch, chosen: Changes, printed: Evaluation, after: Evaluation
    ) -> Iterator[Alternative]:
        """Only those that break nothing, and meet the brief and level the seats wherever the proposal does."""

        def missed(study: Evaluation) -> set[tuple[str, int]]:
            found = [*self.brief.unmet(study.of_play()), *problems_among(study.of_play("seat"))]
            return {(each.name, each.players) for each in found}

        offered = [chosen]
        for name, rules in search.alternatives().items():
            changes = _joined(first, rules)
            own = set(map(rule_of, changes))
            usual = set(map(rule_of, chosen))
            differs = len(own) < len(usual) if name == "fewest" else "bonus" in usual
            if differs and own - self._faults.keys() and changes not in offered:
                offered.append(changes)
                study = self.evaluator.confirm(self._design(changes, _CONFIRMING), Scope.PLAY, "Confirming")
                is_as_good = study.passes_verdicts and missed(study) <= missed(after)
                if is_as_good and not broken(printed.verdicts, study.of_play()):
                    yield Alternative(name, changes, study)

    def _effects(self, changes: Changes, after: Evaluation) -> dict[str, list[Effect]]:
        """What each change does. A rule is left out of the proposal; a card was played as printed before its price."""
        verdicts = {verdict.id: verdict for verdict in after.verdicts}
        rules = list(dict.fromkeys(map(rule_of, changes)))
        untried = [rule for rule in rules if rule not in self._faults]
        effects = self._effects_of_rules(untried, changes, after) if untried else {}
        for rule in rules:
            if rule in self._faults:
                fault = self._faults[rule][0]
                effects[rule] = [Effect(fault, verdicts.get(fault.id))]
        return {rule: effects[rule] for rule in rules}

    def _effects_of_rules(self, rules: list[str], changes: Changes, after: Evaluation) -> dict[str, list[Effect]]:
        """Plays the proposal without each of these rules, at the table sizes where that makes a difference."""
        tolerances = self.brief.with_any_length
        games = math.ceil(self.design.games * _LEAVING_OUT_SHARE / len(self.design.counts))
        trials = []
        for rule in rules:
            others = {key: new for key, new in changes.items() if rule_of(key) != rule}
            for count in self.design.counts:
                if felt_at(count, others) != felt_at(count, changes):
                    trials.append((rule, Trial(others, count, games, 0)))
        player = Trials(self.design, tolerances, self.evaluator.store)
        played = player.play([trial for _, trial in trials], "Leaving each out")

        with_all = [*checked(after.study.reference, tolerances, "strong"), *after.verdicts]
        kept = {figure.id: figure for figure in with_all}
        without: dict[str, list[Estimate]] = {rule: [] for rule in rules}
        for (rule, _), figures in zip(trials, played):
            without[rule] += [figure for figure in figures if not figure.card and figure.id in kept]
        return {rule: _largest(figures, kept) for rule, figures in without.items()}


def _is_safe(printed: Evaluation, confirmed: Evaluation) -> bool:
    """Whether the changes were shown to break nothing."""
    return confirmed.passes_verdicts and not broken(printed.verdicts, confirmed.verdicts)


def _is_gross(problem: Estimate) -> bool:
    """A trap causes no other problem, and new rules may mend it, so it waits for them."""
    return problem.severity > _GROSS and (problem.kind != "objective" or problem.is_too_high)


def _joined(earlier: Changes, later: Changes) -> Changes:
    """A card that is cut loses any numbers that it was given before."""
    return {key: new for key, new in earlier.items() if later.get(rule_of(key)) is not False} | later


def _largest(without: list[Estimate], kept: dict[str, Estimate]) -> list[Effect]:
    """The figures that clearly move, one of each measure. Those that leave their tolerance come first."""

    def size(each: Estimate) -> tuple[float, float]:
        return max(each.severity, 0) - max(kept[each.id].severity, 0), abs(each.severity - kept[each.id].severity)

    clear = [each for each in without if each.differs_from(kept[each.id], pairs=len(without))]
    moved = sorted((each for each in clear if size(each)[1] > _NOTICEABLE), key=size)
    by_measure = sorted({each.name: each for each in moved}.values(), key=size, reverse=True)
    telling = by_measure[:1] + [each for each in by_measure[1:] if size(each)[0] > 0]
    return [Effect(each, kept[each.id]) for each in telling[:_MOST_EFFECTS]]
