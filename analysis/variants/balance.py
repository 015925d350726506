"""`balance`: searches the rules for a brief, prices the cards under them, and confirms the whole on unseen deals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.cards.verdicts import CARD_TESTS, card_estimates
from analysis.checks.catalogue import checked
from analysis.checks.estimates import Estimate, broken, problems_among
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, STRONG_PLAY, Experiment, Lab, examine
from analysis.experiments.store import RunStore
from analysis.experiments.study import Study
from analysis.pricing.drafts import Changes
from analysis.pricing.pricer import Pricer
from analysis.reference.referee import Referee
from analysis.study.verdicts import verdicts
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
_LEAVING_OUT_SHARE, _MOST_EFFECTS, _MOST_ALTERNATIVES, _MOST_REPRICINGS = 0.35, 2, 2, 2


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
    store: RunStore
    referee: Referee  # the search may exploit the printed rules' reference, so each confirmation gets its own
    most_keys: float = math.inf
    _trials: list[dict[str, Any]] = field(default_factory=list)
    _confirmations: int = 0
    _spare_cuts: int = 2  # that the brief does not need. Each raises the middle card, and so makes a trap of the next
    _faults: dict[str, list[Estimate]] = field(default_factory=dict)  # by key: the problems of a card that is repriced

    def propose(self, study: Study | None = None) -> Proposal:
        """It starts from a study's verdicts, or else tests the ruleset itself."""
        if study:
            printed = Study(self.store, self.brief.targets, dict(study.runs), standing=study.standing)
        else:
            printed = self._test({}, _PRINTED, 1, is_challenged=True)
        first = self._priced(printed, printed, self.most_keys, only_gross=True)
        start = self._test(first, _PRINTED, 1, (STRONG_PLAY,)) if first else printed
        search = None
        if any(map(self.brief.is_open, start.checked())):
            design = replace(self.design, ruleset=start.ruleset)
            search = RuleSearch(design, self.brief, start.reference, self.store, self.most_keys - len(first))
            search.explore()

        changes, after = self._attempt(first, search, printed)
        alternatives = []
        if broken(verdicts(printed), verdicts(after)):
            alternatives.append(Alternative("bolder", changes, after))
            changes, after = self._safer_attempt(first, search, printed, changes)
        if search and after.passes_verdicts:
            alternatives += self._alternatives(first, search, changes, printed, after)
        if search:
            self._trials += search.described()
        if changes and self.design.players and after.passes_verdicts:
            for each in (printed, after):
                Lab(replace(self.design, ruleset=each.ruleset), each).conduct([MIXED_PLAY], "Your players")
        before = values_by_key(self.design.ruleset)
        steps = [{"key": key, "old": before.get(key, True), "new": new} for key, new in changes.items()]
        studies = [printed, after] if changes else [printed]
        effects = self._effects(changes, after) if after.passes_verdicts else {}
        others = alternatives[:_MOST_ALTERNATIVES]
        return Proposal(steps, self._trials, len(self._trials), studies, self.brief.stated, effects, others)

    def _attempt(self, first: Changes, search: RuleSearch | None, printed: Study) -> tuple[Changes, Study]:
        """The best rules with the cards priced under them, and its study on unseen deals."""
        rules = _joined(first, search.settle()) if search else first
        tested = self._test(rules, _PRICING, 1) if rules else printed
        penalty, tested = self._without_penalty(rules, tested)
        cards = penalty | self._priced(printed, tested, self.most_keys - len(rules | penalty))
        if search:
            search.reprint(cards)
        if not (changes := _joined(first, search.settle(2) if search else cards)):
            return changes, printed
        confirmed = self._confirm(changes)
        if search:
            changes, confirmed = self._nearer_attempt(first, search, changes, confirmed)
        for _ in range(_MOST_REPRICINGS):
            if not (more := self._further_prices(printed, confirmed, changes)):
                break
            again = self._confirm(_joined(changes, more))
            if _is_safe(printed, confirmed) and not _is_safe(printed, again):
                break
            cards, changes, confirmed = _joined(cards, more), _joined(changes, more), again
            if search:
                search.reprint(cards)
        return changes, confirmed

    def _further_prices(self, printed: Study, confirmed: Study, changes: Changes) -> Changes:
        """A confirmation has more games than the cards were priced on, so it may show a fault that those did not."""
        found, priced = verdicts(confirmed), {each.card for some in self._faults.values() for each in some}
        spoiled = broken(verdicts(printed), found)
        wanted = self.brief.unmet(found) if self.brief.stated else problems_among(found)
        is_due = spoiled or any(each.card and each.card not in priced for each in wanted)
        if not is_due or not all(each.card for each in spoiled):
            return {}
        return self._priced(printed, confirmed, self.most_keys - len(changes))

    def _nearer_attempt(
        self, first: Changes, search: RuleSearch, changes: Changes, confirmed: Study
    ) -> tuple[Changes, Study]:
        if not any(each.severity < _NEAR_MISS for each in self.brief.unmet(confirmed.checked())):
            return changes, confirmed
        search.learn(confirmed.reference)
        again = _joined(first, search.settle(1))
        if again != changes and self._miss(study := self._confirm(again)) < self._miss(confirmed):
            return again, study
        return changes, confirmed

    def _safer_attempt(
        self, first: Changes, search: RuleSearch | None, printed: Study, failed: Changes
    ) -> tuple[Changes, Study]:
        """It keeps the length, on which the cards' worth depends. If that breaks something too, nothing changes."""
        if search:
            search.aim_at(replace(self.brief, stated=self.brief.stated - {"rounds"}, length_leeway=0.08))
            search.reprint({})
            if (changes := _joined(first, search.settle(1))) and changes != failed:
                confirmed = self._confirm(changes)
                if _is_safe(printed, confirmed):
                    return changes, confirmed
        return {}, printed

    def _miss(self, study: Study) -> tuple[float, float]:
        if not study.passes_verdicts:
            return math.inf, math.inf
        unmet = self.brief.unmet(study.checked())
        return len(unmet), sum(each.severity for each in unmet)

    def _test(
        self,
        changes: Changes,
        purpose: int,
        times: int,
        experiments: tuple[Experiment, ...] = CARD_TESTS,
        is_challenged: bool = False,
    ) -> Study:
        """Strong play gets `times` the design's games."""
        design = replace(
            self.design,
            ruleset=changed(self.design.ruleset, changes),
            games=times * self.design.games,
            seed=derived_seed(self.design.seed, purpose),
            depth="quick",
            standing=None,
        )
        if is_challenged:
            design = self.referee.design_for(design)
        label = {_PRINTED: "Testing the printed rules", _PRICING: "Testing the cards"}.get(purpose, "Confirming")
        return examine(design, experiments, self.brief.targets, self.store, label)

    def _confirm(self, changes: Changes) -> Study:
        """Each confirmation has deals of its own, since the search may have learned from the one before."""
        self._confirmations += 1
        return self._test(changes, _CONFIRMING + 100 * self._confirmations, 2, is_challenged=True)

    def _without_penalty(self, rules: Changes, tested: Study) -> tuple[Changes, Study]:
        """If a failed objective costs nothing, several traps may need no new price. Only a card test can tell."""

        def faults(study: Study) -> list[Estimate]:
            return list(
                {each.about: each for each in problems_among(card_estimates(study, ["objective"]))[::-1]}.values()
            )

        traps = problems_among(each for each in faults(tested) if not each.is_too_high)
        is_free = len(rules) < self.most_keys and not any(matches(_PENALTY, each) for each in self.brief.targets.locked)
        if len(traps) >= _WORTH_A_RULE and is_free and tested.ruleset.rules.objective_penalty:
            milder = self._test(rules | {_PENALTY: 0.0}, _PRICING, 1)
            if len(faults(tested)) - len(faults(milder)) >= _WORTH_A_RULE:
                self._faults[_PENALTY] = sorted(traps, key=lambda each: each.name != "objective_edge")
                return {_PENALTY: 0.0}, milder
        return {}, tested

    def _priced(self, printed: Study, tested: Study, most_keys: float, only_gross: bool = False) -> Changes:
        """New numbers for the cards that are problems in a study, worst first while keys are left."""
        problems = [each for each in problems_among(verdicts(tested)) if each.card]
        problems = list(filter(_is_gross, problems)) if only_gross else problems
        design = replace(self.design, ruleset=tested.ruleset, depth="quick")
        pricer, changes = Pricer(design, self.brief.targets, self.store), Changes()
        pricer.price_decks(tested, cards := list(dict.fromkeys(each.card for each in problems if each.card)))
        self._trials += pricer.prices.trials
        pressing = [each for each in problems if _is_gross(each) or self.brief.is_limit(each)]
        needed = {each.card for each in [*pressing, *broken(verdicts(printed), problems)]}
        for price in (pricer.prices.by_card[card] for card in cards if card in pricer.prices.by_card):
            is_spare_cut = price.outcome == "cut" and price.card not in needed
            if len(changes | price.changes) <= most_keys and self._spare_cuts >= is_spare_cut:
                self._spare_cuts -= is_spare_cut
                changes |= price.changes
                for key in price.changes:
                    self._faults.setdefault(rule_of(key), [each for each in problems if each.card == price.card])
        return changes

    def _alternatives(
        self, first: Changes, search: RuleSearch, chosen: Changes, printed: Study, after: Study
    ) -> Iterator[Alternative]:
        """Only those that break nothing, and meet the brief and level the seats wherever the proposal does."""

        def missed(study: Study) -> set[tuple[str, int]]:
            found = [*self.brief.unmet(study.checked()), *problems_among(study.checked("seat"))]
            return {(each.name, each.players) for each in found}

        offered = [chosen]
        for name, rules in search.alternatives().items():
            changes = _joined(first, rules)
            own, usual = set(map(rule_of, changes)), set(map(rule_of, chosen))
            differs = len(own) < len(usual) if name == "fewest" else "bonus" in usual
            if differs and own - self._faults.keys() and changes not in offered:
                offered.append(changes)
                study = self._test(changes, _CONFIRMING, 1, (STRONG_PLAY,), is_challenged=True)
                is_as_good = study.passes_verdicts and missed(study) <= missed(after)
                if is_as_good and not broken(verdicts(printed), study.checked()):
                    yield Alternative(name, changes, study)

    def _effects(self, changes: Changes, after: Study) -> dict[str, list[Effect]]:
        """What each change does. A rule is left out of the proposal; a card was played as printed before its price."""
        tolerances, counts = self.brief.with_any_length, self.design.counts
        kept = {each.id: each for each in [*checked(after.reference, tolerances, "strong"), *verdicts(after)]}
        games = math.ceil(self.design.games * _LEAVING_OUT_SHARE / len(counts))
        seen = {rule: list(self._faults.get(rule, ())) for rule in map(rule_of, changes)}
        wanted = [
            (rule, Trial(rest, count, games, 0))
            for rule in seen
            for rest in [{key: new for key, new in changes.items() if rule_of(key) != rule}]
            for count in counts
            if rule not in self._faults and felt_at(count, rest) != felt_at(count, changes)
        ]
        played = Trials(self.design, tolerances, self.store).play([each for _, each in wanted], "Leaving each out")
        for (rule, _), checks in zip(wanted, played):
            seen[rule] += [each for each in checks if not each.card and each.id in kept]
        return {
            rule: [Effect(found[0], kept.get(found[0].id))] if rule in self._faults else _largest(found, kept)
            for rule, found in seen.items()
        }


def _is_safe(printed: Study, confirmed: Study) -> bool:
    """Whether the changes were shown to break nothing."""
    return confirmed.passes_verdicts and not broken(verdicts(printed), verdicts(confirmed))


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
