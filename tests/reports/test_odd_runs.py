import pytest

import banquete as bq
from tests.helpers import pages


@pytest.mark.parametrize(
    ("players", "games", "settings"),
    [
        ("balanced,rusher", 1, {}),
        ("balanced,balanced,balanced", 40, {}),
        ("random,rusher,random", 100, {"rules.max_rounds": 1, "rules.starting_hand": 0, "rules.actions_per_turn": 1}),
    ],
    ids=["one game", "one style", "only stalls, with no claim or restaurant"],
)
def test_a_degenerate_run_still_gives_a_true_report(players, games, settings):
    report = bq.report(bq.simulate(players, games, set=settings, jobs=1))
    assert not {"nan", "nan%", "inf"} & set(" ".join(pages(report.pdf)).lower().replace("−", " ").split())
    assert all(each.low <= each.estimate <= each.high for each in report.findings)
    if settings:
        assert report.findings["end_reason_share/3p/round_limit"].estimate == 1
        assert "Games stall" in pages(report.pdf)[0]
    elif games == 1:
        assert {each.verdict for each in report.findings} == {"info", "inconclusive"}
    else:
        assert "too strong" not in str(report)
