import pandas as pd
import pytest

import banquete as bq
from analysis.experiments.experiment import STRONG_PLAY
from analysis.study import tips
from analysis.study.openings import OPENINGS, opening_gains
from banquete._run import PublicRun
from reports.chapters.contents import write_chapters
from sims.players.player import Player
from sims.runs.plan import focal_seat
from tests.analysis.helpers import examined
from tests.helpers import pages


def test_the_folder_is_the_games_that_pass_the_verdicts(small_study):
    run = bq.load(small_study.path)
    assert run.players == ["expert"] and len(run) == 1200
    seats = pd.read_parquet(small_study.path / "seats").merge(pd.read_parquet(small_study.path / "games"))
    seats = seats.query("players == 4 and seat == 0")
    for name, truth in {"seat_win_share/4p/0": seats.win.mean(), "mean_rounds/4p": seats.rounds.mean()}.items():
        assert small_study.findings[name].estimate == pytest.approx(truth)
        assert "4 strong players" in small_study.findings[name].text
        assert "4 players of mixed styles" in small_study.findings[f"mixed_{name}"].text
    assert f"{seats.win.mean():.0%}" in pages(small_study.pdf)[0]
    assert {finding.verdict for finding in small_study.findings.of("mixed_seat_win_share")} == {"info"}
    assert "info" not in {finding.verdict for finding in small_study.findings.of("seat_win_share")}
    assert not [finding.id for finding in small_study.findings if finding.id.startswith("strong_")]


@pytest.mark.slow
def test_only_what_won_more_is_advice_and_the_guide_is_played_as_a_whole(tmp_path):
    study = examined(tmp_path, 4, 6000, experiments=(STRONG_PLAY, tips.TIPS), reference=Player.of_style("champion"))
    tried, tested = (figures.table.set_index("tip") for figures in tips.tip_gains(study))
    assert {"end_whenever:", "first_income:2"} <= set(tried.index)
    assert all(tip.weights is None or "lead_needed" in tip.weights for tip in tips._tips(study.reference, 4))
    advice = tested[tested.is_advice]
    assert len(advice) and (advice.low > 0).all() and "end_whenever:" not in advice.index
    shown = write_chapters(study, "en", ["guide"])["guide"].sections[0].shown
    assert {each.subject["tip"] for each in shown.of("tip_gain")} == set(advice.index)
    assert shown["guide_win_share/4p"].low > 0.28
    seeds = [{arm.run.seed for arm in each.arms(study).values()} for each in (tips.TIP_TRIALS, tips.TIPS, tips.GUIDE)]
    assert len(set.union(*seeds)) == 3


@pytest.mark.slow
def test_an_opening_is_judged_by_the_hand_that_it_starts_from(tmp_path):
    study = examined(
        tmp_path, 2, 2000, experiments=(STRONG_PLAY, OPENINGS), first_share=1 / 8, reference=Player.of_style("champion")
    )
    overall, by_hand = (each.table for each in opening_gains(study))
    gains = overall.set_index("restaurant").estimate
    assert gains["friterie"] < gains["grill"] - 10 and gains["friterie"] < 0
    run, friterie = study.reference.run, by_hand.query("restaurant == 'friterie'").set_index("lacking")
    hands = [PublicRun.of(run).game(deal, 0).view(focal_seat(deal, 2)).hand for deal in range(friterie.deals.sum())]
    assert friterie.deals[2] == sum(not any("potato" in card for card in hand) for hand in hands)
