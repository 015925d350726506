import pandas as pd
import pytest

import banquete as bq
from banquete._players import load_players
from sims.players.compiled.weights import Weights
from sims.players.style import NINE_STYLES, default_weights, load_style
from sims.runs.folder import output_folder
from sims.runs.plan import Plan
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

RULESETS = ["banquete", "published"]


@pytest.mark.parametrize("rules", RULESETS)
def test_each_style_does_what_its_name_says(rules):
    plan = Plan.of_pool(bq.rules(rules), load_players(NINE_STYLES), [4], 1)
    (run,) = play_runs([RunSpec(plan, 4000, output_folder(None, None))], Workers(1))
    assert (run.games.end_reason == "round_limit").mean() < 0.001
    assert set(run.pigeons.pigeon[run.pigeons.played > 0]) == set(run.ruleset.pigeons)
    means = run.seats.groupby("player", observed=True).mean(numeric_only=True)
    leader = means.idxmax()
    assert leader["opened"] == "rusher"
    assert (means.restaurants / means.opened).idxmax() == "gourmet"
    assert leader["coins_spent"] == "builder" and means.tiles["builder"] > means.tiles["balanced"] + 1
    assert means.objectives["objectives"] > means.objectives["balanced"] + 0.5
    assert (means.objectives / means.tiles).idxmax() == "objectives"
    assert leader["majorities"] == "majorities"
    assert leader["pigeons_drawn"] == "pigeons"
    boxed = run.restaurants.groupby(["game", "seat"]).boxed_in.agg(["sum", "size"])
    own = boxed.reindex(pd.MultiIndex.from_frame(run.seats[["game", "seat"]]), fill_value=0)
    rivals = (own.groupby("game").transform("sum") - own).groupby(run.seats.player.to_numpy()).sum()
    assert (rivals["sum"] / rivals["size"]).idxmax() == "blocker"  # its rivals run out of room most often
    assert rules == "published" or (means.built_for_others / means.tiles).idxmax() == "squatter"


def test_balanced_lists_every_weight_of_the_kernels():
    assert ["hopefulness", "method", "temperature", *default_weights()] == list(Weights.layout)


def test_a_style_changes_only_what_it_names(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "champion"\n[weights]\nPigeon = 9')
    for players in (2, 4):
        champion = load_style("champion").weights_for(bq.rules(), players)
        assert load_style(tmp_path / "mine.toml").weights_for(bq.rules(), players) == champion | {"pigeon": 9}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[weights]\npigon = 1", "did you mean 'pigeon'"),
        ("[weights]\npigeon = nan", "finite"),
        ("budget = -1", "budget"),
    ],
)
def test_a_faulty_style_is_refused(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(bq.InputError, match=cause):
        bq.simulate([tmp_path / "mine.toml", "random"], 2)
