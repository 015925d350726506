"""Prints each dependency, pinned to the oldest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for dependency in project["dependencies"]:
    name, bounds = dependency.split(">=")
    print(f"{name}=={bounds.split(',')[0]}")
