"""The product's own exam: it plants faults and makes harmless edits, and counts those found, missed and invented.

`python benchmarks/audit.py known`, `generated`, or any cases' names, picks among them. Studies are kept, so it resumes.
"""

import json
import sys
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import banquete as bq

FOLDER = Path("runs/audit")
RULES = bq.rules()
Case = dict[str, Any]


def known() -> dict[str, Case]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def generated() -> dict[str, Case]:
    """Each kind of card at a range of sizes. A `sized` fault may be within tolerance, so to miss it is not wrong."""
    cases: dict[str, Case] = {}

    def sized(name: str, kind: str, subject: str, key: str, values: dict[Any, Any]) -> None:
        cases.update(
            {f"{name}_{size}": {"set": {key: value}, "sized": [kind, subject]} for size, value in values.items()}
        )

    def times(numbers: tuple[Any, ...], factor: float) -> list[Any]:
        return [each if each == "+" else round(each * factor) for each in numbers]

    grill, west, table = RULES.restaurants["grill"], RULES.objectives["west"], RULES.table(4)
    sized(
        "grill_income",
        "restaurant",
        "grill",
        "restaurants.grill.income",
        {f"plus_{n}": grill.income + n for n in (2, 4)},
    )
    sized(
        "grill_points",
        "restaurant",
        "grill",
        "restaurants.grill.points",
        {f"plus_{n}": grill.points + n for n in (15, 30, 60)},
    )
    sized(
        "west_points", "objective", "west", "objectives.west.points", {f"plus_{n}": west.points + n for n in (3, 6, 9)}
    )
    sized(
        "large_row",
        "row",
        "large",
        "rows.large.points",
        {f"times_{n}": times(RULES.rows["large"].points, n) for n in (2, 4)},
    )
    sized(
        "majorities",
        "majority",
        "all",
        "players.4.majority_points",
        {f"times_{n}": times(table.majority_points, n) for n in (2, 4)},
    )
    sized("free_terraces", "pigeon", "free_terrace", "pigeons.free_terrace", {"60": 60})
    cases["no_pigeon_cells"] = {"set": {"board.map": RULES.board.map.replace("p", ".")}, "problem": ["pigeon", "crowd"]}
    cases["twin_north"] = {
        "set": {"objectives.boreal": RULES.as_data()["objectives"]["north"]},
        "innocent": ["objective", "boreal"],
    }
    return cases


def problems(name: str, settings: dict[str, Any]) -> set[tuple[str, str]]:
    report = bq.study(seats=4, games=20_000, set=settings, out=FOLDER / f"{name}-{{id}}")
    listed = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["problems"]
    return {(each["kind"], each["subject"]) for each in listed}


def main(names: list[str]) -> bool:
    groups = {"known": known(), "generated": generated()}
    every = groups["known"] | groups["generated"]
    cases = {case: every[case] for name in names or groups for case in groups.get(name, [name])}
    usual, score = problems("unchanged", {}), Counter[str]()
    print("| case | outcome | other problems that the unchanged rules lack |\n| --- | --- | --- |")
    for name, case in cases.items():
        found = problems(name, case["set"])
        if "innocent" in case:
            # A harmless edit may tip a seat that was on the edge, but it makes no card a problem.
            wrong = tuple(case["innocent"]) in found or any(kind != "seat" for kind, _ in found - usual)
            outcome = "invented" if wrong else "cleared"
        else:
            fault = tuple(case.get("problem") or case["sized"])
            outcome = "found" if fault in found else "missed" if "problem" in case else "not flagged"
            found.discard(fault)
        score[outcome] += 1
        print(f"| {name} | {outcome} | {', '.join(sorted(map(' '.join, found - usual)))} |", flush=True)
    print(", ".join(f"{score[each]} {each}" for each in ("found", "missed", "not flagged", "cleared", "invented")))
    return not (score["missed"] or score["invented"])


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
