"""Records what a release offers and stores, through its public surface alone.

At each release, run `python -m tests.promises.recording COMMIT` and commit the new folder. Never record one again.
"""

import contextlib
import inspect
import io
import json
import sys
import tarfile
import tempfile
from pathlib import Path

import typer

import banquete as bq
from banquete import cli

RELEASES = Path(__file__).parents[1] / "fixtures" / "releases"
TABLES = ("games", "seats", "objectives", "majorities", "restaurants", "rounds", "pigeons", "terraces", "moves")
FIGURES = ("estimate", "low", "high", "games", "verdict", "more_games", "basis", "tolerance")
# A short game with few cards keeps the archive small.
KEPT = {
    "objectives": ("lamps", "north", "every_row", "shape_flag"),
    "restaurants": ("friterie", "creperie", "grill"),
    "majority_cards": ("bands_money",),
}
SMALL = {f"{table}.{name}": False for table in KEPT for name in getattr(bq.rules(), table) if name not in KEPT[table]}
SMALL |= {"players.3": False, "players.4": False, "players.2.end_restaurants": 4}
SMALL |= {f"pigeons.{name}": 0 for name in ("free_terrace", "draw_two", "ingredient", "objective")}
SHARED = {"set": SMALL, "jobs": 1}
LAX = {"seat": 0.3, "player": 0.4, "ending": 0, "trap": 9}

# Each leaves its folders in the current one. `{id}` pins the digest after which a command names its folder.
WORK = {
    "run": lambda games=9: bq.simulate("champion,random,pigeons", games, out="run", jobs=1),
    "searched": lambda: bq.simulate("search,rusher", 2, rules="published", out="search-{id}", jobs=1),
    "study": lambda: bq.study(depth="full", games=66, players="balanced,champion", out="study", **SHARED),
    "comparison": lambda games=64: bq.compare(players="balanced,gourmet", games=games, out="comparison", **SHARED),
    "sweep": lambda games=10: bq.sweep(
        "rules.hand_limit=6..7", players="balanced,rusher", games=games, out="sweep", **SHARED
    ),
    "balance": lambda: bq.balance(
        set=SMALL | {"restaurants.grill.points": 14}, targets=LAX, players="balanced,gourmet", games=80,
        out="balance", jobs=1,
    ),
    "tournament": lambda: bq.tournament("balanced,rusher,gourmet", 200, out="tournament", **SHARED),
    # One generation: later ones depend on the machine's linear algebra.
    "tuning": lambda: bq.tune("gourmet", out="tuned.toml", against="balanced", games=1300, **SHARED),
}  # fmt: skip


def signatures():
    return {
        name: [
            [each.name, each.kind.name, repr(each.default)]
            for each in inspect.signature(getattr(bq, name)).parameters.values()
        ]
        for name in bq.__all__
        if inspect.isfunction(getattr(bq, name))
    }


def flags():
    return {
        name: {flag: repr(each.default) for each in command.params for flag in each.opts}
        for name, command in typer.main.get_command(cli.app).commands.items()
    }


def offered(result):
    """The ids, figures, charts and tables of a report or a chapter; the columns of a run."""
    if not hasattr(result, "findings"):
        return {"tables": {name: list(result.table(name)) for name in TABLES}}
    return {
        "findings": {each.id: [getattr(each, key) for key in FIGURES] for each in result.findings},
        "charts": sorted(result.charts),
        "tables": {name: list(map(str, table)) for name, table in result.tables.items()},
    }


def record(release):
    (folder := RELEASES / release).mkdir(parents=True)
    surface = {"names": bq.__all__, "signatures": signatures(), "flags": flags(), "players": list(bq.players())}
    (folder / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        results = json.dumps({name: offered(work()) for name, work in WORK.items()}).encode()
        with tarfile.open(folder / "stored.tar.xz", "w:xz", preset=9) as archive:
            entry = tarfile.TarInfo("results.json")
            entry.size = len(results)
            archive.addfile(entry, io.BytesIO(results))
            # Like files side by side compress best. Reports are made anew by the tests.
            for path in sorted(Path().rglob("*"), key=lambda path: (path.name, path.parent.name, path)):
                if path.is_file() and path.name not in (".lock", "report.pdf", "findings.json"):
                    archive.add(path)


if __name__ == "__main__":
    record(sys.argv[1])
