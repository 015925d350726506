"""Golden games: a digest of every table of a few games, for each shipped player, switch, intervention and power.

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
from sims.rules.effects import makes_sense
from sims.rules.vocabulary import COUNTS, EFFECTS, WHENS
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
LATER_SWITCHES = [
    {"rules.turn_order": "snake_first_round"},
    {"rules.turn_order": "rotating_start"},
    {"rules.builds_per_turn": 2},
    {"rules.turn_order": "lowest_score_first"},
    {"rules.end_timing": "one_more_round"},
    {"rules.end_round": 7, "rules.objective_penalty": 0.5},
    {"rules.row_reading": "next_unplaced", "rules.terrace_scoring": "row_total"},
    {"rules.starting_income": 2, "rules.starting_hand": 2, "rules.hand_limit": 5, "rules.market_size": 3},
]
INTERVENTIONS = [
    {"objective": "every_row"},
    {"objective": "lamps", "lots": True},
    {"pigeon": "crowd"},
    {"majority_card": "bands_money"},
    {"reshuffled": SOURCES},
    *({"banned": each} for each in ("restaurant/grill", "pigeon/draw_two", "objectives", "building_for_others")),
    {"banned": "row/medium"},
    {"first_restaurant": "friterie"},
    {"first_income": 2},
    {"first_income": 2, "first_until": 6},
    {"sharing_from": 4},
    {"raise_in": 3},
    {"duel": ("grill", "pizzeria")},
]


def cards_with_powers():
    """A restaurant and two pigeons for each effect, a bonus, an objective and a majority for each count, and a
    restaurant for each moment.
    """
    plain = {"copies": 4, "row": "small", "length": 2, "income": 1, "points": 2, "cost": ["bread", "cheese"]}
    for effect in EFFECTS:
        whens = [when for when in ("drawn", "kept") if makes_sense(when, effect)]
        cards = {f"pigeons.new_{when}": {"copies": 6, "when": when, "effects": {effect: 2}} for when in whens}
        if makes_sense("opened", effect):
            cards["restaurants.new"] = plain | {"on_open": {effect: 2}}
        if cards:
            yield f"the effect {effect}", cards
        if makes_sense("always", effect):
            powers = [{"when": "always", "effects": {effect: 1}}]
            yield f"the standing effect {effect}", {"restaurants.new": plain | {"powers": powers}}
    for count in COUNTS:
        cards = {
            "restaurants.new": plain | {"bonus": {"points": 2, "per": {"count": count}}},
            "objectives.new": {"points": 6, "kind": "counts", "needs": [{"count": count, "at_least": 2}]},
            "majority_cards.new": ["north", "lamp"] if count == "round" else [count, "north", "lamp"],
        }
        yield f"the count {count}", cards
    for when in (when for when in WHENS if makes_sense(when, "draw")):
        powers = [{"when": when, "only_if": {"place": "last"}, "effects": {"draw": 1}}]
        yield f"the moment {when}", {"restaurants.new": plain | {"powers": powers}}


def tables_of(name, rules="banquete", intervention=None):
    lineups = [load_players([name] * count) for count in (2, 3, 4)]
    return Plan.of_lineups(bq.rules(rules), lineups, 5, Intervention(**intervention or {})), 3 if name in (
        "search",
        "master",
    ) else 90


def mixed(seed=5, **settings):
    return Plan.of_pool(bq.rules(set=settings), load_players([*NINE_STYLES, "champion"]), [2, 3, 4], seed), 600


def strong_and_mixed(settings):
    players = load_players("champion,expert,balanced,blocker,random")
    return Plan.of_pool(bq.rules(set=settings), players, [2, 3, 4], 5), 90


def with_a_focal_player():
    plan, games = tables_of("champion")
    return plan.with_focal_player(*load_players("rusher")), games


def going_without():
    players = load_players("expert(without=brasserie+crowd),champion(without=medium+draw_two),balanced")
    return Plan.of_lineups(bq.rules(), [players], 5), 90


def five_seats():
    fifth = {"players.5": {"ring": 0, "end_restaurants": 16, "majority_points": [12, 8, 5, 2, 0]}}
    return Plan.of_lineups(bq.rules(set=fifth), [load_players("champion,expert,balanced,blocker,random")], 5), 30


CASES = {
    **{f"{name}, {rules}": (tables_of, name, rules) for name in bq.players() for rules in ("banquete", "published")},
    **{f"twist {list(each.items())}": (tables_of, "champion", "banquete", each) for each in INTERVENTIONS},
    "mixed, on a derived seed": (mixed, derived_seed(5, 1)),
    "other switches": (lambda: mixed(**OTHER_SWITCHES),),
    **{f"switches {list(each.items())}": (strong_and_mixed, each) for each in LATER_SWITCHES},
    **{name: (strong_and_mixed, cards) for name, cards in cards_with_powers()},
    "a focal player": (with_a_focal_player,),
    "players that go without cards": (going_without,),
    "a card beyond a hand": (strong_and_mixed, {"rules.hand_limit": 6}),
    "five seats": (five_seats,),
    "a full board": (lambda: mixed(**{f"players.{count}.end_restaurants": 40 for count in (2, 3, 4)}),),
}


def plan_of(case):
    make, *arguments = CASES[case]
    return make(*arguments)


def digest_of(case):
    digest = hashlib.sha256()
    with tempfile.TemporaryDirectory() as folder:
        (run,) = play_runs([RunSpec(*plan_of(case), Path(folder))], Workers(1))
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
