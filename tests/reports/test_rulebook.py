import pytest

import banquete as bq
from reports.box.rulebook import rulebook
from reports.wording import LANGUAGES, Words
from sims.rules.switches import RULES
from tests.test_contracts import other_values


def told(settings, lang="en", counts=(2, 3, 4)):
    ruleset = bq.rules(set=settings)
    parts = rulebook(ruleset, counts, Words(lang, ruleset))
    return " ".join(line for part in parts for line in [*part.paragraphs, *part.cards]).replace("\xa0", " ")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("key", sorted(RULES.keys() - {"max_rounds"}))  # our guard, and no rule of the game
def test_every_value_of_every_rule_reads_differently(key, lang):
    texts = [told({}, lang), *(told({f"rules.{key}": value}, lang) for value in other_values(key))]
    assert len(set(texts)) == len(texts)


def test_it_says_which_table_sizes_a_figure_is_for():
    text = told({"players.3.bonus_points": [0, 2, 4]})
    assert "11 (2 players), 13 (3 players) or 15 (4 players) restaurants" in text
    assert "Starting points, by seat from A: 0 / 2 / 4 (3 players)." in text and "Add your bonus" in text
    assert "Add your bonus" not in told({"players.3.bonus_points": [0, 2, 4]}, counts=[2])


def test_it_lists_objectives_and_majority_cards_and_explains_only_the_effects_in_play():
    text = told({})
    assert "Flag shape: Terraces in this shape. Points 4.\n■■\n■■\n■□\n■□" in text
    assert "Majorities: Bands, North and Money." in text
    assert "Crowd: The right to touch" in text and "waits for your next" not in text
    assert "Grill: Money that comes outside" in told({"restaurants.grill.on_open": {"money": 2}})
    assert "Covering wins no pigeon" in text and "Covering" not in told({"pigeons.crowd": 0})
