"""The expert's say on each card that a weaker reference finds at fault."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from analysis.checks.estimates import VERDICTS, Estimate, by_problem
from analysis.checks.evidence import Evidence
from analysis.experiments.bans import BANS
from analysis.experiments.experiment import Arm, Experiment, Lab, conduct
from analysis.experiments.judging import CARD_KINDS, verdicts
from analysis.experiments.objectives import OBJECTIVES, objective_verdicts
from analysis.experiments.skill import EXPERTS, STRONG
from sims.players.player import Player
from sims.runs.folder import digest
from sims.runs.layout import EXPERIMENTS

_MOST_CARDS, _LOOKS = 4, 3


class Recheck(NamedTuple):
    problem: Estimate
    among_experts: Estimate


def _card_problems(evidence: Evidence) -> list[Estimate]:
    """The figure that shows each one worst."""
    return [found[0] for (kind, _), found in by_problem(verdicts(evidence)).items() if kind in CARD_KINDS]


def _focus(evidence: Evidence, problems: list[Estimate]) -> list[tuple[str, str]]:
    """An objective is judged beside the middle card, so enough middling ones come along to outnumber those at fault."""
    cards = [(each.kind, each.about) for each in problems]
    if objectives := sum(kind == "objective" for kind, _ in cards):
        edges = [each for each in objective_verdicts(evidence)[1].estimates() if each.players == problems[0].players]
        edges.sort(key=lambda each: abs(each.estimate))
        cards += [("objective", each.about) for each in edges[: 2 * objectives + 1]]
    return sorted(set(cards))


def _recheck(lab: Lab) -> None:
    problems = _card_problems(lab.evidence)[:_MOST_CARDS] if lab.arms[EXPERTS.name] else []
    arms, runs = [], []
    for count in sorted({each.players for each in problems}):
        focus = _focus(lab.evidence, [each for each in problems if each.players == count])
        design = replace(
            lab.design, reference=Player.of_style("expert"), counts=[count], games=2 * lab.design.looks(_LOOKS),
            depth="quick", focus=frozenset(focus), first_share=1,
        )  # fmt: skip
        name = f"recheck-{count}p-{digest([focus, design.games, design.suffix])[:8]}"
        arms.append(arm := replace(Arm.of_study(design, (STRONG, BANS, OBJECTIVES), 1), name=f"{count}p", folder=name))
        folder = lab.evidence.run.path / EXPERIMENTS / name
        runs.append(conduct(arm, design, lab.evidence.tolerances, folder, lab.workers, label="Asking experts").run)
    lab.record({RECHECKS: arms}, runs)


RECHECKS = Experiment("rechecks", conduct=_recheck)


def rechecks(evidence: Evidence) -> Iterator[Recheck]:
    """A card is cleared only if the figure that showed its fault is fine, and all its others too."""
    arms = RECHECKS.arms(evidence)
    for problem in _card_problems(evidence) if arms else []:
        arm = arms.get(f"{problem.players}p")
        again = [each for each in (verdicts(arm, problem.kind) if arm else []) if each.about == problem.about]
        worst = min(again, key=lambda each: (VERDICTS.index(each.verdict), each.id != problem.id), default=None)
        if worst and any(each.id == problem.id for each in again):
            yield Recheck(problem, worst)
