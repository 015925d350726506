"""Each long command from start to end: play or resume its games, then write its report."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.chapter import Chapter
from analysis.chapters import changes
from analysis.experiments import comparing, sweeping, training
from analysis.experiments.arms import plan_arms
from analysis.experiments.balancing import Balancing
from analysis.experiments.studying import DEPTHS, Study
from analysis.experiments.tuning import Tuning
from analysis.inquiry import EXPERIMENTS, Inquiry
from analysis.tolerances import Tolerances, load_tolerances
from analysis.wording import Words
from reports import front_page
from reports.report import Report, report_experiment, report_run
from sims.errors import InputError, quoted, unknown, whole_number
from sims.players.player import Player, all_distinct, load_player, load_players
from sims.players.style import NINE_STYLES
from sims.rules.loading import RulesSource, Settings, load_ruleset, parse_settings
from sims.runs.folder import digest, held, held_for_study, output_folder
from sims.runs.layout import MANIFEST
from sims.runs.plan import MAX_GAMES, MAX_SEED, Plan, player_counts
from sims.runs.run import Run
from sims.runs.running import Order, fulfil
from sims.runs.simulating import command_line
from sims.runs.workers import Workers

FIELD = (*NINE_STYLES, "champion")
_TRIAL_SHARE = 0.3  # of a study's games, for each trial of its search for changes


@dataclass
class Job:
    """What these commands share. Making one checks it all, before any game is played."""

    rules: RulesSource | None
    settings: Settings
    players: Any
    seats: Any
    games: int
    seed: int
    out: str | Path | None
    workers: Workers
    lang: str = "en"
    tolerance: Any = None

    def __post_init__(self) -> None:
        self.games, self.seed = (
            whole_number("games", self.games, 1, MAX_GAMES),
            whole_number("seed", self.seed, 0, MAX_SEED),
        )
        self.words, self.tolerances = Words(self.lang), load_tolerances(self.tolerance)
        self.settings = parse_settings(self.settings)
        self.given = None if self.players is None else load_players(self.players)

    def study(self, depth: str) -> Report:
        if depth not in DEPTHS:
            raise unknown("depth", depth, DEPTHS)
        ruleset, pool, counts = self._field()
        plan = Plan.of_pool(ruleset, pool, counts, self.seed)
        folder = output_folder(self.out, [plan.described(), self.games, depth])
        study = Study(ruleset, pool, counts, self.games, self.seed, folder)
        trials = max(int(self.games * _TRIAL_SHARE), 1)
        balancing = Balancing(
            ruleset, pool, counts, self.tolerances, trials, self.seed, 3, folder / EXPERIMENTS / "balance", self.workers
        )
        command = self._command("study", depth=depth if depth != DEPTHS[0] else None)
        with self.workers, held(folder, MANIFEST):
            (run,) = fulfil([Order(plan, self.games, folder, command)], self.workers)
            fulfil(list(study.quick_experiments()), self.workers, "Strong play")
            if depth == "full":
                fulfil(list(study.full_experiments()), self.workers, "Experiments")
                balancing.run()
            return report_run(self._inquiry(run))

    def tournament(self) -> Report:
        ruleset, players = (load_ruleset(self._rules, self.settings), all_distinct(self.given or load_players(FIELD)))
        if len(players) < 2:
            raise InputError("a tournament needs two players or more")
        counts = player_counts(ruleset, self.seats) or ruleset.player_counts[-1:]
        plan = Plan.of_pool(ruleset, players, counts, self.seed)
        folder = output_folder(self.out, [plan.described(), self.games])
        with self.workers, held(folder, MANIFEST):
            (run,) = fulfil([Order(plan, self.games, folder, self._command("tournament"))], self.workers)
            return report_run(self._inquiry(run), printed=("metagame",))

    def compare(self, before: Any, after: Any, precision: float | None, other_deals: bool) -> Report:
        if precision is not None and not (isinstance(precision, int | float) and 0 < precision < 1):
            raise InputError(f"precision is a share between 0 and 1, such as 0.01, not {quoted(precision)}")
        plans = plan_arms(before, after, self.given, self.seats, self.rules, self.settings, self.seed, other_deals)
        identity = {"command": "compare", "arms": [digest(plan.described()) for plan in plans]}
        folder = output_folder(self.out, [identity, self.games, precision])
        with self.workers, held_for_study(folder, identity):
            comparison = comparing.play_arms(plans, self.games, precision, folder, self.workers)
            inquiry = self._inquiry(comparison.after)
            chapter = comparing.write(inquiry, comparison, precision)
            front = front_page.of_comparison(chapter, inquiry.words)
            command = self._command("compare", before, after, precision=precision, other_deals=other_deals)
            return report_experiment("comparison", chapter, front, inquiry, folder, command)

    def sweep(self, source: Any) -> Report:
        axes, base = sweeping.read_axes(source), load_ruleset(self._rules, self.settings)
        pool, counts = self.given or load_players(NINE_STYLES), player_counts(base, self.seats)
        settings = sweeping.settings_of(axes)
        plans = [Plan.of_players(load_ruleset(base, each), pool, counts, self.seed) for each in settings]
        identity = {"command": "sweep", "plan": digest(Plan.of_players(base, pool, counts, self.seed).described())}
        folder = output_folder(self.out, [identity, settings, self.games])
        with self.workers, held_for_study(folder, identity):
            orders = [
                Order(plan, self.games, folder / f"setting-{digest(each)}") for plan, each in zip(plans, settings)
            ]
            runs = fulfil(orders, self.workers)
            inquiry, typed = (
                self._inquiry(runs[0]),
                [f"{key}={','.join(map(str, values))}" for key, values in axes.items()],
            )
            chapter = sweeping.write(inquiry, axes, runs)
            return report_experiment("sweep", chapter, [], inquiry, folder, self._command("sweep", *typed))

    def balance(self, most_changes: int) -> Report:
        ruleset, pool, counts = self._field()
        most_changes = whole_number("changes", most_changes, 1, 10)
        identity = [Plan.of_pool(ruleset, pool, counts, self.seed).described(), self.tolerances.model_dump(mode="json")]
        folder = output_folder(self.out, [identity, self.games, most_changes])
        balancing = Balancing(
            ruleset, pool, counts, self.tolerances, self.games, self.seed, most_changes, folder, self.workers
        )
        with self.workers, held_for_study(folder, balancing.identity):
            balancing.run()
            inquiry, chapter = (
                self._inquiry(changes.arms_of(folder)[0]),
                changes.tell(folder, self.tolerances, self.lang),
            )
            front = front_page.of_changes(chapter, inquiry.words)
            return report_experiment(
                "changes", chapter, front, inquiry, folder, self._command("balance", changes=most_changes)
            )

    def tune(self, start: Any) -> Chapter:
        ruleset, style, path = (load_ruleset(self._rules, self.settings), load_player(start).style, Path(str(self.out)))
        if style is None or style.uniform:
            raise InputError(f"tune improves a style's weights, and {quoted(start)} uses none")
        counts = player_counts(ruleset, self.seats) or ruleset.player_counts[-1:]
        if len(counts) > 1:
            raise InputError("tune takes one player count at a time; the same --out collects them all")
        training.check_style_path(path)
        opponents = list({each.name: each for each in self.given or load_players(NINE_STYLES)}.values())
        tuning = Tuning(style, ruleset, counts[0], opponents, not self.given, self.games, self.seed)
        folder = path.with_suffix(".tuning")
        with self.workers, held_for_study(folder, {"command": "tune"}):
            tuned = training.tuned(tuning, folder, self.workers)
            training.write_style(path, tuning, tuned)
            gain = training.measure_gain(tuning, tuned, min(max(self.games // 20, 400), 20_000), folder, self.workers)
            return training.write(self._inquiry(gain.after), tuning, gain)

    @property
    def _rules(self) -> RulesSource:
        return "banquete" if self.rules is None else self.rules

    def _field(self) -> tuple[Any, Sequence[Player], list[int]]:
        ruleset = load_ruleset(self._rules, self.settings)
        pool = list(
            {player.name: player for player in (load_players(FIELD) if self.given is None else self.given)}.values()
        )
        return ruleset, pool, player_counts(ruleset, self.seats) or ruleset.player_counts

    def _inquiry(self, run: Run) -> Inquiry:
        return Inquiry(run, self.tolerances, self.lang)

    def _command(self, name: str, *arguments: Any, **flags: Any) -> str:
        shared = {
            "rules": self.rules,
            "players": self.given,
            "seats": self.seats,
            "games": self.games,
            "seed": self.seed,
        }
        return command_line(name, *arguments, settings=self.settings, **shared | flags)


def report(source: Run | str | Path, lang: str, tolerance: Any) -> Report:
    tolerances: Tolerances = load_tolerances(tolerance)
    Words(lang)
    folder = source.path if isinstance(source, Run) else Path(source)
    if (folder / "experiment.json").exists():
        raise InputError(
            f"{folder} holds several runs: repeat its command to write its report, or name one run inside it"
        )
    run = Run(folder)
    with held(folder, MANIFEST):
        return report_run(Inquiry(run, tolerances, lang))
