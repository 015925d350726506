"""`balance`: searches the rules for a brief, prices the cards under them, and confirms the whole on unseen deals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.checks.estimates import Estimate, broken, problems_among
from analysis.checks.observing import checked
from analysis.evaluation.evaluation import Evaluation, Evaluator, Scope
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, Experimenter
from analysis.experiments.study import Study
from analysis.pricing.pricer import Pricer
from analysis.pricing.reprints import Changes
from analysis.variants.brief import Brief
from analysis.variants.levers import rule_of
from analysis.variants.proposal import Alternative, Effect, Proposal
from analysis.variants.rule_search import RuleSearch
from analysis.variants.trials import Trial, Trials, felt_at
from sims.rules.keys import matches, values_by_key
from sims.rules.loading import changed
from sims.runs.plan import derived_seed

_GROSS = 1.0  # a card's problem of this severity can cause others, so it is mended before the rules are searched
_PENALTY = "rules.objective_penalty"
_WORTH_A_RULE = 2  # the penalty is dropped if that mends so many objectives
_NEAR_MISS = 1.0  # in severity: a limit that a confirmation misses by less is worth another try
_NOTICEABLE = 0.1  # in severity: a smaller move would not show in a printed figure
# The purposes for which games are played. Each has deals of its own.
_PRINTED = 1
_CONFIRMING = 2
_PRICING = 12
_LEAVING_OUT_SHARE = 0.35
_MOST_EFFECTS = 2
_MOST_ALTERNATIVES = 2
_MOST_REPRICINGS = 2


@dataclass
class Balancing:
    design: Design  # its games are those of strong play under the printed rules, and everything else scales with them
    brief: Brief
    evaluator: Evaluator
    most_keys: float = math.inf
    _trials: list[dict[str, Any]] = field(default_factory=list)
    _confirmations: int = 0
    # How many cards may still be cut though the brief does not need it.
    # Each such cut raises the middle card, and so makes a trap of the next.
    _optional_cuts_left: int = 2
    _faults: dict[str, list[Estimate]] = field(default_factory=dict)  # by key: the problems of a card that is repriced

    def propose(self, study: Study | None = None) -> Proposal:
        """Proposes changes, starting from the study's verdicts, or else from a new test of the ruleset."""
        if study:
            printed = Evaluation(Study(study.store, self.brief.targets, dict(study.runs), standing=study.standing))
        else:
            printed = self.evaluator.confirm(self._design({}, _PRINTED), Scope.CARDS, "Testing the printed rules")
        first = self._priced(printed, printed, self.most_keys, only_gross=True)
        search = self._explored_search(first, printed)

        changes, after = self._attempt(first, search, printed)
        alternatives = []
        if broken(printed.verdicts, after.verdicts):
            alternatives.append(Alternative("bolder", changes, after))
            changes, after = self._safer_attempt(first, search, printed, changes)
        if search and after.can_give_verdicts:
            alternatives += self._alternatives(first, search, changes, printed, after)
        if search:
            self._trials += search.described()
        if changes and self.design.players and after.can_give_verdicts:
            for evaluation in (printed, after):
                design = replace(self.design, ruleset=evaluation.ruleset)
                Experimenter(design, evaluation.study).conduct([MIXED_PLAY], "Your players")

        before = values_by_key(self.design.ruleset)
        steps = [{"key": key, "old": before.get(key, True), "new": new} for key, new in changes.items()]
        evaluations = [printed, after] if changes else [printed]
        effects = self._effects(changes, after) if after.can_give_verdicts else {}
        others = alternatives[:_MOST_ALTERNATIVES]
        return Proposal(steps, self._trials, len(self._trials), evaluations, self.brief.stated, effects, others)

    def _explored_search(self, first: Changes, printed: Evaluation) -> RuleSearch | None:
        """Explores the rules on top of the first changes. Returns None if those leave the rules nothing to mend."""
        start = printed
        if first:
            start = self.evaluator.evaluate(self._design(first, _PRINTED), Scope.PLAY, "Testing the printed rules")
        if not any(map(self.brief.is_open, start.of_play())):
            return None

        design = replace(self.design, ruleset=start.ruleset)
        keys_left = self.most_keys - len(first)
        search = RuleSearch(design, self.brief, start.study.reference, self.evaluator.store, keys_left)
        search.explore()
        return search

    def _attempt(self, first: Changes, search: RuleSearch | None, printed: Evaluation) -> tuple[Changes, Evaluation]:
        """Returns the best rules with the cards priced under them, and their evaluation on unseen deals."""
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
        """Prices the cards again if the confirmation, which has more games than pricing had, shows a new fault."""
        verdicts = confirmed.verdicts
        priced = {fault.card for faults in self._faults.values() for fault in faults}
        spoiled = broken(printed.verdicts, verdicts)
        wanted = self.brief.unmet(verdicts) if self.brief.stated else problems_among(verdicts)
        is_due = spoiled or any(problem.card and problem.card not in priced for problem in wanted)
        if not is_due or not all(problem.card for problem in spoiled):
            return {}
        return self._priced(printed, confirmed, self.most_keys - len(changes))

    def _nearer_attempt(
        self, first: Changes, search: RuleSearch, changes: Changes, confirmed: Evaluation
    ) -> tuple[Changes, Evaluation]:
        """Searches once more if a limit was narrowly missed, and returns the attempt that misses by less."""
        if not any(limit.severity < _NEAR_MISS for limit in self.brief.unmet(confirmed.of_play())):
            return changes, confirmed
        search.learn(confirmed.study.reference)
        again = _joined(first, search.settle(1))
        if again != changes:
            confirmed_again = self._confirm(again)
            if self._miss(confirmed_again) < self._miss(confirmed):
                return again, confirmed_again
        return changes, confirmed

    def _safer_attempt(
        self, first: Changes, search: RuleSearch | None, printed: Evaluation, failed: Changes
    ) -> tuple[Changes, Evaluation]:
        """Searches again while keeping the game's length, on which the cards' worth depends.

        If that breaks something too, it returns no changes.
        """
        if search:
            search.aim_at(replace(self.brief, stated=self.brief.stated - {"rounds"}, length_leeway=0.08))
            search.reprint({})
            changes = _joined(first, search.settle(1))
            if changes and changes != failed:
                confirmed = self._confirm(changes)
                if _is_safe(printed, confirmed):
                    return changes, confirmed
        return {}, printed

    def _miss(self, evaluation: Evaluation) -> tuple[float, float]:
        """Returns how many limits are missed, and their total severity."""
        if not evaluation.can_give_verdicts:
            return math.inf, math.inf
        unmet = self.brief.unmet(evaluation.of_play())
        return len(unmet), sum(limit.severity for limit in unmet)

    def _design(self, changes: Changes, purpose: int) -> Design:
        ruleset = changed(self.design.ruleset, changes)
        seed = derived_seed(self.design.seed, purpose)
        return replace(self.design, ruleset=ruleset, seed=seed, depth="quick", standing=None)

    def _test_cards(self, changes: Changes) -> Evaluation:
        return self.evaluator.evaluate(self._design(changes, _PRICING), Scope.CARDS, "Testing the cards")

    def _confirm(self, changes: Changes) -> Evaluation:
        """Evaluates the changes on new deals, since the search may have learned from the last confirmation."""
        self._confirmations += 1
        design = self._design(changes, _CONFIRMING + 100 * self._confirmations)
        return self.evaluator.confirm(replace(design, games=2 * design.games), Scope.CARDS, "Confirming")

    def _without_penalty(self, rules: Changes, tested: Evaluation) -> tuple[Changes, Evaluation]:
        """Drops the penalty for a failed objective if that mends several traps, which only a card test can tell."""
        faults = _objective_faults(tested)
        traps = problems_among(fault for fault in faults if not fault.is_too_high)
        is_locked = any(matches(_PENALTY, pattern) for pattern in self.brief.targets.locked)
        may_change = len(rules) < self.most_keys and not is_locked
        if len(traps) >= _WORTH_A_RULE and may_change and tested.ruleset.rules.objective_penalty:
            milder = self._test_cards(rules | {_PENALTY: 0.0})
            if len(faults) - len(_objective_faults(milder)) >= _WORTH_A_RULE:
                self._faults[_PENALTY] = sorted(traps, key=lambda trap: trap.name != "objective_edge")
                return {_PENALTY: 0.0}, milder
        return {}, tested

    def _priced(self, printed: Evaluation, tested: Evaluation, most_keys: float, only_gross: bool = False) -> Changes:
        """Returns new numbers for the cards that are problems in `tested`, worst first while keys are left."""
        problems = [problem for problem in problems_among(tested.verdicts) if problem.card]
        if only_gross:
            problems = list(filter(_is_gross, problems))
        cards = list(dict.fromkeys(problem.card for problem in problems if problem.card))

        design = replace(self.design, ruleset=tested.ruleset, depth="quick")
        pricer = Pricer(design, self.evaluator)
        pricer.price_decks(tested, cards)
        self._trials += pricer.prices.trials
        prices = [pricer.prices.by_card[card] for card in cards if card in pricer.prices.by_card]

        pressing = [problem for problem in problems if _is_gross(problem) or self.brief.is_limit(problem)]
        needed = {problem.card for problem in [*pressing, *broken(printed.verdicts, problems)]}
        changes = Changes()
        for price in prices:
            if len(changes | price.changes) > most_keys:
                continue
            is_optional_cut = price.outcome == "cut" and price.card not in needed
            if is_optional_cut:
                if self._optional_cuts_left == 0:
                    continue
                self._optional_cuts_left -= 1
            changes |= price.changes
            for key in price.changes:
                faults = [problem for problem in problems if problem.card == price.card]
                self._faults.setdefault(rule_of(key), faults)
        return changes

    def _alternatives(
        self, first: Changes, search: RuleSearch, chosen: Changes, printed: Evaluation, after: Evaluation
    ) -> Iterator[Alternative]:
        """Yields other rules that break nothing, and meet the brief and level the seats where the proposal does."""

        def missed(evaluation: Evaluation) -> set[tuple[str, int]]:
            problems = [*self.brief.unmet(evaluation.of_play()), *problems_among(evaluation.of_play("seat"))]
            return {(problem.name, problem.players) for problem in problems}

        offered = [chosen]
        for name, rules in search.alternatives().items():
            changes = _joined(first, rules)
            its_rules = set(map(rule_of, changes))
            chosen_rules = set(map(rule_of, chosen))
            differs = len(its_rules) < len(chosen_rules) if name == "fewest" else "bonus" in chosen_rules
            if differs and its_rules - self._faults.keys() and changes not in offered:
                offered.append(changes)
                evaluation = self.evaluator.confirm(self._design(changes, _CONFIRMING), Scope.PLAY, "Confirming")
                is_as_good = evaluation.can_give_verdicts and missed(evaluation) <= missed(after)
                if is_as_good and not broken(printed.verdicts, evaluation.of_play()):
                    yield Alternative(name, changes, evaluation)

    def _effects(self, changes: Changes, after: Evaluation) -> dict[str, list[Effect]]:
        """Returns what each change does.

        A rule is measured by leaving it out. A card needs no more games, since it was played as printed before pricing.
        """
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
        runner = Trials(self.design, tolerances, self.evaluator.store)
        played = runner.play([trial for _, trial in trials], "Leaving each out")

        with_all = [*checked(after.study.reference, tolerances, "strong"), *after.verdicts]
        kept = {figure.id: figure for figure in with_all}
        without: dict[str, list[Estimate]] = {rule: [] for rule in rules}
        for (rule, _), figures in zip(trials, played):
            without[rule] += [figure for figure in figures if not figure.card and figure.id in kept]
        return {rule: _largest(figures, kept) for rule, figures in without.items()}


def _objective_faults(evaluation: Evaluation) -> list[Estimate]:
    """Returns the worst problem of each objective that has any."""
    problems = problems_among(evaluation.of_cards(["objective"]))
    worst = {problem.about: problem for problem in reversed(problems)}
    return list(worst.values())


def _is_safe(printed: Evaluation, confirmed: Evaluation) -> bool:
    """Whether the changes were shown to break nothing."""
    return confirmed.can_give_verdicts and not broken(printed.verdicts, confirmed.verdicts)


def _is_gross(problem: Estimate) -> bool:
    """Whether a card has to be mended before the rules are searched.

    A trap never has to be: it causes no other problem, and new rules may mend it.
    """
    return problem.severity > _GROSS and (problem.kind != "objective" or problem.is_too_high)


def _joined(earlier: Changes, later: Changes) -> Changes:
    """Merges two sets of changes. A card that the later set cuts loses the numbers that the earlier gave it."""
    return {key: new for key, new in earlier.items() if later.get(rule_of(key)) is not False} | later


def _largest(without: list[Estimate], kept: dict[str, Estimate]) -> list[Effect]:
    """Returns the figures that clearly move, one of each measure. Those that leave their tolerance come first."""

    def worsening(figure: Estimate) -> float:
        return max(figure.severity, 0) - max(kept[figure.id].severity, 0)

    def movement(figure: Estimate) -> float:
        return abs(figure.severity - kept[figure.id].severity)

    def size(figure: Estimate) -> tuple[float, float]:
        return worsening(figure), movement(figure)

    clear = [figure for figure in without if figure.differs_from(kept[figure.id], pairs=len(without))]
    moved = [figure for figure in clear if movement(figure) > _NOTICEABLE]
    largest_by_measure = {figure.name: figure for figure in sorted(moved, key=size)}
    ranked = sorted(largest_by_measure.values(), key=size, reverse=True)
    telling = ranked[:1] + [figure for figure in ranked[1:] if worsening(figure) > 0]
    return [Effect(figure, kept[figure.id]) for figure in telling[:_MOST_EFFECTS]]
