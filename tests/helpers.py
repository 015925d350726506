import gzip
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pypdf

import banquete as bq
from sims.engine.moves import DRAW_DECK
from sims.engine.notation import parts
from sims.engine.position import Position, Setup
from sims.records.reading import Reader
from sims.records.record import DECKS, load_record
from sims.rules.loading import load_ruleset
from sims.runs.deals import deal_for
from sims.runs.layout import TABLES
from sims.runs.plan import Intervention

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
STREET_LIFE = ROOT / "examples" / "street_life.toml"
CONFORMANCE = [
    json.loads(line) for line in gzip.decompress((FIXTURES / "conformance.jsonl.gz").read_bytes()).splitlines()
]
HOSTILE_NAMES = ['#panic("x") $a_b$ <b>&"', "Ñandú"]
BANQUETE = [sys.executable, "-m", "banquete"]
# A short game for two with few cards, for studies that have to be quick or small.
FEW_CARDS = {
    "objectives": ("lamps", "north", "every_row", "shape_flag"),
    "restaurants": ("friterie", "creperie", "grill"),
    "majority_cards": ("bands_money",),
}
SMALL = {
    f"{deck}.{name}": False
    for deck, names in FEW_CARDS.items()
    for name in getattr(bq.rules(), deck)
    if name not in names
}
SMALL |= {"players.3": False, "players.4": False, "players.2.end_restaurants": 4}
SMALL |= {f"pigeons.{name}": 0 for name in ("free_terrace", "draw_two", "ingredient", "objective")}


def command(*arguments, **options):
    return subprocess.run([*BANQUETE, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def dealt(rules="banquete", players=4, deal=0, intervention=None, **settings):
    setup = Setup.of(load_ruleset(rules, settings), players)
    return Position.dealt(setup, deal_for(1, intervention or Intervention(), setup, deal))


def assert_same_frames(one, other):
    if not one.equals(other):  # pandas' own assertion says where they differ, but is slow on categories
        pd.testing.assert_frame_equal(one, other, check_exact=True)


def assert_same_tables(one, other):
    for table in TABLES:
        assert_same_frames(pd.read_parquet(Path(one) / table), pd.read_parquet(Path(other) / table))


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(pdf).pages]


def seen_by(record, seat, moves):
    """The first moves of a record, as one player would type them: "?" for each card that it has not seen."""
    record = record | {"moves": record["moves"][:moves]}
    reader, draws = Reader(load_record(record)), {key: list(record[key]) for key in DECKS}
    for turn in reader.turns():
        game = turn.position.game
        if game.seat != seat and parts(turn.move)[0] == DRAW_DECK:
            draws["resource_draws"][game.resources.taken] = "?"
    game, switches = reader.position.game, reader.record.ruleset.rules
    for index in range(record["players"] * switches.starting_hand):
        if index // switches.starting_hand != seat:
            draws["resource_draws"][switches.market_size + index] = "?"
    secret = {
        name
        for card, name in enumerate(reader.setup.names.objectives)
        if any(game.seats[rival].personal >> card & 1 for rival in range(record["players"]) if rival != seat)
    }
    draws["objective_draws"] = ["?" if name in secret else name for name in draws["objective_draws"]]
    holders, mover = [], 0
    for turn in reader.turns():
        now = turn.position.game
        for holder in dict.fromkeys([mover, now.turn_of, *range(record["players"])]):
            holders += [holder] * (now.seats[holder].pigeons_drawn - holders.count(holder))
        mover = now.seat
    for index, holder in enumerate(holders):
        if holder != seat and reader.record.ruleset.pigeon_cards[draws["pigeon_draws"][index]].when == "kept":
            draws["pigeon_draws"][index] = "?"
    taken = (game.resources.taken, game.objectives.taken, game.pigeons.taken)
    moves = ["keep ?" if move.removeprefix("keep ") in secret else move for move in record["moves"]]
    return record | {key: draws[key][:count] for key, count in zip(DECKS, taken)} | {"moves": moves}
