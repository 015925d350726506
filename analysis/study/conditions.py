"""What moves under other conditions: weaker play, stronger play, and other readings of the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analysis.checks.estimates import Estimate, Figures, worst_at_each_table
from analysis.checks.observing import checked
from analysis.checks.tolerances import Tolerances
from analysis.experiments.comparison import Comparison, change_figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.study import Study
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.majorities import majorities_decide
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import mean_score
from analysis.measures.tension import winning_margin
from sims.players.player import Player
from sims.rules.loading import changed, shipped_ruleset
from sims.rules.schema import Ruleset

HEADLINES = (seat_win_share, mean_rounds, end_reason_share, majorities_decide, winning_margin, mean_score)
_JUDGED_KINDS = ("seat", "ending", "length", "majority")


def other_readings(ruleset: Ruleset) -> dict[str, dict[str, object]]:
    """Returns, by name, the settings that switch the ruleset to each other reading of the rules."""
    rules = ruleset.rules
    box = shipped_ruleset("published")
    changes: dict[str, dict[str, object]] = {
        "build_for": {"rules.build_for": "own" if rules.build_for == "any" else "any"},
        "end_timing": {"rules.end_timing": "finish_round" if rules.end_timing == "immediate" else "immediate"},
        "mirror_shapes": {"rules.mirror_shapes": not rules.mirror_shapes},
        "builds_per_turn": {
            "rules.builds_per_turn": 1 if rules.builds_per_turn > 1 else max(rules.actions_per_turn, 2)
        },
        "row_reading": {
            "rules.row_reading": "next_unplaced" if rules.row_reading == "last_emptied" else "last_emptied"
        },
    }
    if rules.terrace_scoring == "per_tile" and ruleset.rows == shipped_ruleset("banquete").rows:
        changes["printed_rows"] = {"rows": box.as_data()["rows"]}
    # The game's online edition gives these two objectives 3 points.
    online = [name for name in ("twenty", "empty_row") if ruleset.objectives.get(name) == box.objectives[name]]
    if online:
        changes["online_points"] = {f"objectives.{name}.points": 3 for name in online}
    return changes


def _readings(design: Design) -> Iterator[Arm]:
    """Gives an arm to each other reading: at every table size in a full study, or else at the largest."""
    for name, settings in other_readings(design.ruleset).items():
        plan = replace(design.strong, ruleset=changed(design.ruleset, settings))
        if design.depth == "full":
            yield Arm(name, plan, design.share_of_games(1 / 2))
        else:
            arm = Arm.at_table(name, plan, max(design.counts), design.games_in_looks(3))
            yield replace(arm, name=name)  # without the table size, as in a full study


def _searchers(design: Design) -> Iterator[Arm]:
    """Seats the player `search` all round the largest table. It looks ahead and is slow, so it plays few games."""
    plan = design.tables_of(Player.of_style("search"))
    yield Arm.at_table("search", plan, max(design.counts), design.share_of_games(1 / 200))


READINGS = Experiment("readings", _readings)
SEARCHING = Experiment("searching", _searchers)


@dataclass
class Condition:
    """The usual games, and the same deals with one thing changed."""

    name: str
    usual: MeasuredRun
    other: MeasuredRun
    tolerances: Tolerances

    def shifts(self) -> list[Figures]:
        """Each headline figure's change. A change is no problem of the game, so it has a severity but no verdict."""
        tables = Comparison(self.usual, self.other).sized_changes(HEADLINES, self.tolerances)
        prefix = f"with_{self.name}_"
        players = tuple(dict.fromkeys(self.usual.run.players + self.other.run.players))
        return [
            change_figures(measure, table.assign(verdict="info"), prefix)._replace(played_by=players)
            for measure, table in tables.items()
        ]

    def reversals(self) -> Iterator[Estimate]:
        """For each kind and table that goes from a problem to fine or back: its worst check under this condition."""
        for kind in _JUDGED_KINDS:
            usual = checked(self.usual, self.tolerances, "strong", kind)
            other = checked(self.other, self.tolerances, "strong", kind)
            shared = {check.id for check in usual} & {check.id for check in other}
            before = worst_at_each_table(check for check in usual if check.id in shared)
            for count, after in worst_at_each_table(check for check in other if check.id in shared).items():
                if {before[count].verdict, after.verdict} == {"problem", "fine"}:
                    yield after


def other_play(study: Study) -> list[Condition]:
    """Returns the changes of players that were studied: from mixed to strong play, and from strong to search."""
    strong = study.reference
    tolerances = study.tolerances
    conditions = [Condition("strong", study.styles, strong, tolerances)] if study.has_mixed_play else []
    return conditions + [Condition("search", strong, arm, tolerances) for arm in SEARCHING.arms(study).values()]


def readings(study: Study) -> list[Condition]:
    conditions = []
    for name, arm in READINGS.arms(study).items():
        # In a study that Banquete 1.0.0 stored, they were played by the main run's players.
        usual = study.reference if arm.run.players == study.reference.run.players else study.styles
        conditions.append(Condition(name, usual, arm, study.tolerances))
    return conditions
