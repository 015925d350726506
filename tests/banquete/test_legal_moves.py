"""The columns that a vectorised player reads."""

import numpy as np
import pytest

import banquete as bq
from analysis.advice.progress import cards_lacking, on_offer, progress
from banquete._game.legal_moves import COLUMNS, LegalMoves
from sims.engine.scene import moves_of
from sims.native.bitboard import cells_of
from sims.players.move_table import MoveTable
from sims.players.player import Decision
from sims.players.waiting import Waiting
from tests.helpers import ROOT, assert_same_frames
from tests.sims.engine.staging import Stage

QUICK = {"rules.starting_income": 4, "rules.starting_hand": 6, "rules.max_rounds": 9}
# A peek at any deck or hand would change the points, the income or the progress of some move.
TELLING = QUICK | {
    "pigeons.prize": {"copies": 12, "when": "drawn", "effects": {"points": 3, "income": 1}},
    "objectives.miser": {"points": 5, "kind": "counts", "needs": [{"count": "money", "at_least": 12}]},
    "majority_cards.purse": ["money", "pigeons", "north"],
    **{f"majority_cards.{name}": False for name in bq.rules().majority_cards},
}


def moves_in(*positions):
    """As in a run, the games keep their true hidden cards."""
    decisions = [Decision(number, position, tuple) for number, position in enumerate(positions)]
    return LegalMoves(MoveTable(Waiting.of(decisions)))


def games_along(game, every):
    """Yields a copy of the game at every so many decisions, as `pigeons` plays it."""
    decisions = 0
    while not game.over:
        decisions += len(game.legal()) > 1
        if len(game.legal()) > 1 and decisions % every == 0:
            yield game.copy()
        game.step(max(game.legal(), key=game.view().scores("pigeons").get))


def rows_at(stage):
    return moves_in(stage.position).to_frame().set_index("move")


def test_no_column_depends_on_a_hidden_card():
    positions = [game._position for game in games_along(bq.Game(3, set=TELLING), 1)]
    real = moves_in(*positions)
    frame = real.to_frame()
    assert frame.pigeons.any() and frame.majority_points.any() and {"claim", "keep", "open"} <= set(frame.verb)
    for stream in (1, 2):
        redealt = [position.redealt(stream) for position in positions]
        assert sum(one.result() != other.result() for one, other in zip(positions, redealt)) > 20
        guessed = moves_in(*redealt)
        assert_same_frames(frame, guessed.to_frame())
        assert np.array_equal(real.scores("champion"), guessed.scores("champion"))
        assert np.array_equal(real.short_of("grill"), guessed.short_of("grill"))


def test_the_columns_of_a_turn_that_is_worked_out_by_hand():
    stage = Stage()
    rows = rows_at(stage)
    opening = rows.loc["open friterie 2,0"]
    assert (opening.verb, opening.card, opening.row, opening.x, opening.y) == ("open", "friterie", "small", 2, 0)
    assert (opening.points, opening.card_points, opening.income, opening.cards, opening.room) == (2, 2, 0, -2, 2)
    assert (opening.cards_short, rows.cards_short["draw deck"], rows.cards["draw deck"]) == (2, 0, 1)
    assert (opening.my_income, opening.my_cards, opening.openings_left, opening.can_build) == (3, 2, 11, False)

    stage.play("open friterie 2,0")
    assert rows_at(stage).can_build.all()
    stage.play("build", "terrace 0 3,1", "terrace 0 3,2")
    rows = rows_at(stage)
    tile = rows.loc["terrace 0 3,3"]
    assert (tile.price, tile.budget, tile.points, tile.income, tile.pigeons, tile.restaurant) == (1, 1, 1, 0, 1, 0)
    assert (tile.my_points, tile.rival_points, tile.my_terraces, tile.my_restaurants, tile.room) == (4, 0, 2, 1, 7)
    assert rows.pigeons.sum() == 1 and not rows.for_rival.any() and rows.x["done"] == -1


def test_a_terrace_blocks_the_cell_beside_it_in_front_of_a_rival():
    stage = Stage().play("open friterie 2,0").skip_to(1).hold("potato", "potato", seat=1)
    rows = rows_at(stage.play("open friterie 4,0", "build"))
    assert rows.blocks[["terrace 1 4,1", "terrace 1 5,1", "done"]].tolist() == [1, 0, 0]


def test_an_objective_that_counts_something_other_than_tiles_has_steps_too():
    needs = [{"count": "restaurants", "at_least": 1}, {"count": "income", "at_least": 4}]
    stage = Stage({"objectives.host": {"points": 7, "kind": "counts", "needs": needs}})
    stage.me.personal = 1 << stage.names.objectives.index("host")
    stage.game.common = 0
    moves = moves_in(stage.hold("potato", "potato", "flour", "flour", "cheese").position)
    rows = moves.to_frame().assign(for_grill=moves.short_of("grill")).set_index("move")
    columns = ["objective_steps", "points_to_claim", "for_grill"]
    assert rows.loc["open friterie 2,0", columns].tolist() == [1, 0, 3]
    assert rows.loc["open creperie 2,0", columns].tolist() == [2, 7, 3]
    assert rows.loc["draw deck", columns].tolist() == [0, 0, 2]


def test_only_the_opening_that_ends_the_game_says_so():
    rows = rows_at(Stage({"players.2.end_restaurants": 1}))
    assert rows.ends_game.equals(rows.verb == "open") and rows.ends_game.any()
    assert not rows_at(Stage({"players.2.end_restaurants": 2})).ends_game.any()


def steps_left(position, seat, name):
    goal = position.setup.rules.objectives[position.setup.names.objectives.index(name)]
    if position.setup.ruleset.objectives[name].kind != "shape":
        done, needed = progress(position, seat, name)
        return needed - done
    tiles = set(cells_of(position.game.seats[seat].tiles))
    usable = tiles | set(cells_of(position.game.free))
    fewest = goal.count
    for pattern in list(goal.patterns)[: goal.orientations]:
        shape = list(zip(pattern.columns, pattern.lines))[: goal.count]
        for left, top in {(x - column, y - line) for x, y in tiles for column, line in shape}:
            cells = {(left + column, top + line) for column, line in shape}
            if cells <= usable:
                fewest = min(fewest, len(cells - tiles))
    return fewest


def majority_points(position, seat):
    """Gives what each seat would be paid, as this one can count."""
    prizes = position.setup.ruleset.players[str(position.setup.players)].majority_points
    paid = np.zeros(position.setup.players, int)
    for counts in position.majority_counts(seat):
        paid += [prizes[sum(other > count for other in counts)] if count else 0 for count in counts]
    return paid


def expected_row(game, move):
    """Plays the move in a copy of the game, and compares two views."""
    seat = game.seat
    later = game.copy()
    later.step(move)
    old = game.view(seat)
    new = later.view(seat)
    before = game._position
    after = later._position
    rivals = [other for number, other in enumerate(old.seats) if number != seat]
    totals = majority_points(before, seat) + [other.points for other in old.seats]
    paid = majority_points(after, seat) - majority_points(before, seat)
    lacking = {name: steps_left(after, seat, name) for name in old.objectives + old.common_objectives}
    gained = {name: steps_left(before, seat, name) - steps for name, steps in lacking.items()}
    is_terrace = move.verb == "terrace"
    return {
        "verb": move.verb,
        "phase": old.phase,
        "round": old.round,
        "held": old.hand.count(move.card),
        "for_rival": is_terrace and old.restaurants[move.restaurant].owner != seat,
        "covers": any(move.cell in other.tiles for other in rivals),
        "price": old.budget - new.budget if is_terrace and not later.over else 0,
        "points": new.me.points - old.me.points,
        "income": new.me.income - old.me.income,
        "pigeons": new.me.pigeons_drawn - old.me.pigeons_drawn,
        "cards": len(new.hand) - len(old.hand),
        "cards_short": min(cards_lacking(after, seat, name) for name in on_offer(after)),
        "objective_steps": sum(gained[name] for name in old.objectives),
        "common_steps": sum(gained[name] for name in old.common_objectives),
        "points_to_claim": sum(
            old.rules.objectives[name].points for name in gained if gained[name] > 0 == lacking[name]
        ),
        "steps_left": steps_left(before, seat, move.card) if move.verb in ("keep", "share") else 0,
        "majority_steps": np.subtract(after.majority_counts(seat), before.majority_counts(seat))[:, seat].sum(),
        "majority_points": paid[seat],
        "rival_majority_points": paid.sum() - paid[seat],
        "lead": totals[seat] - np.delete(totals, seat).max(),
        "my_coins": old.hand.count("coin"),
        "my_pigeons": old.me.pigeons_drawn,
        "rival_points": max(other.points for other in rivals),
        "rival_income": max(other.income for other in rivals),
        "rival_cards": max(other.cards_in_hand for other in rivals),
        "rival_pigeons": max(other.pigeons_drawn for other in rivals),
        "rival_terraces": max(len(other.tiles) for other in rivals),
    }


def test_the_columns_say_what_playing_the_move_shows():
    chance = np.random.default_rng(1)
    seen = set()
    for game in games_along(bq.Game(3, set=QUICK), 3):
        frame = game.view().moves.to_frame()
        assert frame.move.tolist() == game.legal()
        sure = frame[frame.move != "draw deck"]
        telling = sure.sort_values(["covers", "points_to_claim", "majority_points"]).index[-1]
        for index in {telling, chance.choice(sure.index)}:
            expected = expected_row(game, game.legal()[index])
            assert frame.loc[index, list(expected)].to_dict() == expected, frame.move[index]
            seen |= {name for name, value in expected.items() if value}
    assert seen == set(expected)


@pytest.mark.parametrize("style", ["balanced", "champion(pigeon=4)", "random", "gourmet(without=friterie)", "expert"])
def test_the_scores_are_those_of_the_view(style):
    games = list(games_along(bq.Game(3, set=QUICK | {"rules.max_rounds": 5}), 2))
    expected = [score for game in games for score in game.view().scores(style).values()]
    assert moves_in(*(game._position for game in games)).scores(style).tolist() == expected


def test_words_compare_and_a_typo_is_refused():
    stage = Stage({"restaurants.grill": False})
    moves = moves_in(stage.position)
    cards = [move.card for move in moves_of(stage.position)]
    assert list(moves.card) == cards and moves.card[0] is None
    assert (moves.card != "friterie").tolist() == [card != "friterie" for card in cards]
    assert moves.card.isin(["friterie", None]).tolist() == np.isin(moves.card, ["friterie", None]).tolist()
    assert moves.card.map({"friterie": 2}, default=-1).tolist() == [2 if card == "friterie" else -1 for card in cards]
    assert not (moves.card == "grill").any()
    with pytest.raises(bq.InputError, match="unknown card 'coins_'; did you mean"):
        moves.card.isin(["coins_"])
    with pytest.raises(AttributeError, match="unknown column 'point'; did you mean 'points'"):
        _ = moves.point


def test_most_keeps_to_each_game_and_a_column_may_be_written_to():
    moves = moves_in(Stage().position, Stage().hold("coin").position)
    assert moves.most(moves.verb == "open").tolist() == (moves.game == 0).tolist()
    points = moves.points
    points += 100
    assert moves.points.max() == 2


def test_the_manual_explains_every_column():
    page = (ROOT / "docs/vectorised.md").read_text(encoding="utf-8")
    assert [name for name in COLUMNS if f"`{name}`" not in page] == []
