"""The expert's say on each card that a weaker reference finds at fault."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from analysis.cards.forced_objectives import objective_verdicts
from analysis.cards.verdicts import CARD_KINDS, FIRST_LOOKS
from analysis.checks.estimates import VERDICTS, Estimate, by_problem
from analysis.experiments.experiment import Experiment, Lab, examine
from analysis.experiments.study import Study
from analysis.study.conditions import EXPERTS
from analysis.study.verdicts import verdicts
from sims.players.player import Player

_MOST_CARDS, _LOOKS = 4, 3


class Recheck(NamedTuple):
    problem: Estimate
    among_experts: Estimate


def _card_problems(study: Study) -> list[Estimate]:
    """The figure that shows each one worst."""
    return [found[0] for (kind, _), found in by_problem(verdicts(study)).items() if kind in CARD_KINDS]


def _focus(study: Study, problems: list[Estimate]) -> list[tuple[str, str]]:
    """An objective is judged beside the middle card, so enough middling ones come along to outnumber those at fault."""
    cards = [(each.kind, each.about) for each in problems]
    if objectives := sum(kind == "objective" for kind, _ in cards):
        edges = [each for each in objective_verdicts(study)[1].estimates() if each.players == problems[0].players]
        edges.sort(key=lambda each: abs(each.estimate))
        cards += [("objective", each.about) for each in edges[: 2 * objectives + 1]]
    return sorted(set(cards))


def _recheck(lab: Lab) -> None:
    problems = _card_problems(lab.study)[:_MOST_CARDS] if EXPERTS.arms(lab.study) else []
    for count in sorted({each.players for each in problems}):
        focus = _focus(lab.study, [each for each in problems if each.players == count])
        design = replace(
            lab.design, reference=Player.of_style("expert"), counts=[count], games=2 * lab.design.looks(_LOOKS),
            depth="quick", focus=frozenset(focus), first_share=1,
        )  # fmt: skip
        part = examine(design, FIRST_LOOKS, lab.study.tolerances, lab.study.store, "Asking experts")
        lab.study.add_part(f"recheck-{count}p", part)


RECHECKS = Experiment("rechecks", follow_up=_recheck)


def rechecks(study: Study) -> Iterator[Recheck]:
    """A card is cleared only if the figure that showed its fault is fine, and all its others too."""
    parts = {count: study.part(f"recheck-{count}p") for count in study.counts}
    for problem in _card_problems(study) if any(parts.values()) else []:
        part = parts[problem.players]
        again = [each for each in verdicts(part, problem.kind) if each.about == problem.about] if part else []
        worst = min(again, key=lambda each: (VERDICTS.index(each.verdict), each.id != problem.id), default=None)
        if worst and any(each.id == problem.id for each in again):
            yield Recheck(problem, worst)
