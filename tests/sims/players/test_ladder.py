"""The skill ladder that the docs print, played again on other deals."""

import math
import re

import numpy as np
import pytest

import banquete as bq
from sims.players.expert import Trained
from sims.players.search import search
from sims.players.style import load_style
from tests.helpers import ROOT, dealt

RULESETS = ["banquete", "published"]


def assert_as_documented(player, rival, rules, games, jobs=1):
    """Returns the new interval's half-width, which the caller bounds so that the check stays sharp."""
    row = re.search(rf"\| `{player}` \| `{rival}` \|(.*)", (ROOT / "docs/players.md").read_text(encoding="utf-8"))[1]
    stated, low, high = (int(each) / 100 for each in re.findall(r"(\d+)% \((\d+)–(\d+)\)", row)[RULESETS.index(rules)])
    run = bq.simulate([player, rival, rival, rival], games, rules=rules, seed=77, jobs=jobs)
    by_deal = run.seats[run.seats.player == player].groupby(lambda row: row // 16).win.mean()
    margin = math.hypot(1.96 * by_deal.sem(), (high - low) / 2)
    assert by_deal.mean() == pytest.approx(stated, abs=margin)
    return margin


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.slow
def test_the_lower_rungs(rules):
    assert assert_as_documented("balanced", "random", rules, 400) < 0.01
    assert assert_as_documented("champion", "balanced", rules, 4000) < 0.03
    assert assert_as_documented("expert", "champion", rules, 4000) < 0.025


def test_search_follows_its_judge(monkeypatch):
    position = dealt()
    player = Trained.of(load_style("balanced"), position.setup)
    for favourite in position.legal():

        def worths(player, position, moves, worlds, favourite=favourite):
            return np.array([[100.0 * (move == favourite)] * len(worlds) for move in moves])

        monkeypatch.setattr("sims.players.search._worths", worths)
        assert search(player, position, 40) == favourite
