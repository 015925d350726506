"""Cards whose fault, or whose innocence, is known."""

import pytest

import banquete as bq
from analysis.cards.forced_objectives import objective_verdicts
from analysis.cards.verdicts import FIRST_LOOKS
from analysis.checks.tolerances import Tolerances
from analysis.evaluation.evaluation import Evaluation
from analysis.experiments.experiment import STRONG_PLAY
from banquete._players import load_player
from reports.chapters.contents import write_chapters
from tests.analysis.helpers import by_id, examined, problems
from tests.helpers import SMALL, pages


@pytest.mark.slow
def test_experiments_on_a_designers_variant_find_a_planted_worth(tmp_path, caplog):
    inner = [f"..{line}.." for line in bq.rules().board.map.split()]
    variant = {
        "extends": "published",
        "name": "sushi",
        "board": {"map": ["." * 24] * 2 + inner + ["." * 24] * 2},
        "resources": {"rice": 5, "rice/seafood": 1},
        "restaurants": {
            "sushi_bar": {
                "copies": 2,
                "row": "large",
                "length": 3,
                "income": 2,
                "points": 6,
                "cost": ["rice", "rice", "seafood"],
            }
        },
        "objectives": {"shape_ell": {"points": 30, "kind": "shape", "shape": ["#.", "##"]}},
    }
    bq.simulate("random,random", 1)
    caplog.clear()
    result = bq.study(rules=variant, games=750, seats=2, players="balanced,gourmet", out=tmp_path, jobs=1)
    assert "Compiling" not in caplog.text
    text = " ".join(pages(result.pdf))
    assert "Sushi bar" in text and "Shape: ell" in text and result.run.restaurants.x.max() == 21

    assert result.findings["objective_edge/2p/shape_ell"].verdict == "problem"
    worth = result.findings["objective_worth/2p/shape_ell"]
    assert worth.estimate > 10 and worth.low > Tolerances().objective


@pytest.mark.slow
def test_a_rich_restaurant_is_too_strong_whatever_points_it_prints(tmp_path):
    rich, focus = {"restaurants.gastronomique.income": 12}, frozenset([("restaurant", "gastronomique")])
    found = by_id(Evaluation(examined(tmp_path, 4, 3000, rich, focus=focus)).verdicts)
    assert found["restaurant_strength/4p/gastronomique"].verdict == "problem"


def test_a_fair_card_with_no_substitute_is_not_blamed_for_being_missed(tmp_path):
    focus = frozenset([("restaurant", "friterie")])
    study = examined(tmp_path, 4, 1000, None, (STRONG_PLAY, *FIRST_LOOKS), "published", focus=focus, first_share=1)
    found = by_id(Evaluation(study).of_cards(["restaurant"]))
    assert found["restaurant_strength/4p/friterie"].low > 0.125  # more than half of an even share
    assert "problem" not in {each.verdict for each in found.values()}


def test_a_run_without_experiments_passes_no_verdict_on_a_card():
    planted = {"objectives.shape_fork.points": 40, "restaurants.grill.points": 60}
    report = bq.report(bq.simulate("balanced,gourmet", 300, set=planted, jobs=1))
    assert not {"restaurant", "objective"} & {each.kind for each in report.findings}
    assert "No verdict was passed on objectives" in str(report)


@pytest.mark.slow
def test_a_card_that_nearly_everyone_needs_is_too_strong(tmp_path):
    """Nobody has a third of a win to lose at a table of four, so `card` alone could never flag it."""
    cheap = {"copies": 4, "row": "small", "length": 2, "income": 0, "points": 30, "cost": ["potato", "potato"]}
    study = examined(tmp_path, 4, 4000, {"restaurants.cheap": cheap}, focus=frozenset([("restaurant", "cheap")]))
    found, opened = by_id(Evaluation(study).verdicts)["restaurant_strength/4p/cheap"], study.reference.run.restaurants
    taken = len(opened.query("restaurant == 'cheap'").groupby(["game", "seat"])) / len(study.reference.run.seats)
    assert found.ceiling == pytest.approx(0.5 * 0.25 / taken)
    assert found.verdict == "problem" and found.estimate < Tolerances().card


def test_every_objective_gets_a_verdict_and_one_out_of_reach_is_a_problem(tmp_path):
    focus = frozenset(("objective", name) for name in ("every_row", "north", "bands", "twenty"))
    out_of_reach = {"objectives.twenty.count": 60}
    study = examined(tmp_path, 3, 400, out_of_reach, (STRONG_PLAY, *FIRST_LOOKS), focus=focus, first_share=1)
    met, edges = (by_id(each.estimates()) for each in objective_verdicts(study))
    assert len(edges) == 4 and "info" not in {each.verdict for each in (*met.values(), *edges.values())}
    assert [each.about for each in met.values() if each.verdict == "problem"] == ["twenty"]


@pytest.mark.slow
def test_a_card_that_decides_games_is_listed_before_the_problems_that_it_causes():
    report = bq.study(games=600, seats=4, set={"restaurants.gastronomique.income": 12}, jobs=1)
    assert problems(report)[0] == ("restaurant", "gastronomique") and ("seat", "0") in problems(report)
    assert "1. The restaurant Gastronomique is too strong" in pages(report.pdf)[0]


ONLY_GRILLS = {f"restaurants.{name}": False for name in bq.rules().restaurants if name != "grill"}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rules.end_round": 1}, "hardly any points are scored"),
        (ONLY_GRILLS | {"restaurants.grill.copies": 12}, "no second row to turn to"),
    ],
)
def test_a_row_that_cannot_be_judged_is_not(tmp_path, settings, cause):
    focus = frozenset(("row", name) for name in bq.rules().rows)
    study = examined(tmp_path, 4, 300, settings, reference=load_player("champion"), focus=focus, first_share=1)
    assert not [verdict for verdict in Evaluation(study).verdicts if verdict.name == "row_reliance"]
    assert cause in " ".join(str(write_chapters(study, "en", ["cards"])["cards"]).split())


def test_a_restaurant_that_draws_an_objective_gets_no_verdict():
    settings = SMALL | {"restaurants.grill.on_open": {"objectives": 1}}
    report = bq.price(set=settings, deck="restaurants", games=300, reference="champion", jobs=1)
    verdicts = report.tables["price_list"].set_index("card").verdict
    assert verdicts.pop("grill") == "untested" and "untested" not in set(verdicts)
    assert "No verdict is passed on the price of Grill" in " ".join(" ".join(pages(report.pdf)).split())
