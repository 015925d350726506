import pytest

import banquete as bq
from analysis.experiments.experiment import STRONG_PLAY
from analysis.study import tips
from reports.chapters.contents import write_chapters
from tests.analysis.helpers import examined


def test_strong_play_passes_the_verdicts_and_each_figure_says_whose_it_is(small_study):
    strong = bq.load(small_study.path / "experiments" / small_study.run.manifest["experiments"]["strong"]["strong"])
    seats = strong.seats.merge(strong.games).query("players == 4 and seat == 0")
    assert strong.players == ["expert"]
    for name, truth in {"seat_win_share/4p/0": seats.win.mean(), "mean_rounds/4p": seats.rounds.mean()}.items():
        assert small_study.findings[f"strong_{name}"].estimate == pytest.approx(truth)
        assert "4 strong players" in small_study.findings[f"strong_{name}"].text
        assert "4 players of mixed styles" in small_study.findings[name].text
    assert {each.verdict for each in small_study.findings.of("seat_win_share")} == {"info"}
    assert "info" not in {each.verdict for each in small_study.findings.of("strong_seat_win_share")}


@pytest.mark.slow
def test_what_winners_happen_to_do_is_not_advice(tmp_path):
    study = examined(tmp_path, 4, 12_000, experiments=(STRONG_PLAY, tips.TIPS))
    tried, tested = (figures.table.set_index("tip") for figures in tips.tip_gains(study))
    assert {"end_whenever:", "open_first:gastronomique"} <= set(tried.index)
    advice = tested[tested.is_advice]
    assert len(advice) and (advice.low > 0).all() and "end_whenever:" not in advice.index
    shown = write_chapters(study, "en", ["guide"])["guide"].sections[0].shown
    assert {each.subject["tip"] for each in shown} == set(advice.index) and {each.basis for each in shown} == {
        "experiment"
    }
    assert {arm.run.seed for arm in tips.TIPS.arms(study).values()} != {1}
