"""Plants one changed key in each of ten ways, and prints where a study ranks it among its problem's causes."""

import sys
import tempfile
from pathlib import Path

import banquete as bq
from analysis.cards.verdicts import cards_of
from analysis.checks.tolerances import Tolerances
from analysis.evaluation.evaluation import Evaluator, Scope
from analysis.experiments.design import Design
from analysis.experiments.experiment import Experimenter
from analysis.experiments.store import RunStore
from analysis.levers.moves import moves_to_the_box
from analysis.pricing.pricer import Pricer
from analysis.reference.referee import Referee
from analysis.study.causes import CAUSES
from reports.chapters.contents import write_chapters
from sims.runs.workers import Workers

GAMES = 6000
IDLE = {"rules.max_rounds": 90}  # beside every plant but its own. It changes no game
# The rules, the key, its value, and the kind and subject of the problem that it causes.
PLANTS = [
    ("published", "players.4.bonus_points", [25, 0, 0, 0], ("seat", "all")),
    ("published", "players.4.bonus_cards", [0, 0, 0, 3], ("seat", "all")),
    ("banquete", "players.4.bonus_income", [0, 0, 4, 0], ("seat", "all")),
    ("published", "rules.end_timing", "immediate", ("seat", "all")),
    ("published", "players.4.majority_points", [90, 40, 10, 0], ("majority", "all")),
    ("published", "rules.max_rounds", 8, ("ending", "all")),
    ("published", "restaurants.grill.points", 30, ("restaurant", "grill")),
    ("banquete", "restaurants.pizzeria.income", 4, ("restaurant", "pizzeria")),
    ("published", "objectives.north.points", 25, ("objective", "north")),
    ("banquete", "objectives.twenty.count", 70, ("objective", "twenty")),
]


def causes_found(rules: str, key: str, value: object, problem: tuple[str, str], workers: Workers) -> list[list[str]]:
    """Plays as much of a study at four seats as decides that problem's causes, and returns their keys."""
    ruleset = bq.rules(rules, set=IDLE | {key: value})
    kind, subject = problem
    is_of_a_card = subject != "all"
    focus = frozenset(cards_of(ruleset, [kind]) if is_of_a_card else ())
    design = Design(ruleset, (), [4], GAMES, 1, focus=focus)
    with tempfile.TemporaryDirectory() as folder:
        evaluator = Evaluator(Referee(None, Tolerances(), workers), RunStore(Path(folder), workers))
        evaluation = evaluator.evaluate(design, Scope.FIRST_LOOKS, "Testing")
        study = evaluation.study
        if is_of_a_card:
            pricer = Pricer(design, evaluator)
            pricer.price_decks(evaluation, [problem])
            pricer.try_undoing(evaluation, [move.changes for move in moves_to_the_box(ruleset)])
            study.prices = pricer.confirmed().as_data()
        else:
            Experimenter(design, study).conduct([CAUSES], "Causes")
        name = {"restaurant": "cards", "objective": "objectives"}.get(kind, "levers")
        diagnosis = write_chapters(study, "en", [name])[name].diagnoses.get(problem)
    return [cause.keys for cause in diagnosis.causes] if diagnosis else []


if __name__ == "__main__":
    firsts = 0
    idle = 0
    with Workers() as pool:
        for rules, key, value, problem in PLANTS:
            causes = causes_found(rules, key, value, problem, pool)
            firsts += causes[:1] == [[key]]
            idle += key not in IDLE and any(IDLE.keys() & keys for keys in causes)
            print(f"{rules}, {key} = {value}: {causes}", flush=True)
    print(f"The plant is the first cause in {firsts} of {len(PLANTS)}, and the idle key is given in {idle}.")
    sys.exit(firsts < len(PLANTS) - 1 or idle > 0)
