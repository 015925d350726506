"""No verdict comes from a reference that a challenger can beat."""

import json

import pytest

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.standing import Challenge, Tactic, Winnings
from analysis.reference import referee
from analysis.reference.challengers import forgoing_challengers
from analysis.reference.referee import Referee
from sims.players.player import Player
from sims.runs.workers import Workers
from tests.helpers import SMALL, pages

# A Friterie that gives nothing, and players who would open anything.
RULES = SMALL | {"restaurants.friterie.points": 0, "restaurants.grill.points": 15}
MISPLAYING = "champion(opening=60,saving=0,patience=0.3)"
SHARED = {"set": RULES, "games": 200, "jobs": 1}


def challenge_with(estimate, error=0.02):
    winnings = Winnings(players=2, estimate=estimate, error=error, deals=500, games=1000)
    return Challenge(challengers=3, best=Tactic(kind="without", subjects=("friterie",)), winnings=[winnings])


@pytest.fixture
def fake(monkeypatch):
    """Sets what the best challenger wins under a ruleset, by whether the reference has been adapted."""

    def set_winnings(winnings):
        def challenge(self, player, ruleset, counts):
            return challenge_with(winnings(ruleset, player.source == referee.ADAPTED))

        monkeypatch.setattr(Referee, "_challenge", challenge)
        monkeypatch.setattr(
            Referee, "_adapted", lambda self, player, *_: Player("expert", referee.ADAPTED, player.style)
        )

    return set_winnings


def standing_of(named, ruleset):
    return Referee(named, Tolerances(), Workers(1)).design_for(Design(ruleset, (), [2], 100, 1)).standing


def verdicts_in(report):
    findings = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["findings"]
    return {each["id"]: each["verdict"] for each in findings if each["verdict"] != "info"}


def test_challengers_go_without_each_restaurant_and_each_row_of_them():
    groups = {each.tactic.subjects for each in forgoing_challengers(Player.of_style("expert"), bq.rules())}
    rows = {("creperie", "fruits_de_mer", "pizzeria"), ("bar_a_vin", "grill"), ("brasserie", "gastronomique")}
    assert groups == {(name,) for name in bq.rules().restaurants} | rows


@pytest.mark.parametrize(("estimate", "is_beaten"), [(1.0, False), (1.12, False), (1.2, True)])
def test_only_a_challenger_that_clearly_wins_too_much_beats_the_reference(estimate, is_beaten):
    assert challenge_with(estimate).beats_the_reference(Tolerances()) == is_beaten
    assert not challenge_with(estimate).beats_the_reference(Tolerances(exploit=1.3))


@pytest.mark.parametrize(
    ("first", "again", "is_adapted", "is_beaten"),
    [(1.05, None, False, False), (1.5, 1.0, True, False), (1.5, 1.3, True, True), (1.12, 1.3, False, False)],
)
def test_the_reference_is_adapted_where_it_is_beaten(fake, first, again, is_adapted, is_beaten):
    fake(lambda ruleset, adapted: again if adapted else first)
    standing = standing_of(None, bq.rules(set=RULES))
    assert (bool(standing.before_adapting), standing.is_beaten(Tolerances())) == (is_adapted, is_beaten)


def test_only_a_shipped_player_under_shipped_rules_needs_no_challenge(fake):
    fake(lambda ruleset, adapted: 1.0)
    for named, rules, is_challenged in (
        (None, bq.rules("published"), False),
        ("champion", bq.rules(), False),
        (MISPLAYING, bq.rules(), True),
        (None, bq.rules(set="rules.hand_limit=8"), True),
    ):
        player = named and Player.of_style(named)
        assert bool(standing_of(player, rules)) == is_challenged


def test_a_named_player_that_misplays_is_caught_and_passes_no_verdict():
    report = bq.study(reference=MISPLAYING, players="balanced,rusher", **SHARED)
    assert verdicts_in(report) == {"reference_exploitability/2p": "problem"}
    assert report.findings["reference_exploitability/2p"].low > 1.1
    assert report.findings["seat_win_share/2p/0"].played_by[0].startswith("champion(")
    first_page = pages(report.pdf)[0]
    assert first_page.index("misjudges these rules") < 200 and "never opens Friterie" in first_page
    assert not (report.path / "reference.npz").exists() and set(report.run.manifest["experiments"]) == {
        "strong",
        "mixed",
    }

    assert verdicts_in(bq.report(report.path, lang="es", jobs=1)) == verdicts_in(report)
    seats = bq.seats(report.path)
    assert "pass no verdict" in str(seats) and set(seats.tables["seat_win_share"].verdict) == {"info"}


@pytest.mark.slow
def test_a_player_that_plays_well_holds_and_the_chapter_on_trust_says_how_far(without_pdf):
    report = bq.study(players="balanced,rusher", **SHARED)
    most = report.findings["reference_exploitability/2p"]
    assert most.verdict != "problem" and "seat_win_share/2p/0" in verdicts_in(report)
    assert f"{most.estimate:.2f} times an even share" in " ".join(str(bq.trust(report.path)).split())


@pytest.mark.slow
def test_a_shipped_player_that_misplays_is_adapted_once_and_kept(monkeypatch, tmp_path, without_pdf):
    """Training starts from the planted weights, and teaches the networks to overrule them."""
    of_style, planted = Player.of_style, Player.of_style("expert(opening=60,saving=0,patience=0.3)").style
    monkeypatch.setattr(
        Player, "of_style", lambda name: Player(name, name, planted) if name == "expert" else of_style(name)
    )
    monkeypatch.setattr(referee, "ADAPTING_GAMES", 2000)
    monkeypatch.setattr(referee, "cache_folder", lambda checked: tmp_path)
    report = bq.study(players="balanced,rusher", **SHARED)
    before, after = (report.findings[f"{prefix}reference_exploitability/2p"] for prefix in ("unadapted_", ""))
    assert before.low > 1.1 and after.high < before.low
    assert report.other_files == [report.path / "reference.npz"]

    monkeypatch.setattr("analysis.learning.lesson.Lesson.teach", None)
    again = bq.compare(bq.rules(set=RULES), bq.rules(set=RULES), games=40, jobs=1)
    assert [path.read_bytes() for path in again.other_files] == [report.other_files[0].read_bytes()]


def beaten_with_six_cards(ruleset, adapted):
    return 1.5 if ruleset.rules.hand_limit == 6 else 1.0


def test_a_draft_whose_reference_stays_beaten_is_not_judged(fake):
    fake(beaten_with_six_cards)
    report = bq.compare(bq.rules(set=SMALL), set={"rules.hand_limit": 6}, games=200, jobs=1)
    assert {key for key in verdicts_in(report) if "draft_1_" not in key} == {"draft_2_reference_exploitability/2p"}
    text = " ".join(str(report).split())
    assert text.startswith("The strong player was beaten") and "The healthiest" not in text
    assert [path.name for path in report.other_files] == ["reference.npz"]


def test_a_sweep_leaves_out_the_setting_whose_reference_stays_beaten(fake, without_pdf):
    fake(beaten_with_six_cards)
    report = bq.sweep("rules.hand_limit=5..7", rules=bq.rules(set=SMALL), games=100, jobs=1)
    assert report.tables["mean_rounds"]["rules.hand_limit"].tolist() == [5, 7]
    assert "misjudges “6”" in " ".join(str(report).split())


@pytest.mark.parametrize("command", [bq.price, bq.balance])
def test_nothing_is_proposed_for_rules_that_the_reference_cannot_play(fake, command):
    fake(lambda ruleset, adapted: 1.5)
    report = command(**SHARED)
    assert verdicts_in(report) == {"reference_exploitability/2p": "problem"}
    assert not list(report.path.glob("*.toml")) and "misjudges these rules" in pages(report.pdf)[0]


@pytest.mark.slow
@pytest.mark.parametrize(("command", "more"), [(bq.price, {"deck": "restaurants"}), (bq.balance, {"changes": 1})])
def test_a_proposal_that_the_reference_cannot_play_is_not_called_confirmed(fake, command, more):
    printed = bq.rules(set=SMALL | {"restaurants.grill.points": 60})
    fake(lambda ruleset, adapted: 1.0 if ruleset.restaurants == printed.restaurants else 1.5)
    report = command(rules=printed, games=600, reference="champion", jobs=1, **more)
    text = " ".join(str(report).split())
    assert report.findings["proposed_reference_exploitability/2p"].verdict == "problem"
    assert text.startswith("The strong player was beaten") and "unseen deals" not in text


def test_others_can_be_named():
    shared = {"games": 40, "jobs": 1, "rules": bq.rules(set=SMALL)}
    assert bq.sweep("rules.hand_limit=7,8", reference="champion", **shared).run.players == ["champion"]
    assert bq.sweep("rules.hand_limit=7,8", players="rusher,gourmet", **shared).run.players == ["rusher", "gourmet"]


def test_each_finding_of_a_study_names_its_players(small_study):
    findings = json.loads((small_study.path / "findings.json").read_text(encoding="utf-8"))["findings"]
    players = {each["id"]: each["played_by"] for each in findings}
    assert players["seat_win_share/4p/0"] == players["objective_edge/4p/north"] == ["expert"]
    assert "rusher" in players["mixed_seat_win_share/4p/0"] and all(players.values())
    assert not [key for key in players if key.startswith(("expert_", "with_expert_", "middling_"))]
