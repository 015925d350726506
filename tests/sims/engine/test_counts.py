"""Each count, against plain Python on what a player can see, and in its three uses."""

from collections import Counter

import pytest

import banquete as bq
from sims.rules.vocabulary import COUNTS
from tests.sims.engine.staging import Stage

JAR = {"pigeons.jar": {"copies": 8, "when": "kept", "effects": {"money": 3}}, "pigeons.crowd": 20}


def largest_group(tiles):
    groups = []
    for x, y in tiles:
        near = [group for group in groups if group & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}]
        groups = [group for group in groups if group not in near] + [{(x, y)}.union(*near)]
    return max(map(len, groups), default=0)


def side(cells):
    (x, y), edges = cells[0], (1, 18)  # of the ring at three players
    return f"y{y}" if y in edges else f"x{x}"


def longest_line(tiles):
    def run(x, y, dx, dy):
        return 1 + run(x + dx, y + dy, dx, dy) if (x, y) in tiles else 0

    return max((run(x, y, *step) for x, y in tiles for step in ((1, 0), (0, 1))), default=0)


def are_near(cells, others, diagonally=True):
    gaps = [(abs(x - a), abs(y - b)) for x, y in cells for a, b in others]
    return any(max(gap) == 1 if diagonally else sum(gap) == 1 for gap in gaps)


DECOR = [
    [(9, 4), (10, 4), (11, 4)],
    [(4, 5), (5, 5)],
    [(15, 7)],
    [(x, y) for x in range(8, 12) for y in range(8, 12) if x in (9, 10) or y in (9, 10)],
    [(4, 12)],
    [(14, 14), (15, 14)],
    [(8, 15), (9, 15), (10, 15)],
]


def counted(view):
    tiles, kinds = set(view.me.tiles), view.rules.restaurants
    own = [each for each in view.restaurants if each.owner == view.seat]
    in_hand = view.hand.count("coin") + 2 * view.pigeons.count("coins") + 3 * view.pigeons.count("jar")
    return {
        "tiles": len(tiles),
        "north": sum(y < 10 for _, y in tiles),
        "lamp": sum(max(abs(x - a), abs(y - b)) == 1 for x, y in tiles for a, b in ((15, 7), (4, 12))),
        "tiles:medium": sum(
            len(tiles & set(each.terraces)) for each in view.restaurants if kinds[each.kind].row == "medium"
        ),
        "largest_group": largest_group(tiles),
        "restaurants": len(own),
        "restaurants:small": sum(each.kind == "friterie" for each in own),
        "restaurants_on_one_side": max(Counter(side(each.cells) for each in own).values(), default=0),
        "restaurant_kinds": len({each.kind for each in own}),
        "restaurants_served": sum(bool(tiles & set(each.terraces)) for each in view.restaurants),
        "income": view.me.income,
        "money": view.me.income + in_hand,
        "pigeons": view.me.pigeons_drawn,
        "objectives_claimed": len(view.me.claimed),
        "neighbours": sum(
            any(are_near(one.cells, mine.cells, False) for mine in own if mine != one) for one in view.restaurants
        ),
        "rivals_near": sum(are_near(tiles, seat.tiles) for seat in view.seats if seat != view.me),
        "longest_line": longest_line(tiles),
        "its_terraces": sum(len(each.terraces) for each in own),
        "its_terraces:south": sum(y >= 10 for each in own for _, y in each.terraces),
        "its_terraces:fountain": sum(are_near([cell], DECOR[3]) for each in own for cell in each.terraces),
        "own_neighbours": sum(
            any(are_near(one.cells, mine.cells, False) for mine in own if mine != one) for one in own
        ),
        "corners": sum(are_near(each.cells, [(1, 1), (1, 18), (18, 1), (18, 18)], False) for each in own),
        "cards": len(view.hand),
        "sides": len({side(each.cells) for each in own}),
        "centre": sum(7 <= x <= 12 and 7 <= y <= 12 for x, y in tiles),
        "decor_touched": sum(are_near(tiles, cells) for cells in DECOR),
        "restaurants_met": sum(
            are_near(tiles, set(each.terraces) - tiles) for each in view.restaurants if each not in own
        ),
    }


def test_every_count_agrees_with_the_board():
    names = list(counted(bq.Game(3).view()))
    assert set(COUNTS) - {"round"} <= set(names)
    cards = {f"card_{first}": names[first : first + 5] for first in range(0, len(names), 5)}
    run = bq.simulate(
        "blocker,squatter,pigeons", 36, rules=bq.rules(set=JAR).as_data() | {"majority_cards": cards}, jobs=1
    )
    assert set(run.majorities.majority) == set(names) and run.seats.covered.sum() > 20
    for (number, seat), rows in run.majorities.groupby(["game", "seat"]):
        if seat == number % 3:
            expected = counted(bq.Game.from_record(bq.replay(run, number).record).view(seat))
            assert dict(zip(rows.majority, rows["count"])) == {name: expected[name] for name in rows.majority}


def test_all_of_an_objectives_needs_must_hold():
    needs = [{"count": "restaurants_on_one_side", "at_least": 2}, {"count": "tiles", "half": "north", "at_least": 1}]
    stage = Stage({"objectives.new": {"points": 4, "kind": "counts", "needs": needs}, "rules.actions_per_turn": 6})
    stage.me.personal, stage.game.common = 0, 1 << stage.names.objectives.index("new")
    stage.hold(*["potato"] * 6).play("open friterie 2,0", "open friterie 0,5", "build", "terrace 0 2,1", "done")
    assert "claim new" not in stage.legal
    assert stage.play("open friterie 9,0", "claim new").scores[0]["objectives"] == 4


@pytest.mark.parametrize(("per", "points"), [("restaurant_kinds", 12), ("restaurants", 18), ("restaurants:medium", 6)])
def test_each_copy_of_a_restaurant_pays_its_bonus(per, points):
    stage = Stage({"restaurants.friterie.bonus": {"points": 3, "per": {"count": per}}, "rules.actions_per_turn": 3})
    stage.hold(*["potato"] * 4, "flour", "flour", "cheese")
    stage.play("open friterie 2,0", "open friterie 5,0", "open creperie 0,5")
    assert [seat["bonus"] for seat in stage.scores] == [points, 0]
