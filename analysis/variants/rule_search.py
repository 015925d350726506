"""The search of the rules. Every trial is scored on the whole brief, and every trial informs each later choice.

A Latin hypercube over the levers comes first. Each later stage fits a model to all the trials, and plays the rulesets
that it finds most promising, with more games than the stage before.
"""

import math
from typing import Any

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.checks.observing import checked
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.strategies import mean_score
from analysis.pricing.prices import described_trial
from analysis.pricing.reprints import Changes
from analysis.stats.intervals import FEWEST_DEALS
from analysis.variants.brief import Brief
from analysis.variants.forecast import Forecast, Levels, Preference, Setting, TableTrials
from analysis.variants.levers import Level, Lever, Levers
from analysis.variants.trials import Trial, Trials, felt_at
from sims.runs.plan import derived_seed

PREFERENCES = {"best": Preference(), "fewest": Preference(thrift=4), "no_bonus": Preference(bonuses=())}
_SURVEY = 48  # trials
_SURVEY_SHARE = 0.08  # the games of each, as a share of the design's
# For each later stage: the rulesets that it plays, their share of games, and the caution that they are chosen with.
_STAGES = ((8, 0.12, -1.0), (7, 0.2, -0.5), (5, 0.35, 0.0), (4, 0.6, 0.5))
_FINALS = 3
_FINAL_SHARE = 1.8
_FINAL_CAUTION = 1.0
_LEAVING_OUT_SHARE = 0.7
_AS_PRINTED = 0.55  # how often the survey leaves a rule alone, since a good proposal leaves most


class RuleSearch:
    def __init__(self, design: Design, brief: Brief, printed: MeasuredRun, store: RunStore, most_keys: float) -> None:
        """`printed` is strong play under the design's rules."""
        self.design = design
        self.brief = brief
        self.most_keys = most_keys
        self._trials = Trials(design, brief.with_any_length, store)
        checks = checked(printed, brief.with_any_length, "strong")
        at_tables = {count: [check for check in checks if check.players == count] for count in design.counts}
        by_name = {count: {check.name: check for check in table_checks} for count, table_checks in at_tables.items()}
        scores = printed.mean(mean_score).set_index("players")["estimate"].to_dict()
        levers = Levers(design.ruleset, brief.targets, by_name, scores)
        self._cards = [Level({}, [0])]
        self._shared = [*levers.shared(), self._cards]
        self._tables = [
            TableTrials(count, self._shared + levers.at_table(count), brief.to_keep(table_checks))
            for count, table_checks in at_tables.items()
        ]
        for table in self._tables:
            table.trials.append(((0,) * len(table.levers), at_tables[table.count]))
        self._starts: list[Levels] = [(0,) * len(self._shared)]
        self._finalists: list[Setting] = []
        self._chosen = Setting(self._starts[0], ())
        self.played: list[tuple[Trial, list[Estimate]]] = []

    def explore(self) -> None:
        self._play(self._survey(), _SURVEY_SHARE, "Surveying the rules")
        for number, (size, share, caution) in enumerate(_STAGES, 1):
            self._play(self._promising(caution)[:size], share, f"Closing in, stage {number} of {len(_STAGES)}")

    def settle(self, most: int = _FINALS) -> Changes:
        """Plays the best ruleset at length, until it is still the best afterwards."""
        while True:
            best = self._choice(PREFERENCES["best"])
            if best in self._finalists or not most:
                break
            self._play([best], _FINAL_SHARE, "Playing the best so far")
            # One rule can make another needless, which the model sees only in a trial of the one without the other.
            if not self._finalists:
                self._play(list(best.without_each_rule().values()), _LEAVING_OUT_SHARE, "Trying fewer rules")
            self._finalists.append(best)
            most -= 1
        self._chosen = best
        return self._changes(best)

    def alternatives(self) -> dict[str, Changes]:
        return {
            name: self._changes(self._choice(preference)) for name, preference in PREFERENCES.items() if name != "best"
        }

    def reprint(self, cards: Changes) -> None:
        """Gives the cards these numbers from now on. The model learns what that moves, as it does for a rule."""
        if cards != self._cards[-1].changes:
            self._cards.append(Level(cards, [len(self._cards)]))

    def learn(self, confirmed: MeasuredRun) -> None:
        """Adds further games of the ruleset that the search settled on to its trials."""
        checks = checked(confirmed, self.brief.with_any_length, "strong")
        for table, levels in zip(self._tables, self._chosen.tables):
            table_checks = [check for check in checks if check.players == table.count]
            table.trials.append((self._chosen.shared + levels, table_checks))

    def aim_at(self, brief: Brief) -> None:
        self.brief = brief
        for table in self._tables:
            table.printed = brief.to_keep(table.trials[0][1])

    def _survey(self) -> list[Setting]:
        """Returns the settings of the first trials, spread over the levels of all levers by a Latin hypercube."""
        from scipy.stats import qmc  # slow to import, and workers do without it

        levers_by_table = [table.levers[len(self._shared) :] for table in self._tables]
        levers = self._shared + [lever for table_levers in levers_by_table for lever in table_levers]
        size = int(np.clip(self.design.games // 150, _SURVEY // 4, _SURVEY))
        cube = qmc.LatinHypercube(len(levers), seed=derived_seed(self.design.seed, 11)).random(size)
        levels = np.stack([np.cumsum(_odds(lever)).searchsorted(column) for lever, column in zip(levers, cube.T)], 1)
        shared = levels[:, : len(self._shared)]
        tables = levels[:, len(self._shared) :].reshape(size, len(levers_by_table), -1)
        return [Setting(tuple(one), tuple(map(tuple, rest))) for one, rest in zip(shared.tolist(), tables.tolist())]

    def _promising(self, caution: float) -> list[Setting]:
        """The best setting for each preference, for each kind of bonus, and without each rule of the very best."""
        forecast = self._forecast(caution)
        first = [self._best(forecast, preference)[1] for preference in PREFERENCES.values()]
        preferences = [Preference(bonuses=(kind,)) for kind in ("bonus_points", "bonus_cards")]
        preferences += [Preference(without=lever) for lever, level in enumerate(first[0].shared) if level]
        others = [setting for _, setting in sorted(self._best(forecast, preference) for preference in preferences)]
        promising = list(dict.fromkeys([first[0], *others[:2], *first[1:], *others]))
        self._starts = list(dict.fromkeys([self._starts[0], *(setting.shared for setting in promising[:3])]))
        return promising

    def _forecast(self, caution: float) -> Forecast:
        return Forecast(self.brief, self._shared, self._tables, caution)

    def _best(self, forecast: Forecast, preference: Preference) -> tuple[float, Setting]:
        return forecast.best(preference._replace(most_keys=self.most_keys), self._starts)

    def _choice(self, preference: Preference) -> Setting:
        """Picks the best setting with caution, and then drops its needless rules.

        Caution favours what was played most, idle rules and all, so the rules are judged without it.
        """
        return self._forecast(0.0).without_needless_rules(self._best(self._forecast(_FINAL_CAUTION), preference)[1])

    def _changes(self, setting: Setting) -> Changes:
        chosen = [
            lever[level]
            for table, levels in zip(self._tables, setting.tables)
            for lever, level in zip(table.levers, setting.shared + levels)
        ]
        return {key: new for level in chosen for key, new in level.changes.items()}

    def _play(self, settings: list[Setting], share: float, label: str) -> None:
        """Plays each setting on deals of its own, since one deal's luck would otherwise be in every figure."""
        games = max(math.ceil(self.design.games * share / len(self._tables)), FEWEST_DEALS + 10)
        wanted = [
            (setting, table, levels) for setting in settings for table, levels in zip(self._tables, setting.tables)
        ]
        trials = [
            Trial(felt_at(table.count, self._changes(setting)), table.count, games, number)
            for number, (setting, table, _) in enumerate(wanted, len(self.played) + 1)
        ]
        for (setting, table, levels), trial, checks in zip(wanted, trials, self._trials.play(trials, label)):
            table.trials.append((setting.shared + levels, checks))
            self.played.append((trial, checks))

    def described(self) -> list[dict[str, Any]]:
        """Each trial with its worst figure, as a proposal stores it."""
        rows = []
        for trial, checks in self.played:
            judged = [check for check in checks if check.name != "card_seat_spread"]
            worst = max(judged, key=lambda check: check.severity)
            rows.append(described_trial(trial.changes, worst, worst, worst.severity <= 0, False))
        return rows


def _odds(lever: Lever) -> np.ndarray:
    """Returns each level's chance in the survey. The kinds of bonus are equally likely, whatever their levels."""
    kinds = [level.bonus for level in lever[1:]]
    odds = np.array([1 / kinds.count(kind) for kind in kinds])
    printed = _AS_PRINTED if len(lever) <= 6 else 0.25
    return np.array([printed, *((1 - printed) * odds / odds.sum())]) if kinds else np.ones(1)
