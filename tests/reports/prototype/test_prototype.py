import logging
import re
import subprocess
import sys
from collections import Counter

import openpyxl
import pytest
from PIL import Image

import banquete as bq
from reports.prototype.order import Order
from reports.wording import Words
from reports.wording.cards import objective_text, pigeon_text, power_text
from sims.engine.position import Setup
from tests.helpers import HOSTILE_NAMES, ROOT
from tests.reports.prototype.paper import Paper, squeezed

LONG_NAME = "Donaudampfschifffahrtsgesellschaftskapitänskajütenrestaurant"
MAP = (
    ["." * 23] * 3 + ["...p..WW....FF..p..L...", "..........p.FF.........", "...L...BB..p.....F.p..."] + ["." * 23] * 8
)
FOR_FIVE = {
    "extends": "published",
    "name": HOSTILE_NAMES[0],
    "rules": {"turn_order": "rotating_start", "row_reading": "next_unplaced", "objective_penalty": 0.5},
    "players": {"5": {"ring": 0, "end_restaurants": 17, "majority_points": [14, 10, 6, 2, 0]}},
    "board": {"map": MAP},
    "resources": {"truffle": 24},
    "restaurants": {
        "grill": {"label": LONG_NAME, "points": 7},
        "pizzeria": {"label": "Пиццерия «Ψ»"},
        "friterie": {"label": HOSTILE_NAMES[0], "cost": ["truffle", "potato"], "on_open": {"draw": 2, "actions": 1}},
    },
}
VARIANTS = {
    "banquete": ("banquete", "a4", 2),
    "published": ("published", "letter", 2),
    "expansion": (ROOT / "examples/street_life.toml", "a4", 2),
    "five": (FOR_FIVE, "a4", 3),
}  # each with its paper, and the sheets across its square


@pytest.fixture(autouse=True)
def coarse_pictures(monkeypatch):
    monkeypatch.setattr("reports.prototype.files._PIXELS_PER_INCH", 10)


def expected_cards(ruleset):
    """The back and the face of each card but the majorities, as its text reads from top to bottom."""
    words = Words("en", ruleset)
    cards = Counter()
    for name, copies in ruleset.resources.items():
        cards["Resources", " / ".join(map(str.capitalize, name.split("/")))] = copies
    for name, card in ruleset.pigeon_cards.items():
        cards["Pigeons", words.name("pigeon", name) + pigeon_text(words, card)] = card.copies
    for name, card in ruleset.objectives.items():
        cards["Objectives", f"{card.points} {words.name('objective', name)} {objective_text(words, card)}"] = 1
    for name, card in ruleset.restaurants.items():
        figures = f"{card.points} Points {card.income:+} Income {card.length} Length".replace("-", "−")
        cost = " ".join(card.cost).replace("truffle", "Tru truffle")
        face = f"{words.name('restaurant', name)} {figures} COST {cost} {power_text(words, card)}"
        cards["Restaurants", f"{face} {card.row.capitalize()} row"] = card.copies
    return {(back, squeezed(face)): copies for (back, face), copies in cards.items() if copies}


def without_small_print(cards):
    """Leaves out what follows the name of a resource and the goal of an objective."""
    endings = {
        "Resources": r"(Truffle)Tru.*|(?:Aningredient|Itpays|Spendit).*",
        "Objectives": r"()(?:Turnit|Ifkept).*",
    }
    short = Counter()
    for (back, face), copies in cards.items():
        short[back, re.sub(endings[back], r"\1", face) if back in endings else face] += copies
    return short


def assert_has_every_card(paper, ruleset):
    found = without_small_print(paper.cards())
    expected = expected_cards(ruleset)
    assert {card: copies for card, copies in found.items() if card[0] != "Majorities"} == expected
    assert found.total() == sum(expected.values()) + len(ruleset.majority_cards)

    words = Words("en", ruleset)
    places = ""
    for count in ruleset.player_counts:
        places += f"{count} players: {'/'.join(map(str, ruleset.table(count).majority_points))}"
    for name, majorities in ruleset.majority_cards.items():
        names = [words.name("majority_card", name), *(words.name("majority", majority) for majority in majorities)]
        pattern = ".*".join(map(re.escape, map(squeezed, [*names, places])))
        assert sum(bool(re.fullmatch(pattern, face)) for back, face in found if back == "Majorities") == 1, name


def assert_has_every_piece(paper, ruleset):
    words = Words("en", ruleset)
    text = paper.text("Buildings, tiles and markers")
    for name, card in ruleset.restaurants.items():
        building = f"{words.name('restaurant', name)} {card.row.capitalize()} row"
        assert squeezed(text).count(squeezed(building)) == card.copies, name
    letters = "ABCDE"[: max(ruleset.player_counts)]
    tiles = sum(len(row.cost) for row in ruleset.rows.values())
    owners = sum(card.copies for card in ruleset.restaurants.values())
    lone_letters = Counter(re.findall(r"(?<!Player )\b[A-E]\b", text.partition("Player A")[2]))
    assert lone_letters == dict.fromkeys(letters, tiles + owners)
    assert text.count("Income") == text.count("To spend") == len(letters)
    assert text.count("Starts the round") == (ruleset.rules.turn_order == "rotating_start")


def assert_boards_score_as_the_engine_does(paper, ruleset):
    setup = Setup.of(ruleset, 2)
    for letter in "ABCDE"[: max(ruleset.player_counts)]:
        (number,) = paper.part(f"Player {letter}")
        board = re.sub(r"\d+ × \d+ ", "", paper.texts[number])
        for name, row in zip(setup.names.rows, setup.rules.rows):
            spaces = [f"{row.price[at]}{'▲' * row.gives_income[at]} {row.score[at + 1]}" for at in range(row.length)]
            assert f"{name.capitalize()} row {' '.join(spaces)} " in board


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_pdf_has_every_component_in_its_number_and_with_its_figures(variant):
    rules, size, across = VARIANTS[variant]
    ruleset = bq.rules(rules)
    written = bq.prototype(rules=rules, paper=size)
    paper = Paper(written.pdf)
    assert round(paper.pages[0].get_height()) == {"a4": 842, "letter": 792}[size]
    assert_has_every_card(paper, ruleset)
    assert_has_every_piece(paper, ruleset)
    assert_boards_score_as_the_engine_does(paper, ruleset)

    inside = [f"#{line[1:-1]}#" for line in ruleset.board.map.split()[1:-1]]
    edge = f".{'#' * (len(inside[0]) - 2)}."
    assert paper.square(across) == [edge, *inside, edge]

    assert len(paper.part("The rules")) == 2 and len(paper.part("What changed")) == (variant != "published")
    first, *_, last = paper.part("Cards")
    assert f"{first + 1}–{last + 2} Cards" in paper.texts[0]
    if variant == "published":
        assert paper.cards().total() == 48 + 24 + 24 + 8 + 18
        assert paper.cards()["Restaurants", "Friterie2Points+0Income2LengthCOSTpotatopotatoSmallrow"] == 5
        assert "Grand row 4▲ 0 4 4 4 8 6 14 6▲ 14 8 20 8 26 12 34" in paper.text("Player D")
    if variant == "expansion":
        power = "At the end, for every 3 terraces: gain a point."
        pawnshop = f"Pawnshop −4 Points +2 Income 3 Length COST flour cheese {power} Medium row"
        assert paper.cards()["Restaurants", squeezed(pawnshop)] == 1 and power in paper.text("What changed")
        assert "blocking markers × 2" in paper.text("Buildings, tiles and markers")
        assert "put a blocking marker" in paper.text("The rules")
    if variant == "five":
        assert ("Objectives", "3LampsTerracesbesideeachlamp:1Ifkeptandneverclaimed:−1") in paper.cards()
        assert "Add a game for 5 players" in paper.text("What changed") and HOSTILE_NAMES[0] in paper.texts[0]
        sheets = [path.name for path in written.tabletop if path.name.startswith("resources")]
        assert sheets == ["resources-1-10x7-69-cards.png", "resources-2-2x2-3-cards.png", "resources-back.png"]


def test_the_owner_of_the_box_gets_only_what_it_lacks(tmp_path):
    (tmp_path / "v1.toml").write_text('extends = "published"\nresources.coin = 9\nresources.meat = 1\n')
    changes = {"restaurants.grill.points": 6, "restaurants.friterie.copies": 6, "objectives.north": False}
    paper = Paper(bq.prototype(rules=tmp_path / "v1.toml", set=changes, changed=True).pdf)
    names = Counter(re.match("[A-Z][a-z]+", face)[0] for _, face in paper.cards().elements())
    assert names == {"Coin": 2, "Grill": 2, "Friterie": 1}
    assert not paper.part("The square") and not paper.part("Player A")
    assert paper.text("Buildings, tiles and markers").count(" · owner's markers × 1") == 4
    assert "terrace tiles" not in paper.text("Buildings, tiles and markers")
    told = paper.text("What changed")
    assert "Cut “North”" in told and "print 6 points instead of 5" in told and "Put 9 cards" in told


def test_what_changed_is_told_from_the_rules_that_a_variant_extends():
    """These settings are nearer to `published`, whose boards they lack."""
    box = bq.rules("published")
    changes = {f"rules.{key}": value for key, value in box.rules} | {"rules.end_timing": "immediate"}
    paper = Paper(bq.prototype(set=changes, seats=2, changed=True).pdf)
    own, inherited = paper.text("What changed").split("How “banquete” differs from the boxed game")
    assert "Let players build only for their own" in own and "Stop the game at once" in inherited
    assert "build for anyone" not in inherited
    assert not paper.cards() and paper.part("Player B") and not paper.part("Player C")


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_evenings_scores_come_back_whole_and_are_never_overwritten(lang, tmp_path, caplog):
    options = {"rules": "published", "set": {"rules.end_round": 9}, "changed": True, "lang": lang, "out": tmp_path}
    written = bq.prototype(**options)
    book = openpyxl.load_workbook(written.scores)
    headings = [cell.value for cell in book.active[1]]
    endings = book.active.data_validations.dataValidation[-1].formula1.strip('"').split(",")
    for ending in endings:  # the scores fall from seat to seat, which a heading for places would also give
        book.active.append(["3/5/2026", 80, 71, 64, None, 9, 50, ending])
    book.save(written.scores)
    filled_in = written.scores.read_bytes()

    sheet = Paper(written.pdf).texts[-1]
    assert " ".join(headings) in sheet
    command = re.search(r"banquete (playtests .*end_round=9)", sheet.replace("\u200b", ""))[1]
    assert squeezed(command) == squeezed(f"playtests {written.scores} --rules published --set rules.end_round=9")
    with caplog.at_level(logging.INFO):
        table = bq.playtests(written.scores, rules="published", set=options["set"], check=True)
    assert not caplog.records
    assert table[["seat", "score", "rounds", "minutes"]].values.tolist()[:3] == [
        [1, 80, 9, 50],
        [2, 71, 9, 50],
        [3, 64, 9, 50],
    ]
    assert list(table.ending[::3]) == ["restaurants", "terraces", "board_full", "rounds"]

    assert bq.prototype(**options).scores.name == "scores-2.xlsx" and written.scores.read_bytes() == filled_in


def test_the_command_loads_no_compiler_and_writes_the_grids_of_tabletop_simulator(tmp_path):
    (tmp_path / "v.toml").write_text('extends = "published"\nrestaurants.friterie.points = 3\n')
    line = [sys.executable, "-X", "importtime", "-m", "banquete", "prototype", "--rules", "v.toml", "--changed"]
    result = subprocess.run(line, capture_output=True, text=True, cwd=tmp_path)
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert result.returncode == 0 and imported & {"typst", "numba"} == {"typst"}
    faces, back, _, pdf = (tmp_path / path for path in result.stdout.splitlines())
    assert (faces.name, back.name, pdf.name) == ("restaurants-3x2-5-cards.png", "restaurants-back.png", "prototype.pdf")

    sheet = Image.open(faces).convert("RGB")
    assert sheet.width / 3 * 10 <= 4096 and sheet.width / sheet.height == pytest.approx(3 * 63 / (2 * 88), abs=0.002)
    tints = list(sheet.resize((3, 2), Image.Resampling.BOX).tobytes())
    hidden = list(Image.open(back).convert("RGB").resize((1, 1), Image.Resampling.BOX).tobytes())
    assert tints[:15] == pytest.approx(tints[:3] * 5, abs=2) and tints[15:] == pytest.approx(hidden, abs=2)
    assert tints[:3] != pytest.approx(hidden, abs=5)


def test_letters_that_no_font_has_are_pointed_out(caplog):
    bq.prototype(rules={"extends": "published", "name": "\U00018b00"}, changed=True)  # Khitan small script
    assert ["No font here has" in record.message for record in caplog.records] == [True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"paper": "a3"}, "unknown paper"), ({"seats": 5}, "is for 2, 3, 4 players"), ({"out": __file__}, "is a file")],
)
def test_bad_input_is_refused(options, cause):
    with pytest.raises(bq.InputError, match=cause):
        bq.prototype(**options)


def test_a_power_that_blocks_again_and_again_gets_more_markers():
    def markers(**power):
        ruleset = bq.rules(set={"restaurants.grill.powers": [{"effects": {"block": 2}} | power]})
        return Order(ruleset, [4], "banquete", only_changed=True).blocking_markers

    assert markers(when="opened") == 2 * 2
    assert markers(when="rival_opens", limit=3) == 2 * 2 * 3 < markers(when="rival_opens")
