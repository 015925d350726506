"""What no report may do, whichever command wrote it."""

import re
from collections import Counter

import pytest

import banquete as bq
from reports.wording import Words
from tests.helpers import ROOT, pages

MESSAGES = Words().messages
NEW_CARDS = {
    "restaurants.quiosco": {
        "copies": 2, "row": "small", "length": 2, "income": 5, "points": 2, "cost": ["bread", "cheese"],
        "on_open": {"draw": 1},
    },
    "pigeons.propina": {"copies": 2, "when": "kept", "effects": {"money": 3}},
    "objectives.gran_terraza": {"points": 5, "kind": "on_board", "count": 15},
    "rules.hand_limit": 8,
}  # fmt: skip
SMALL = {"seats": 3, "reference": "champion", "lang": "es", "jobs": 1}
COMMANDS = {
    "study": lambda: bq.study(set=NEW_CARDS, games=450, **SMALL),
    "price": lambda: bq.price(set=NEW_CARDS, games=450, **SMALL),
    "balance": lambda: bq.balance(set=NEW_CARDS, targets={"rounds": [6, 8]}, games=300, **SMALL),
    "compare": lambda: bq.compare("banquete", "banquete", "published", set=NEW_CARDS, games=400, **SMALL),
    "sweep": lambda: bq.sweep(["rules.end_timing=immediate,finish_round"], set=NEW_CARDS, games=200, **SMALL),
    "tournament": lambda: bq.tournament("balanced,rusher,gourmet", 150, set=NEW_CARDS, lang="es", jobs=1),
    "playtests": lambda: bq.playtests(ROOT / "examples/playtests.csv", lang="es", jobs=1),
}


def vocabulary(lang):
    texts = (re.sub(r"{.*?}", "", each[lang]).lower() for each in MESSAGES.values())
    return {word for text in texts for word in re.findall(r"[^\W\d]{3,}", text)}


def prose_of(report):
    """Without what a reader has to type: commands, and the names of files and rulesets."""
    text = " ".join(" ".join(pages(report.pdf)).split())
    text = re.split("To reproduce this report|Para reproducir este informe", text)[0]
    return re.sub(r"[“«]banquete [^”»]+[”»]|\S+\.(toml|csv)|published", "", text)


def assert_reads_well(report):
    assert re.findall(r"\b[a-z]+_[a-z_]+\b|\b[a-z]+\.[a-z\d]+\.[a-z]+\b", prose_of(report)) == []
    sections = [each for chapter in report.chapters.values() for each in chapter.sections]
    paragraphs = [" ".join(each) for section in sections for each in (section.answer, section.remarks) if each]
    assert [text for text, count in Counter(paragraphs).items() if count > 1 and len(text) > 90] == []
    captions = [table.caption for each in sections for table in each.printed_tables]
    for name, chart in report.charts.items():
        assert any(ax.has_data() for ax in chart().axes), name
        captions.append(chart.caption)
    assert [each for each in captions if len(re.findall(r"\.(?: |$)", each)) > 2] == []


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_a_report_on_new_cards_is_in_spanish_throughout(command):
    assert_reads_well(report := COMMANDS[command]())
    assert set(re.findall(r"[^\W\d]{3,}", prose_of(report).lower())) & (vocabulary("en") - vocabulary("es")) == set()


def test_the_story_is_short_and_its_sentences_vary(small_study):
    assert_reads_well(small_study)
    story = pages(small_study.pdf)
    story = story[: next(number for number, text in enumerate(story) if text.startswith("Appendix"))]
    without_footers = " ".join(each.split("Banquete · ")[0] for each in story)
    sentences = re.split(r"(?<=[.?:]) +(?=[A-Z“])", " ".join(without_footers.split()))
    labels = ("Why:", "Remedy:")  # each problem has them, however many there are
    openings = Counter(" ".join(each.split()[:4]) for each in sentences if each not in labels)
    assert len(story) <= 12 and openings.most_common(1)[0][1] <= 6, openings.most_common(3)


def test_nothing_shows_a_raw_repr(small_study):
    shown = [small_study, small_study.chapters["seats"], small_study.findings[:3], small_study.findings[0]]
    assert not any("estimate=" in repr(each) or "title=" in repr(each) for each in shown)
    assert "<table" in bq.rules()._repr_html_() and "hand_limit" in bq.rules()._repr_html_()
    assert not re.search(r"\d,\d{3},\d{3} more games", str(small_study.findings))
