"""What users stored with a release still opens, whole."""

import json
import tarfile
from pathlib import Path

import pytest

import banquete as bq
from analysis.learning.training import Lesson
from analysis.learning.tuning import Tuning
from banquete._table.routes import make_app
from sims.players.learned import read_learned
from tests.banquete.table.serving import Guest, table_in
from tests.helpers import SMALL, pages
from tests.promises.recording import COMMANDS, RELEASES, figures_of

EVERY = pytest.mark.parametrize("stored", sorted(path.name for path in RELEASES.iterdir()), indirect=True)
SINCE_DB2D03A = pytest.mark.parametrize("stored", ["db2d03a", "8a9b876"], indirect=True)
SINCE_8A9B876 = pytest.mark.parametrize("stored", ["8a9b876"], indirect=True)
# 9d0dc05 worked these out in ways that were since corrected: a price from a slope, and intervals that were too narrow.
CORRECTED = ("objective_fair_price", "rating", "objective_worth_in_wins", "ban_cost_in_wins", "left_")
NO_LONGER_JUDGED = ("objective_payout", "objective_net_when_kept")  # cards are judged by experiment alone
NOW_JUDGED = ("strong_card_decides", "objective_met", "objective_edge")  # no card goes without a verdict
NEW = (
    "draft_",
    "out_of_it",
    "lowest_income_win_share",
    "_by_ending",
    "cause_",
    "race",
    "minutes",
)  # no release had these
NEW += ("margin/", "objective_share/", "majority_share/")
BY_THE_EXPERT = ("left_when_settled", "strong_left_when_settled")  # its chances of winning are newly trained


@pytest.fixture
def stored(request, tmp_path, monkeypatch):
    """The release's folders, in the current one; and what it found in them."""
    with tarfile.open(RELEASES / request.param / "stored.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Python 3.11.3 and earlier have none
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("results.json").read_text())


def shards():
    return {path: path.read_bytes() for path in Path().rglob("*.parquet")}


def assert_same_figures(result, released):
    """Of the findings that both have, which must be most of today's."""
    now, is_first_release = figures_of(result)["findings"], "highlights" not in released
    now = {key: each for key, each in now.items() if not any(part in key for part in NEW)}
    shared = [key for key in now if key in released["findings"]]
    assert len(shared) > len(now) / 4 if is_first_release else len(shared) > 0.9 * len(now)
    for key in shared:
        then = released["findings"][key]
        if key.startswith(BY_THE_EXPERT):
            assert then[1] <= now[key][0] <= then[2] and now[key][3] == then[3], key
        elif not is_first_release:
            assert now[key][:4] == pytest.approx(then[:4], abs=1e-6), key
            is_newly_judged = then[4] == "info" and key.startswith(NOW_JUDGED)
            assert now[key][4] == then[4] or is_newly_judged or key.startswith(NO_LONGER_JUDGED), key
        elif not key.startswith(CORRECTED):
            assert now[key][0] == pytest.approx(then[0], abs=1e-6), key


@EVERY
@pytest.mark.slow
def test_a_stored_study_is_reported_with_its_experiments_and_its_figures(stored):
    before, report = shards(), bq.report("study", jobs=1)
    assert_same_figures(report, stored["study"])
    measures = {each.measure for each in report.findings}
    assert measures >= {"ladder", "objective_worth", "pigeon_worth", "card_worth", "ban_cost", "variance_share"}
    assert report.chapters["changes"].sections[0].answer and before == shards()
    gone = {key.partition("/")[0] for key in stored["study"].get("highlights", ())} - measures
    for ending in ("fewer_restaurants", "more_restaurants"):  # these were told as changes, and now as lengths
        if (name := f"with_{ending}_change_in_mean_rounds") in gone:
            then, usual = (report.findings[f"mean_rounds_by_ending/2p/{way}"] for way in (ending, "as_printed"))
            assert then.estimate - usual.estimate == pytest.approx(stored["study"]["findings"][f"{name}/2p"][0])
            gone.remove(name)
    assert all(each.startswith("published_") for each in gone)  # the reviewers' claims


@SINCE_DB2D03A
@pytest.mark.slow
def test_a_stored_study_keeps_its_playtests_when_a_later_one_is_refused(stored):
    with pytest.raises(bq.InputError, match="another version of the engine"):
        bq.study(games=99, players="balanced,champion", set=SMALL, out="study", jobs=1)
    trust = bq.trust("study")
    assert "scores.csv" in str(trust)
    assert_same_figures(trust, stored["study"])


@EVERY
@pytest.mark.parametrize("name", ["comparison", "sweep", "tournament"])
@pytest.mark.slow
def test_the_same_command_finds_its_stored_games_and_gives_the_same_figures(stored, name):
    before = shards()
    assert_same_figures(COMMANDS[name](), stored[name])
    assert before.items() <= shards().items() and len(list(Path(name).glob("*/manifest.json"))) <= 2


@EVERY
def test_stored_games_open_whole_and_replay_but_are_not_mixed_with_todays(stored):
    before = shards()
    for name, folder in (("run", Path("run")), ("searched", next(Path().glob("search-*")))):
        run = bq.load(folder)
        assert figures_of(run)["tables"] == stored[name]["tables"]
        assert len(run.decisions()) == run.games.decisions.sum()
        totals = [seat["total"] for seat in bq.replay(folder, 0).result["seats"]]
        assert totals == run.seats.query("game == 0").total.tolist()
    assert len(COMMANDS["run"]()) == 9
    with pytest.raises(bq.InputError, match="another version of the engine"):
        COMMANDS["run"](15)
    assert before == shards()


@EVERY
def test_a_tuned_style_plays_and_its_command_runs_again(stored):
    assert len(bq.simulate("tuned.toml,random", 2, jobs=1)) == 2
    assert COMMANDS["tuning"]().findings["tuning_gain/2p"].games == stored["tuning"]["findings"]["tuning_gain/2p"][3]


@SINCE_DB2D03A
def test_a_stored_tuning_is_resumed(stored, monkeypatch):
    style = Path("tuned.toml").read_text()
    monkeypatch.setattr(Tuning, "_fitnesses", None)
    COMMANDS["tuning"]()
    assert Path("tuned.toml").read_text() == style


@SINCE_DB2D03A
def test_a_stored_training_is_resumed_and_gives_the_same_player(stored, monkeypatch):
    player = read_learned(Path("trained.npz"))
    assert len(bq.simulate("trained.npz,random", 2, set=SMALL, jobs=1)) == 2
    monkeypatch.setattr(Lesson, "teach", None)
    COMMANDS["training"]()
    assert read_learned(Path("trained.npz")) == player


@pytest.mark.slow
@SINCE_DB2D03A
def test_a_stored_proposal_is_a_ruleset_and_its_command_makes_it_again(stored):
    changes = json.loads(Path("balance/proposal.json").read_text())["changes"]
    assert bq.rules("balance/balanced.toml").restaurants["grill"].points == changes[0]["new"]
    report = COMMANDS["balance"]()
    again = json.loads(Path("balance/proposal.json").read_text())["changes"][0]
    assert again["key"] == changes[0]["key"] and again["new"] < 12
    assert "points instead of 60 points" in " ".join(pages(report.pdf))


@SINCE_DB2D03A
def test_single_files_open(stored):
    assert bq.rules("ruleset.toml").restaurants == bq.rules(set=SMALL).restaurants
    assert bq.replay("record.json").result == bq.replay("run", 0).result
    assert bq.Game.from_position("position.json").position == json.loads(Path("position.json").read_text())
    assert len(bq.export("balance")[0].read_text().splitlines()) == len(stored["balance"]["findings"]) + 1

    (saved,) = Path("games").glob("*.json")
    game = make_app(table_in(Path("games"))).test_client().get(f"/api/games/{saved.stem}?seat=0").json
    assert game["stamp"] == 20 and game["moves"][-1]["number"] == 19


@SINCE_8A9B876
def test_a_saved_game_goes_on_to_its_end_and_its_review(stored):
    (saved,) = Path("games").glob("*.json")
    then = json.loads(saved.read_text())
    table = table_in(Path("games"))
    guest = Guest(table, name=saved.stem, people=then["people"])
    while "result" not in guest.look().json:
        offers = guest.look().json.get("turn", {}).get("offers")
        answer = guest.send("move", move=offers[-1]["move"]) if offers else guest.send("advance", whole_turn=True)
        assert answer.status_code == 200
    assert json.loads(saved.read_text())["moves"][:20] == then["moves"] and bq.replay(saved).result["end_reason"]
    assert guest.look("/review").json["mistakes"]


@SINCE_8A9B876
def test_a_stored_workbook_is_the_ruleset_that_it_was(stored):
    assert bq.rules("workbook.xlsx").as_data() | {"name": ""} == bq.rules("ruleset.toml").as_data() | {"name": ""}


@pytest.mark.slow
@SINCE_8A9B876
def test_a_stored_price_list_opens_and_its_command_makes_it_again(stored):
    assert bq.rules("prices/priced.toml").restaurants["grill"].points < 60
    assert len(bq.export("prices")[0].read_text().splitlines()) == len(stored["prices"]["findings"]) + 1
    COMMANDS["prices"]()
    assert bq.rules("prices/priced.toml").restaurants["grill"].points < 15
