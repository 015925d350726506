"""`balance` is one loop: propose, confirm on unseen deals with an adapted reference, and fit again."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from analysis.checks.estimates import Estimate, broken, problems_among
from analysis.evaluation.evaluation import Evaluation, Evaluator, Scope
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, Experimenter
from analysis.experiments.study import Study
from analysis.levers.brief import Brief
from analysis.levers.moves import changes_by_rule, rule_of
from analysis.measures.endings import mean_rounds
from analysis.measures.strategies import mean_score
from analysis.pricing.pricer import Pricer
from analysis.pricing.reprints import Changes
from analysis.variants.proposal import Alternative, Effect, Proposal
from analysis.variants.rule_search import RuleSearch
from sims.rules.keys import values_by_key
from sims.rules.loading import changed
from sims.runs.plan import derived_seed

_GROSS = 1.0  # a card's problem of this severity can cause others, so it is mended before the rules are searched
_PENALTY = "rules.objective_penalty"
_WORTH_A_RULE = 2  # the penalty is dropped if that mends so many objectives
_NOTICEABLE = 0.1  # in severity: a smaller move would not show in a printed figure
# The purposes for which games are played. Each has deals of its own.
_PRINTED = 1
_CONFIRMING = 2
_PRICING = 12
_MOST_EFFECTS = 2
_MOST_CONFIRMATIONS = 3


class _Confirmed(NamedTuple):
    rules: Changes
    cards: Changes
    evaluation: Evaluation
    left_out: dict[str, list[Estimate]]  # the checks without each of the rules

    @property
    def changes(self) -> Changes:
        return _joined(self.rules, self.cards)


@dataclass
class Balancing:
    design: Design  # its games are those of strong play under the printed rules, and everything else scales with them
    brief: Brief
    evaluator: Evaluator
    most_keys: float = math.inf
    _trials: list[dict[str, Any]] = field(default_factory=list)
    # How many cards may still be cut though the brief does not need it.
    # Each such cut raises the middle card, and so makes a trap of the next.
    _optional_cuts_left: int = 2
    _faults: dict[str, list[Estimate]] = field(default_factory=dict)  # by key: the problems of a card that is repriced

    def propose(self, study: Study | None = None) -> Proposal:
        """Proposes changes, starting from the study's verdicts, or else from a new test of the ruleset."""
        design = self._design({}, _PRINTED)
        if study:
            printed = Evaluation(Study(study.store, self.brief.targets, dict(study.runs), standing=study.standing))
        else:
            printed = self.evaluator.confirm(design, Scope.FIRST_LOOKS, "Testing the printed rules")
        self.evaluator.add_audience(printed, design)
        self.brief = self.brief.given(self._checks(printed))
        search = self._search_from(printed)

        attempts = self._attempts(printed, search)
        if not attempts[0].changes:
            printed = attempts[0].evaluation  # it has tested the cards more closely
        nothing = _Confirmed({}, {}, printed, {})
        best = min([*reversed(attempts), nothing], key=lambda attempt: self._faults_of(printed, attempt.evaluation))
        if not any(attempt.evaluation.can_give_verdicts for attempt in attempts):
            best = attempts[-1]
        set_aside = []
        if best is nothing and attempts[-1].changes:
            set_aside.append(Alternative("bolder", attempts[-1].changes, attempts[-1].evaluation))

        changes = best.changes
        after = best.evaluation
        if changes and self.design.players and after.can_give_verdicts:
            for evaluation in (printed, after):
                design = replace(self.design, ruleset=evaluation.ruleset)
                Experimenter(design, evaluation.study).conduct([MIXED_PLAY], "Your players")

        before = values_by_key(self.design.ruleset)
        steps = [{"key": key, "old": before.get(key, True), "new": new} for key, new in changes.items()]
        evaluations = [printed, after] if changes else [printed]
        effects = self._effects(best) if after.can_give_verdicts else {}
        trials = self._trials + (search.described() if search else [])
        return Proposal(steps, trials, len(trials), evaluations, self.brief.stated, effects, set_aside)

    def _attempts(self, printed: Evaluation, search: RuleSearch | None) -> list[_Confirmed]:
        """Confirms one proposal after another, until one shows nothing that the search or the prices could mend."""
        cards = self._priced(printed, printed, self.design, self.most_keys, only_gross=True)
        found = search.settle(cards) if search else None
        attempts: list[_Confirmed] = []
        reference = self.design.reference
        while True:
            rules = found.changes if found else {}
            if attempts and attempts[-1].changes == _joined(rules, cards):
                return attempts
            design = self._design(_joined(rules, cards), _CONFIRMING + 100 * len(attempts))
            design = self.evaluator.challenged(replace(design, reference=reference))
            reference = design.reference
            # The first confirmation looks closely at every card. The later ones follow small changes.
            confirmed = self.evaluator.confirm(design, Scope.FIRST_LOOKS if attempts else Scope.CARDS, "Confirming")
            self.evaluator.add_audience(confirmed, design)
            attempts.append(_Confirmed(rules, cards, confirmed, search.left_out if search else {}))
            if len(attempts) == _MOST_CONFIRMATIONS or not confirmed.can_give_verdicts:
                return attempts

            cards = _joined(cards, self._further_prices(printed, attempts, design))
            if search and found:
                expected = {(check.name, check.players) for check in search.left_to_do(found)}
                left = self.brief.left_to_do(search.printed, self._checks(confirmed))
                if any((check.name, check.players) not in expected for check in left):
                    found = search.fit_again({key: rules[key] for key in rules if key not in cards}, cards, design)

    def _checks(self, evaluation: Evaluation) -> list[Estimate]:
        """Returns the verdicts on plain games that count for the brief, at every level of player."""
        return self.brief.that_count([*evaluation.of_play(), *evaluation.of_audience()])

    def _search_from(self, printed: Evaluation) -> RuleSearch | None:
        """Returns None if the printed rules leave a search of the levers nothing to do."""
        checks = self._checks(printed)
        if not any(self.brief.is_missed(check) and not check.card for check in checks):
            return None
        lengths = printed.study.observe(mean_rounds).estimates()
        scores = printed.study.reference.mean(mean_score).set_index("players")["estimate"].to_dict()
        return RuleSearch(self.design, self.brief, lengths + checks, scores, self.evaluator.store, self.most_keys)

    def _faults_of(self, printed: Evaluation, after: Evaluation) -> tuple[float, ...]:
        """Ranks proposals. A limit is never traded, and only a limit is worth a new problem."""
        if not after.can_give_verdicts:
            return (math.inf,)
        old = self.brief.that_count([*printed.verdicts, *printed.of_audience()])
        new = self.brief.that_count([*after.verdicts, *after.of_audience()])
        spoiled = broken(old, new)
        traded = [check for check in spoiled if self.brief.is_limit(check) and not check.card]
        unmet = self.brief.unmet(new)
        missed_by = round(sum(math.log1p(limit.severity) for limit in unmet))
        pressing = [check for check in new if self.brief.is_pressing(check) and check.verdict == "problem"]
        return len(traded), len(unmet), missed_by, len(spoiled), len(pressing)

    def _further_prices(self, printed: Evaluation, attempts: list[_Confirmed], design: Design) -> Changes:
        """Prices the cards that the first confirmation finds at fault, and after that only any that are spoiled."""
        last = attempts[-1]
        tested = last.evaluation
        penalty = Changes()
        if len(attempts) == 1:
            penalty, tested = self._without_penalty(last.changes, tested)
        elif not any(problem.card for problem in broken(printed.verdicts, tested.verdicts)):
            return {}
        return penalty | self._priced(printed, tested, design, self.most_keys - len(last.changes | penalty))

    def _design(self, changes: Changes, purpose: int) -> Design:
        ruleset = changed(self.design.ruleset, changes)
        seed = derived_seed(self.design.seed, purpose)
        return replace(self.design, ruleset=ruleset, seed=seed, depth="quick", standing=None)

    def _without_penalty(self, rules: Changes, tested: Evaluation) -> tuple[Changes, Evaluation]:
        """Drops the penalty for a failed objective if that mends several traps, which only a card test can tell."""
        faults = _objective_faults(tested)
        traps = problems_among(fault for fault in faults if not fault.is_too_high)
        may_change = len(rules) < self.most_keys and not self.brief.targets.is_locked(_PENALTY)
        if (
            len(traps) >= _WORTH_A_RULE
            and may_change
            and self.brief.mends_all
            and tested.ruleset.rules.objective_penalty
        ):
            design = self._design(rules | {_PENALTY: 0.0}, _PRICING)
            milder = self.evaluator.evaluate(design, Scope.CARDS, "Testing the cards")
            if len(faults) - len(_objective_faults(milder)) >= _WORTH_A_RULE:
                self._faults[_PENALTY] = sorted(traps, key=lambda trap: trap.name != "objective_edge")
                return {_PENALTY: 0.0}, milder
        return {}, tested

    def _priced(
        self, printed: Evaluation, tested: Evaluation, design: Design, most_keys: float, only_gross: bool = False
    ) -> Changes:
        """Returns new numbers for the cards that are problems in `tested`, worst first while keys are left."""
        problems = [problem for problem in problems_among(tested.verdicts) if problem.card]
        if only_gross:
            problems = list(filter(_is_gross, problems))
        elif not self.brief.mends_all:  # the designer asked for something else
            spoiled = broken(printed.verdicts, problems)
            problems = [problem for problem in problems if problem in spoiled or self.brief.is_limit(problem)]
        cards = list(dict.fromkeys(problem.card for problem in problems if problem.card))

        design = replace(design, ruleset=tested.ruleset, seed=self.design.seed, depth="quick")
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

    def _effects(self, best: _Confirmed) -> dict[str, list[Effect]]:
        """Returns what each change does. A rule is measured by leaving it out, and a card was played before pricing."""
        after = best.evaluation
        kept = {figure.id: figure for figure in [*after.verdicts, *after.of_audience()]}
        effects = {}
        if best.rules:
            kept = {figure.id: figure for figure in after.study.observe(mean_rounds).estimates()} | kept
            for rule, checks in best.left_out.items():
                pressing = _largest([check for check in checks if self.brief.is_pressing(check)], kept)
                effects[rule] = pressing or _largest([check for check in checks if not check.card], kept)
        for rule in changes_by_rule(best.cards).keys() & self._faults.keys():
            fault = self._faults[rule][0]
            effects[rule] = [Effect(fault, kept.get(fault.id))]
        return dict(sorted(effects.items()))


def _objective_faults(evaluation: Evaluation) -> list[Estimate]:
    """Returns the worst problem of each objective that has any."""
    problems = problems_among(evaluation.of_cards(["objective"]))
    worst = {problem.about: problem for problem in reversed(problems)}
    return list(worst.values())


def _is_gross(problem: Estimate) -> bool:
    """Whether a card has to be mended before the rules are searched.

    A trap never has to be: it causes no other problem, and new rules may mend it.
    """
    return problem.severity > _GROSS and (problem.kind != "objective" or problem.is_too_high)


def _joined(earlier: Changes, later: Changes) -> Changes:
    """Merges two sets of changes. A card that the later set cuts loses the numbers that the earlier gave it."""
    return {key: new for key, new in earlier.items() if later.get(rule_of(key)) is not False} | later


def _largest(without: list[Estimate], kept: dict[str, Estimate]) -> list[Effect]:
    """Returns the figures that leave their tolerance furthest without a change, one of each measure."""

    def worsening(figure: Estimate) -> float:
        with_it = kept.get(figure.id)
        return max(figure.severity, 0) - (max(with_it.severity, 0) if with_it else 0)

    worse = sorted((figure for figure in without if worsening(figure) > _NOTICEABLE), key=worsening)
    ranked = sorted({figure.name: figure for figure in worse}.values(), key=worsening, reverse=True)
    clear = [figure for figure in ranked[1:] if figure.id not in kept or figure.differs_from(kept[figure.id])]
    return [Effect(figure, kept.get(figure.id)) for figure in (ranked[:1] + clear)[:_MOST_EFFECTS]]
