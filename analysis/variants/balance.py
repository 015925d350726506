"""`balance`: finds a ruleset's worst problems, seeks remedies, and confirms them on unseen deals."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from analysis.cards.verdicts import CARD_TESTS
from analysis.checks.estimates import Estimate, problems_among
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, examine
from analysis.experiments.store import RunStore
from analysis.experiments.study import Study
from analysis.pricing.drafts import Changes
from analysis.pricing.pricer import Pricer
from analysis.pricing.prices import Prices
from analysis.study.verdicts import verdicts
from analysis.variants.lever_search import find_remedy
from analysis.variants.proposal import Proposal
from analysis.variants.seat_search import RULES_TRIED, level_seats
from analysis.variants.trials import Trials, felt_at, mended_together
from sims.errors import InputError
from sims.rules.keys import matches, values_by_key, with_card_key
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.runs.plan import derived_seed

_MOST_PROBLEMS_TRIED = 10

Aims = dict[str, list[str]]  # for each changed key, the ids of the problems that it was changed for


def with_locks_checked(targets: Tolerances, ruleset: Ruleset) -> Tolerances:
    """Each locked pattern names a card by its key, and matches something."""
    keys = list(values_by_key(ruleset))
    locked = tuple(with_card_key(pattern, ruleset) for pattern in targets.locked)
    for pattern in locked:
        if not any(matches(key, pattern) for key in keys):
            raise InputError(f"locked: {pattern!r} matches no key of the ruleset")
    return targets.model_copy(update={"locked": locked})


@dataclass
class Balancing:
    design: Design  # its games are those of each trial, over all player counts
    targets: Tolerances
    most_changes: int
    store: RunStore
    on_problem: Callable[[Estimate], object] = lambda problem: None  # hears of each problem that is taken up

    def propose(self, study: Study | None = None) -> Proposal:
        """It starts from a study's verdicts, or else tests the ruleset itself."""
        searching = replace(self.design, seed=derived_seed(self.design.seed, 1), depth="quick")
        trials = Trials(searching, self.targets, self.store)
        testing = replace(searching, games=2 * searching.games)
        diagnosis = study or examine(testing, CARD_TESTS, self.targets, self.store, "Testing cards")
        prices = Prices.of_study(study) if study else self._prices(testing, diagnosis)
        changes, aims = self._search(trials, diagnosis, prices)
        confirmations = self._confirm(changes)
        if not study and not changes and not trials.played and not prices.by_card:
            # A problem on the edge may show only in these further games, and it too deserves a remedy.
            prices = self._prices(testing, confirmations[0])
            changes, aims = self._search(trials, confirmations[0], prices)
            confirmations = self._confirm(changes)
        before = values_by_key(self.design.ruleset)
        steps = [
            {"key": key, "old": before.get(key, True), "new": new, "aims": aims[key]} for key, new in changes.items()
        ]
        of_cards = [
            each | {"kept": each["kept"] and each["changes"].keys() <= changes.keys()} for each in prices.trials
        ]
        described = [*of_cards, *trials.described(changes)]
        return Proposal(steps, described, len(described), confirmations)

    def _prices(self, design: Design, diagnosis: Study) -> Prices:
        pricer = Pricer(design, self.targets, self.store)
        pricer.price_decks(diagnosis)
        return pricer.prices

    def _search(self, trials: Trials, diagnosis: Study, prices: Prices) -> tuple[Changes, Aims]:
        changes: Changes = {}
        aims: Aims = {}
        problems, levelled = problems_among(verdicts(diagnosis)), []
        for _ in range(_MOST_PROBLEMS_TRIED):
            if not problems or len(changes) >= self.most_changes:
                break
            group = [each for each in problems if mended_together(each, problems[0])]
            problems = [each for each in problems if each not in group]
            if card := group[0].card:
                priced = changes | (prices.by_card[card].changes if card in prices.by_card else {})
                remedied = priced if len(priced) <= self.most_changes else changes
            else:
                self.on_problem(group[0])
                remedied = find_remedy(trials, changes, group[0], self.most_changes)
            _note_aims(aims, changes, remedied, group)
            changes = remedied
            if group[0].kind == "seat":
                levelled.append((group, felt_at(group[0].players, changes)))
        # A bonus that was chosen before some later change may now be far too large, so it is found again.
        for group, then in levelled:
            if felt_at(count := group[0].players, changes) != then:
                plain = {key: value for key, value in changes.items() if not matches(key, f"players.{count}.bonus_*")}
                changes = level_seats(trials, plain, group[0], self.most_changes, keeps_rules=True)
                _note_aims(aims, plain, changes, group)
                if changes == plain:  # a rule alone does it
                    _note_aims(aims, {}, {key: changes[key] for key in RULES_TRIED if key in changes}, group)
        return dict(sorted(changes.items(), key=lambda each: each[0] not in RULES_TRIED)), aims

    def _confirm(self, changes: Changes) -> list[Study]:
        """Tests the old ruleset and any new one on unseen deals."""
        experiments = (*CARD_TESTS, MIXED_PLAY) if changes and self.design.players else CARD_TESTS
        studies = []
        for settings in [{}, changes] if changes else [{}]:
            design = replace(self.design, ruleset=changed(self.design.ruleset, settings), depth="quick")
            design = replace(design, games=2 * design.games, seed=derived_seed(design.seed, 2))
            studies.append(examine(design, experiments, self.targets, self.store, "Confirming"))
        return studies


def _note_aims(aims: Aims, before: Changes, after: Changes, problems: list[Estimate]) -> None:
    for key in (key for key in after if after[key] != before.get(key)):
        aims[key] = list(dict.fromkeys([*aims.get(key, []), *(each.id for each in problems)]))
