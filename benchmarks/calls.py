"""Everything that a user calls, with a small and a large input. `waits.py` times these in a folder of inputs."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import banquete as bq

CHAPTERS = (
    "seats", "objectives", "majorities", "endings", "strategies", "metagame", "board", "tension", "luck", "levers",
    "changes", "trust", "guide",
)  # fmt: skip
_VARIANT = "rules.hand_limit=6"
_PLAYER = """
import banquete as bq

@bq.vectorised
def mine(moves, love=1.0):
    facts = moves.points + moves.price + moves.objective_steps - moves.cards_short + moves.round
    return moves.scores("balanced") + moves.scores("expert") + 0.01 * love * facts
"""


class Command(NamedTuple):
    """A command and its function. `size` is the argument that has a small and a large value."""

    name: str
    size: str
    values: tuple[Any, Any]
    arguments: dict[str, Any]

    def keywords(self, is_large: bool, out: Path) -> dict[str, Any]:
        given = {self.size: self.values[is_large]} if self.size else {}
        for key, value in self.arguments.items():
            given[key] = value.format(out=out) if isinstance(value, str) else value
        return given


_OUT = {"out": "{out}"}
COMMANDS = {
    "`simulate`": Command("simulate", "games", (100, 30_000), _OUT),
    "`simulate`, `search`": Command("simulate", "games", (1, 8), {"players": "search,expert"} | _OUT),
    "`simulate`, vectorised": Command("simulate", "games", (10, 2000), {"players": "mine.py:mine,balanced"} | _OUT),
    "`report`": Command("report", "run", ("small", "large"), {}),
    "`export`": Command("export", "folder", ("small", "large"), _OUT),
    "`study`": Command("study", "games", (300, 3000), {"seats": 3} | _OUT),
    "`compare`": Command("compare", "games", (200, 3000), {"set": _VARIANT, "reference": "expert", "seats": 3} | _OUT),
    "`sweep`": Command("sweep", "games", (200, 5000), {"keys": "rules.hand_limit=6..8", "seats": 3} | _OUT),
    "`price`": Command("price", "games", (300, 3000), {"seats": 3} | _OUT),
    "`balance`": Command("balance", "games", (300, 1500), {"seats": 3} | _OUT),
    "`tournament`": Command("tournament", "games", (300, 20_000), _OUT),
    "`tune`": Command("tune", "games", (2000, 20_000), {"out": "{out}.toml"}),
    "`train`": Command("train", "games", (300, 1500), {"seats": 2, "out": "{out}.npz"}),
    "`playtests`": Command("playtests", "source", ("few.csv", "many.csv"), _OUT),
    "`replay`": Command("replay", "source", ("small", "large"), {"game": 99, "html": "{out}.html"}),
    "`advise`": Command("advise", "rollouts", (100, 5000), {"record": "game.json"}),
    "`rules`": Command("rules", "", (None, None), {}),
    "`players`": Command("players", "", (None, None), {}),
}


def _play_games(count: int) -> None:
    for seed in range(1, count + 1):
        game = bq.Game(players=3, seed=seed)
        while not game.over:
            scores = game.view().scores("balanced")
            game.step(max(scores, key=scores.get))


def _judge_position(count: int) -> None:
    game = bq.Game.from_position(bq.load("small").game(0, 100).position)
    for _ in range(count):
        game.chances()
        game.view().scores("expert")


def _run(is_large: bool) -> Any:
    return bq.load("large" if is_large else "small")


FUNCTIONS: dict[str, Callable[[bool], object]] = {
    "`Game`: 1 and 20 games, by `view.scores`": lambda is_large: _play_games(20 if is_large else 1),
    "`Game.chances`: 1 and 200 times": lambda is_large: _judge_position(200 if is_large else 1),
    "`load`, and its `seats`": lambda is_large: _run(is_large).seats,
    "`run.hands`": lambda is_large: _run(is_large).hands,
    "`run.decisions`": lambda is_large: _run(is_large).decisions(),
}


def write_inputs() -> None:
    """Writes what the calls read into the current folder."""
    Path("mine.py").write_text(_PLAYER)
    run = bq.simulate("gourmet,builder,rusher", 300, seed=7, out="small")
    bq.simulate("gourmet,builder,rusher", 30_000, seed=7, out="large")
    Path("game.json").write_text(json.dumps(run.game(0, 100).record))
    chance = random.Random(1)
    for name, games in (("few.csv", 5), ("many.csv", 2000)):
        rows = [f"{game},{seat},{chance.randrange(50, 110)}" for game in range(1, games + 1) for seat in (1, 2, 3)]
        Path(name).write_text("\n".join(["game,seat,total", *rows]))
