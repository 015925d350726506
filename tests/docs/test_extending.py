"""Follows the how-tos, in a copy of the project."""

import json
import os
import re
import shutil

import pytest

from tests.helpers import ROOT, command, pages


@pytest.mark.slow
def test_a_new_check_experiment_and_chapter_reach_the_report(tmp_path):
    for name in ("sims", "analysis", "reports", "banquete"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    page = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    for file, inside, code in re.findall(r"```\w+\n# ([\w/.]+)(, in the class)?.*\n([^`]*)```", page):
        path = tmp_path / file
        text = path.read_text(encoding="utf-8") if path.exists() else ""
        path.write_text(
            text.replace("    locked:", f"    {code}    locked:") if inside else f"{text}\n{code}", encoding="utf-8"
        )

    line = "study --games 1500 --seats 2 --players balanced --reference champion --jobs 1 --tolerance ties=0 --out out"
    result = command(*line.split(), cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert result.returncode == 0, result.stderr
    found = {each["id"]: each for each in json.loads((tmp_path / "out/findings.json").read_bytes())["findings"]}
    assert found["strong_level_on_points/2p"]["verdict"] == "problem" and found["tempo_rounds/2p/3"]["high"] < 0
    first, *others = pages(tmp_path / "out/report.pdf")
    assert "Too many games are tied" in first and "3 actions a turn change the length by −" in " ".join(others)
