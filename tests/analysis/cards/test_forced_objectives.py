"""The worths of objectives, from games in which every seat may have had to keep one."""

import numpy as np
import pandas as pd
import pytest

from analysis.cards.forced_objectives import _effects, _shares_met

CARDS = [f"card {number}" for number in range(12)]


def invented_games(chance, worths, count, deals=120):
    """Each card's arm, and strong play. A seat scores its luck in the deal, its card's worth, and noise."""
    luck = chance.normal(0, 25, (deals, count))
    tables = []
    for card in [*range(len(CARDS)), None]:
        kept = np.full((deals, count), len(CARDS))
        if card is not None:
            others = np.delete(np.arange(len(CARDS)), card)
            kept = chance.permuted(np.tile(others, (deals, 1)), axis=1)[:, :count]
            kept[card % 7 :: 7] = len(CARDS)
            kept[np.arange(deals), np.arange(deals) % count] = card
        scores = luck + worths[kept] + chance.normal(0, 12, luck.shape)
        leads = scores - (scores.sum(axis=1, keepdims=True) - scores) / (count - 1)
        columns = {"players": count, "seat": np.tile(range(count), deals), "lead": leads.ravel()}
        columns["had_to_keep"] = pd.Categorical.from_codes(kept.ravel(), [*CARDS, ""])
        tables.append(pd.DataFrame(columns, np.repeat(range(deals), count)))
    return pd.concat(tables)


@pytest.mark.parametrize("count", [2, 4])
def test_the_intervals_cover_each_cards_worth_beside_the_middle_card_and_beside_a_free_choice(count):
    chance, edge_hits, worth_hits = np.random.default_rng(count), [], []
    for _ in range(60):
        worths = np.append(chance.normal(0, 2, len(CARDS)), 3)
        effects = _effects(invented_games(chance, worths, count), "lead")
        for hits, level, (estimates, covariance) in (
            (edge_hits, np.median(worths[:-1]), effects.from_the_middle(CARDS)),
            (worth_hits, 3, effects.less(effects.estimates[""], [""])),
        ):
            hits += list((abs(estimates - (worths - level)) <= 1.96 * np.sqrt(np.diag(covariance)))[:-1])
    assert 0.92 <= np.mean(edge_hits) <= 0.98
    assert 0.92 <= np.mean(worth_hits) <= 0.98


def test_games_of_one_deal_count_once_towards_how_surely_a_card_is_met():
    met = [1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0]
    seats = pd.DataFrame({"players": 3, "had_to_keep": pd.Categorical(["lamps"] * 12), "met": met}, np.arange(12) // 3)
    (row,) = _shares_met(seats).to_dict("records")
    assert (row["objective"], row["estimate"], row["deals"], row["games"]) == ("lamps", 0.5, 4, 12)
    assert row["error"] == pytest.approx(np.std([1, 0, 1, 0], ddof=1) / 2)
