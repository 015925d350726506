"""The product's own exam: it plants faults and makes harmless edits, and counts those found, missed and invented.

`python benchmarks/audit.py known sizes false_alarms` picks among its parts, and a known case may be named alone.
Each case plays the games that decide the verdicts of `banquete study --seats 4 --games 10000`.
They are kept, so it resumes.
"""

import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

import banquete as bq
from analysis.checks.estimates import Estimate, by_problem
from analysis.checks.tolerances import Tolerances
from analysis.evaluation.evaluation import Scope
from analysis.evaluation.routes import ROUTES
from analysis.experiments.experiment import Experimenter
from banquete._commands.designs import design_of, evaluator_of
from sims.runs.workers import Workers

Problem = tuple[str, str]

CASES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
BOX, WORKERS = bq.rules().as_data(), Workers()
# The shipped cards that our own studies flag: a majority that is usually tied, and goals that are too hard. Nothing
# else shows that they are faults, or that they are fair, so they are counted apart.
TIED = {("majority", "flowers_restaurants"), ("majority", "lamps_restaurants")}
TRAPS = {"banquete": "empty_row", "published": "bands every_decor every_row flower_beds quarters"}
FLAGGED = {rules: TIED | {("objective", name) for name in names.split()} for rules, names in TRAPS.items()}
SIZES = {  # for each kind of fault: the card, and its settings at each size
    "Grill's points": (("restaurant", "grill"), {f"+{n}": {"restaurants.grill.points": 5 + n} for n in (5, 7, 10)}),
    "Grill's income": (("restaurant", "grill"), {f"+{n}": {"restaurants.grill.income": 2 + n} for n in (1, 2)}),
    "the points of West": (("objective", "west"), {f"+{n}": {"objectives.west.points": 3 + n} for n in (4, 6, 9)}),
    "a pigeon that gives points": (
        ("pigeon", "tip"),
        {n: {"pigeons.tip": {"copies": 2, "when": "drawn", "effects": {"points": n}}} for n in (12, 15, 20)},
    ),
    "a majority card that counts one row's restaurants": (
        ("majority", "narrow"),
        {row: {"majority_cards.narrow": ["north", "lamp", f"restaurants:{row}"]} for row in ("medium", "grand")},
    ),
}
HARMLESS = [
    {},
    {"restaurants.grill.points": 6},
    {"objectives.boreal": BOX["objectives"]["north"]},
    {"restaurants.twin": BOX["restaurants"]["gastronomique"]},
    {"pigeons.twin": {"copies": 2, "when": "drawn", "effects": {"draw": 2}}},
]


def studied(rules: str, settings: dict[str, Any], seed: int = 1, routes: bool = False) -> list[Estimate]:
    evaluator = evaluator_of(None, Tolerances(), Path("runs/audit"), WORKERS)
    design = evaluator.referee.design_for(design_of(bq.rules(rules, set=settings), (), 4, 10_000, seed, None))
    evaluation = evaluator.evaluate(design, Scope.CARDS, "Auditing")
    if routes:
        Experimenter(design, evaluation.study).conduct([ROUTES], "Auditing")
    if not evaluation.can_give_verdicts or (design.standing and design.standing.before_adapting):
        outcome = "adapted" if evaluation.can_give_verdicts else "beaten, and passes no verdict"
        print(f"(the reference was {outcome})", flush=True)
    return evaluation.verdicts


def fair_cards_among(found: Iterable[Problem], rules: str = "banquete") -> set[Problem]:
    """Unfair seats, and the race that the house rules have, are no verdicts on a card's price."""
    known_kinds = ("seat", "race") if rules == "banquete" else ("seat",)
    return {(kind, about) for kind, about in set(found) - FLAGGED[rules] if kind not in known_kinds and about != "all"}


def listed(found: Iterable[Problem]) -> str:
    return ", ".join(sorted(map(" ".join, found)))


def known(names: tuple[str, ...] = tuple(CASES)) -> bool:
    print("| case | outcome | other cards that are problems |\n| --- | --- | --- |")
    are_right = []
    for name, case in ((name, CASES[name]) for name in names):
        subject = tuple(case.get("problem") or case["innocent"])
        rules = case.get("rules", "banquete")
        found = by_problem(studied(rules, case["set"], routes=subject[0] == "strategy"))
        others = fair_cards_among(found, rules) - {subject, *map(tuple, case.get("also", ()))}
        if "problem" in case:
            outcome = "found" if subject in found else "missed"
        else:
            outcome = "invented" if subject in found or others else "cleared"
        are_right.append(outcome in ("found", "cleared"))
        print(f"| {name} | {outcome} | {listed(others)} |", flush=True)
    print(f"{sum(are_right)} of {len(are_right)} are right")
    return all(are_right)


def sizes() -> bool:
    print("| what is changed | the smallest that is found |\n| --- | --- |")
    smallest = []
    for what, (card, by_size) in SIZES.items():
        found = (size for size, settings in by_size.items() if card in by_problem(studied("banquete", settings)))
        smallest.append(next(found, None))
        print(f"| {what} | {smallest[-1] or 'none'} |", flush=True)
    return all(smallest)


def false_alarms() -> bool:
    alarms = 0
    flagged = 0
    edges = defaultdict(list)
    for seed in range(1, 21):
        rules, settings = ("published", "banquete")[seed % 2], HARMLESS[(seed - 1) // 2 % len(HARMLESS)]
        found = studied(rules, settings, seed)
        alarms += bool(fair_cards_among(by_problem(found), rules))
        flagged += bool(by_problem(found).keys() & FLAGGED[rules])
        print(f"seed {seed}, {rules}, {', '.join(settings) or 'as shipped'}: {listed(by_problem(found))}", flush=True)
        for each in (each for each in found if each.name in ("objective_edge", "objective_met")):
            edges[rules, each.about, each.name].append(each)
    for (rules, card, name), some in edges.items():
        if fmean(each.severity for each in some) > 0:
            print(f"{rules}, {card}: the mean {name} is {fmean(each.estimate for each in some):.2f}")
    print(f"{alarms} of 20 studies call a fair card mispriced")
    print(f"{flagged} of 20 flag one of the shipped cards that are not known to be faults")
    return alarms <= 2


if __name__ == "__main__":
    parts = {part.__name__: part for part in (known, sizes, false_alarms)}
    with WORKERS:
        passed = [parts[name]() if name in parts else known((name,)) for name in sys.argv[1:] or parts]
    sys.exit(0 if all(passed) else 1)
