"""Records what a release stores, one of each format, with the figures that it found there.

At each release, run `python -m tests.promises.recording COMMIT` and commit the new folder. Never record one again.
"""

import contextlib
import io
import json
import sys
import tarfile
import tempfile
from pathlib import Path

import banquete as bq
from tests.banquete.table.serving import Guest, table_in
from tests.helpers import SMALL

RELEASES = Path(__file__).parents[1] / "fixtures" / "releases"
TABLES = ("games", "seats", "objectives", "majorities", "restaurants", "rounds", "pigeons", "terraces", "moves")
FIGURES = ("estimate", "low", "high", "games", "verdict", "more_games", "basis", "tolerance")
SHARED = {"set": SMALL, "jobs": 1}
LAX = {"seat": 0.3, "ending": 0}
SCORES = "Seat 1,Seat 2\n" + "21,14\n18,25\n30,12\n" * 3

# Each leaves its folders in the current one. `{id}` pins the digest after which a command names its folder.
COMMANDS = {
    "run": lambda games=9: bq.simulate("champion,random,pigeons", games, out="run", jobs=1),
    "searched": lambda: bq.simulate("search,rusher", 2, rules="published", out="search-{id}", jobs=1),
    "study": lambda: bq.study(
        depth="full", games=66, players="balanced,champion", reference="champion", playtests="scores.csv",
        out="study", **SHARED,
    ),
    "comparison": lambda games=64: bq.compare(players="balanced,gourmet", games=games, out="comparison", **SHARED),
    "sweep": lambda games=10: bq.sweep(
        "rules.hand_limit=6..7", players="balanced,rusher", games=games, out="sweep", **SHARED
    ),
    "balance": lambda: bq.balance(
        set=SMALL | {"restaurants.grill.points": 60}, targets=LAX, players="balanced,gourmet", games=160,
        reference="champion", out="balance", jobs=1,
    ),
    "prices": lambda: bq.price(
        set=SMALL | {"restaurants.grill.points": 60}, deck="restaurants", games=400, reference="champion",
        out="prices", jobs=1,
    ),
    "tournament": lambda: bq.tournament("balanced,rusher,gourmet", 200, out="tournament", **SHARED),
    # One generation: later ones depend on the machine's linear algebra.
    "tuning": lambda: bq.tune("gourmet", out="tuned.toml", against="balanced", games=1300, **SHARED),
    "training": lambda: bq.train("balanced", out="trained.npz", games=8, **SHARED),
}  # fmt: skip


def write_single_files():
    bq.rules(set=SMALL, new="ruleset.toml")
    bq.rules(set=SMALL, new="workbook.xlsx")
    bq.replay("run", 0, record="record.json")
    Path("position.json").write_text(json.dumps(bq.load("run").game(0, moves=60).position))
    guest = Guest(table_in(Path("games")))
    for _ in range(20):
        guest.go_on()


def figures_of(result):
    """The findings of a report or a chapter, and the ids that its answers rest on; or the columns of a run."""
    if not hasattr(result, "findings"):
        return {"tables": {name: list(result.table(name)) for name in TABLES}}
    chapters = result.chapters.values() if hasattr(result, "chapters") else [result]
    return {
        "findings": {each.id: [getattr(each, key) for key in FIGURES] for each in result.findings},
        "highlights": sorted({each.id for chapter in chapters for each in chapter.highlights}),
    }


def record(release):
    (folder := RELEASES / release).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("scores.csv").write_text(SCORES)
        results = json.dumps({name: figures_of(command()) for name, command in COMMANDS.items()}).encode()
        write_single_files()
        with tarfile.open(folder / "stored.tar.xz", "w:xz", preset=9) as archive:
            entry = tarfile.TarInfo("results.json")
            entry.size = len(results)
            archive.addfile(entry, io.BytesIO(results))
            # Like files side by side compress best. The tests make the PDFs anew.
            for path in sorted(Path().rglob("*"), key=lambda path: (path.name, path.parent.name, path)):
                if path.is_file() and path.name not in (".lock", "report.pdf"):
                    archive.add(path)


if __name__ == "__main__":
    record(sys.argv[1])
