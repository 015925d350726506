"""Golden games: a digest of every table of a few games of each shipped player, under every switch and intervention.

After raising the behaviour version, `python -m tests.sims.golden` records its digests. It never replaces any.
"""

import hashlib
import json
import tempfile
from pathlib import Path

import banquete as bq
from banquete._players import load_players
from sims.behaviour import BEHAVIOUR
from sims.players.style import NINE_STYLES
from sims.runs.layout import TABLES
from sims.runs.plan import SOURCES, Intervention, Plan, derived_seed
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

DIGESTS = Path(__file__).parents[1] / "fixtures" / "golden_games.json"
OTHER_SWITCHES = {
    "rules.mirror_shapes": True,
    "rules.market_refresh": 2,
    "rules.end_rows": 1,
    "rules.actions_per_turn": 3,
    "rules.max_rounds": 11,
    "players.3.bonus_points": [0, 2, 4],
    "players.3.bonus_cards": [0, 1, 2],
    "players.3.bonus_income": [0, 0, 1],
}
TWISTS = [
    {"objective": "every_row"},
    {"pigeon": "crowd"},
    {"majority_card": "bands_money"},
    {"reshuffled": SOURCES},
    *({"banned": each} for each in ("restaurant/grill", "pigeon/draw_two", "objectives", "building_for_others")),
]


def tables_of(name, rules="banquete", intervention=None):
    lineups = [load_players([name] * count) for count in (2, 3, 4)]
    return Plan.of_lineups(bq.rules(rules), lineups, 5, Intervention(**intervention or {})), 3 if name in (
        "search",
        "master",
    ) else 90


def mixed(seed=5, **settings):
    return Plan.of_pool(bq.rules(set=settings), load_players([*NINE_STYLES, "champion"]), [2, 3, 4], seed), 600


CASES = {
    **{f"{name}, {rules}": (tables_of, name, rules) for name in bq.players() for rules in ("banquete", "published")},
    **{f"twist {list(each.items())}": (tables_of, "champion", "banquete", each) for each in TWISTS},
    "mixed, on a derived seed": (mixed, derived_seed(5, 1)),
    "other switches": (lambda: mixed(**OTHER_SWITCHES),),
    "a full board": (lambda: mixed(**{f"players.{count}.end_restaurants": 40 for count in (2, 3, 4)}),),
}


def digest_of(case):
    make, *arguments = CASES[case]
    digest = hashlib.sha256()
    with tempfile.TemporaryDirectory() as folder:
        (run,) = play_runs([RunSpec(*make(*arguments), Path(folder))], Workers(1))
        for name in TABLES:
            for _, column in run.frame(name, None).items():
                values = [each.tolist() for each in column] if column.name == "moves" else column.tolist()
                digest.update(json.dumps(values).encode())
    return digest.hexdigest()[:16]


def recorded():
    return json.loads(DIGESTS.read_text())


if __name__ == "__main__":
    versions = recorded()
    known = versions.setdefault(str(BEHAVIOUR), {})
    known |= {case: digest_of(case) for case in CASES if case not in known}
    DIGESTS.write_text(json.dumps(versions, indent=1) + "\n")
