import re
import string
from dataclasses import replace

import pytest

import banquete as bq
from banquete._table.words import TableWords
from reports.chapters.contents import CHAPTERS
from reports.wording import LANGUAGES, Words
from sims.rules.limits import MAX_PLAYERS
from sims.rules.vocabulary import END_REASONS, MAJORITIES

MESSAGES = TableWords().messages
# Only other figures are made from these.
UNTOLD = (
    "_grouped_meetings", "games_by_ending", "card_seat_win_share", "card_lead", "majority_no_contest", "site_terraces",
    "cell_win_share",
)  # fmt: skip


def placeholders(text):
    return {(name, unit) for _, name, unit, _ in string.Formatter().parse(text) if name}


def test_every_message_has_every_translation_with_the_same_figures():
    for key, texts in MESSAGES.items():
        assert set(texts) == set(LANGUAGES), key
        assert placeholders(texts["en"]) == placeholders(texts["es"]), key
        assert texts["en"] != texts["es"] or not re.search(r"[a-z]{4}", re.sub(r"{.*?}", "", texts["en"])), key


def test_every_shipped_card_player_and_measure_has_words():
    ruleset = bq.rules()
    read = [
        each
        for module in CHAPTERS.values()
        for key in ("MEASURES", "MIXED_MEASURES")
        for each in getattr(module, key, ())
    ]
    kinds = {
        "objective": ruleset.objectives,
        "restaurant": ruleset.restaurants,
        "majority_card": ruleset.majority_cards,
        "ingredient": ruleset.ingredients,
        "pigeon": ruleset.pigeons,
        "player": bq.players(),
        "says": [each.name for each in read if each.name not in UNTOLD],
        "end_reason": END_REASONS,
        "majority": MAJORITIES,
        "seat": range(MAX_PLAYERS),
    }
    assert [
        f"{kind}.{name}" for kind, names in kinds.items() for name in names if f"{kind}.{name}" not in MESSAGES
    ] == []


@pytest.mark.parametrize(
    ("lang", "value", "unit", "text"),
    [
        ("en", 0.281, "share", "28.1%"),
        ("es", 0.281, "share", "28,1\xa0%"),
        ("es", 12345, "whole", "12.345"),
        ("en", -0.001, "gain", "0.0"),
        ("en", -0.031, "edge", "−3.1"),
    ],
)
def test_numbers(lang, value, unit, text):
    assert Words(lang).number(value, unit) == text


def test_spanish_joins_a_list_with_e_before_the_sound_i():
    assert [Words("es").listed(["puntos", last]) for last in ("ingresos", "hielo")] == [
        "puntos e ingresos",
        "puntos y hielo",
    ]


def test_a_range_of_shares_takes_one_article_in_spanish(small_run):
    one = bq.seats(small_run).findings.of("seat_win_share")[0]
    found = [replace(one, estimate=value, low=value - 0.02, high=value + 0.02) for value in (0.28, 0.08)]
    assert [Words(lang).format_field(found, "range") for lang in ("en", "es")] == ["8% to 28%", "8–28\xa0%"]


def test_the_best_of_many_must_clear_zero_by_more_than_one_alone(small_run):
    """Among 24, Bonferroni asks for 3.08 standard errors."""
    one = bq.seats(small_run).findings.of("seat_win_share")[0]
    near, far = (replace(one, estimate=value, low=value - 1.96, high=value + 1.96) for value in (3.0, -3.2))
    assert (near.sign_among(1), near.sign_among(24), far.sign_among(24)) == (1, 0, -1)


@pytest.mark.parametrize(
    ("lang", "key", "name"),
    [
        ("en", "rows.small.cost", "the cost of the small row"),
        ("es", "rows.grand.points", "los puntos de la categoría de lujo"),
        ("en", "board.map", "the map of the square"),
        ("en", "pigeons.baguette", "the copies of Baguette"),
        ("en", "restaurants.grill", "a detail of Grill"),
    ],
)
def test_a_key_is_named_by_what_it_sets(lang, key, name):
    assert Words(lang, bq.rules()).key_name(key) == name
