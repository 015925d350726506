"""Follows the recipes, in a copy of the project."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT, command, pages

PAGE = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"(?ms)^## Add an? (\w+)$(.*?)(?=^## )", PAGE))
PLAY_TO_ROUND_FOUR = """
import banquete as bq
game = bq.Game(2, bq.rules(set={settings}))
while game.view().round < 4:
    legal = game.legal()
    game.step(next((move for move in legal if move.verb in {verbs}), legal[0]))
"""


def blocks_of(recipe):
    return re.findall(r"(?s)```(\w+)\n# ([\w/.]+)\n(.*?)```", RECIPES[recipe])


def side_of(changes, marks):
    return "\n".join(line[1:] for line in changes.splitlines() if line[:1] in ("", *marks))


def follow(folder, *recipes):
    """Gives the environment in which the changed copy runs."""
    for name in ("sims", "analysis", "reports", "banquete", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "releases"))
    for language, file, code in (block for recipe in recipes for block in blocks_of(recipe)):
        path = folder / file
        text = path.read_text(encoding="utf-8") if path.exists() else ""
        if language == "diff":
            assert text.count(side_of(code, " -")) == 1, (file, code)
            text = text.replace(side_of(code, " -"), side_of(code, " +"))
        else:
            text = f"{text}\n{code}"
        path.write_text(text, encoding="utf-8")
    return os.environ | {"PYTHONPATH": str(folder)}


def run_uncompiled(folder, environment, *arguments):
    environment |= {"NUMBA_DISABLE_JIT": "1", "BANQUETE_CACHE": str(folder / "cache")}
    result = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


@pytest.mark.parametrize(("recipe", "most"), [("check", 2), ("rule", 3), ("effect", 4)])
def test_a_recipe_touches_few_files_of_source(recipe, most):
    assert 0 < len({file for _, file, _ in blocks_of(recipe) if file.endswith(".py")}) <= most


@pytest.mark.slow
def test_a_new_check_experiment_and_chapter_reach_the_report(tmp_path):
    environment = follow(tmp_path, "check", "experiment", "chapter")
    line = "study --games 750 --seats 2 --players balanced --reference champion --jobs 1 --tolerance ties=0 --out out"
    result = command(*line.split(), cwd=tmp_path, env=environment)
    assert result.returncode == 0, result.stderr
    found = {each["id"]: each for each in json.loads((tmp_path / "out/findings.json").read_bytes())["findings"]}
    assert found["level_on_points/2p"]["verdict"] == "problem" and found["tempo_rounds/2p/3"]["high"] < 0
    first, *others = pages(tmp_path / "out/report.pdf")
    assert "Too many games are tied" in first and "3 actions a turn change the length by −" in " ".join(others)


@pytest.mark.slow
def test_a_new_rule_is_played_and_told(tmp_path):
    environment = follow(tmp_path, "rule")
    program = PLAY_TO_ROUND_FOUR.format(settings={"rules.raise_every": 2}, verbs=("draw", "end"))
    program += """
from reports.box.rulebook import rulebook
from reports.wording import Words
rules = game.view().rules
print([seat.income - rules.rules.starting_income for seat in game.view().seats])
print(rulebook(rules, [2], Words("en", rules)))
"""
    raises, rulebook = run_uncompiled(tmp_path, environment, "-c", program).splitlines()
    assert raises == "[2, 1]"  # the second seat has not yet begun its fourth turn
    assert "Every 2 rounds, your income rises by 1." in rulebook
    run_uncompiled(tmp_path, environment, "-m", "pytest", "tests/test_contracts.py", "-k", "raise_every")


@pytest.mark.slow
def test_a_new_effect_is_played_and_valued(tmp_path):
    environment = follow(tmp_path, "effect")
    passed = run_uncompiled(tmp_path, environment, "-m", "pytest", "tests/test_contracts.py", "-k", "rivals_pay")
    assert "3 passed" in passed
