"""Cards, numbers and files' names as designers really type them."""

import io

import openpyxl
import pytest
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

import banquete as bq
from analysis.checks.tolerances import load_tolerances
from analysis.levers.brief import with_locks_checked
from reports.wording import Words
from sims.rules.loading import cells_of_cards, changed
from sims.rules.starter import checked_workbook
from tests.helpers import FIXTURES, command
from tests.sheets import write_csv, write_xlsx

CARDS = FIXTURES / "inputs/cards"
HEADINGS = ["Name", "Copies", "Row", "Length", "Income", "Points", "Cost"]


def adding(tmp_path, file):
    path = tmp_path / "mine.toml"
    path.write_text(f'extends = "published"\n[add]\nrestaurants = "{file}"\n')
    return path


def test_a_printed_name_means_its_card_in_files_settings_and_locks():
    rules = bq.rules(CARDS / "wine_bar.toml")
    assert rules.restaurants.keys() == bq.rules().restaurants.keys() and rules.restaurants["bar_a_vin"].points == 4
    assert bq.rules(set="restaurants.Wine bar.points=9").restaurants["bar_a_vin"].points == 9
    locks = load_tolerances({"locked": ["restaurants.Wine bar.*"]})
    assert with_locks_checked(locks, rules).locked == ("restaurants.bar_a_vin.*",)


@pytest.mark.parametrize("name", ["chip_shop", "seafood_restaurant"])
def test_a_name_that_no_card_prints_is_a_new_card(name):
    boxed = bq.rules()
    card = boxed.as_data()["restaurants"]["friterie"] | {"points": 30}
    rules = bq.rules(set={f"restaurants.{name}": card})
    assert rules.restaurants[name].points == 30
    assert all(rules.restaurants[key] == each for key, each in boxed.restaurants.items())


def test_marks_are_amounts_and_other_words_round_a_heading_change_nothing():
    assert sorted(bq.rules(CARDS / "x_marks.toml").restaurants["deli"].cost) == ["bread", "cheese", "meat"]
    assert bq.rules(CARDS / "headings.toml").restaurants["deli"].copies == 2


def test_an_emoji_beside_a_heading_changes_nothing(tmp_path):
    write_csv(tmp_path / "cards.csv", [[f"⭐ {word}" for word in HEADINGS], ["Deli", 2, "small", 2, 1, 3, "meat"]])
    assert bq.rules(adding(tmp_path, "cards.csv")).restaurants["deli"].points == 3


def test_a_name_keeps_its_capitals():
    rules = bq.rules(CARDS / "capitals.toml")
    assert Words("en", rules).name("restaurant", "bbq_new_york") == "BBQ New York"


@pytest.mark.parametrize("name", ["Taquería", "Café", "Jamón", "Piña", "Bistró", "Pâtisserie", "Pot à feu", "Cárnica"])
def test_a_name_from_excel_for_mac_is_refused_and_one_from_windows_is_read(tmp_path, name):
    lines = [HEADINGS, [name, 2, "small", 2, 1, 3, "meat"]]
    write_csv(tmp_path / "cards.csv", lines, encoding="mac_roman")
    with pytest.raises(bq.InputError, match="UTF-8"):
        bq.rules(adding(tmp_path, "cards.csv"))

    write_csv(tmp_path / "cards.csv", lines)
    expected = bq.rules(adding(tmp_path, "cards.csv"))
    write_csv(tmp_path / "cards.csv", lines, encoding="cp1252")
    assert bq.rules(adding(tmp_path, "cards.csv")) == expected


@pytest.mark.parametrize("name", ["Joe’s", "Palme d’or", "Cœur de bœuf", "North–South"])
def test_a_name_may_hold_an_apostrophe_or_a_dash(tmp_path, name):
    write_csv(tmp_path / "cards.csv", [HEADINGS, [name, 2, "small", 2, 1, 3, "meat"]], encoding="cp1252")
    assert len(bq.rules(adding(tmp_path, "cards.csv")).restaurants) == 9


def test_a_rule_that_strikes_out_cards_is_refused(tmp_path):
    path = tmp_path / "cards.xlsx"
    write_xlsx(path, {"Restaurants": [[*HEADINGS, "Status"], ["Deli", 2, "small", 2, 1, 3, "meat", "cut"]]})
    book = openpyxl.load_workbook(path)
    book.active.conditional_formatting.add("A2:H9", FormulaRule(['$H2="cut"'], font=Font(strike=True)))
    book.save(path)
    with pytest.raises(bq.InputError, match=r"conditional formatting may strike it out.*Delete that rule"):
        bq.rules(adding(tmp_path, "cards.xlsx"))


@pytest.mark.parametrize("kind", ["formulas", "strict", "rich_text", "comment"])
def test_the_priced_workbook_is_our_own_and_reads_back(tmp_path, kind):
    source = FIXTURES / f"inputs/workbooks/priced_{kind}.xlsx"
    before = bq.rules(source)
    card = next(iter(before.restaurants))
    old = before.restaurants[card].points
    after = changed(before, {f"restaurants.{card}.points": old + 1})
    path = tmp_path / "priced.xlsx"
    path.write_bytes(checked_workbook(after, path, former=before))
    assert bq.rules(path).model_dump(exclude={"name"}) == after.model_dump(exclude={"name"})

    cells = [cell for tab in openpyxl.load_workbook(io.BytesIO(path.read_bytes())) for line in tab for cell in line]
    (marked,) = [cell for cell in cells if cell.fill.start_color.rgb.endswith("FFFF00")]
    assert marked.value == old + 1 and str(old) in marked.comment.text


def test_a_change_has_its_cell_in_the_users_own_sheet(tmp_path):
    write_xlsx(tmp_path / "cards.xlsx", {"Restaurants": [["Ideas"], HEADINGS, ["Deli", 2, "small", 2, 1, 3, "meat"]]})
    assert cells_of_cards(adding(tmp_path, "cards.xlsx"))["restaurants", "deli"]["points"].endswith("F3")


@pytest.mark.parametrize(
    ("flag", "cause"), [("--games=10.000", "decimals or thousands"), ("--seed=2.7", "whole number")]
)
def test_a_flag_takes_only_a_whole_number(tmp_path, flag, cause):
    result = command("simulate", flag, cwd=tmp_path)
    assert result.returncode and cause in result.stderr and not list(tmp_path.iterdir())


def test_a_brief_takes_shares_as_a_workbook_does(tmp_path):
    path = tmp_path / "brief.toml"
    for line in ('seat = "3%"', "seat = 3%", "seat = 0,03"):
        path.write_text(line)
        assert load_tolerances(path).seat == 0.03
    assert load_tolerances("seat=0,03").seat == 0.03


def test_a_new_file_needs_a_suffix_that_says_what_it_holds(tmp_path):
    with pytest.raises(bq.InputError, match=r"rules\.pdf.*\.toml"):
        bq.rules(new=tmp_path / "rules.pdf")
    assert not list(tmp_path.iterdir())


def test_too_many_cards_are_counted():
    cards = {f"objectives.own_{number}": bq.rules().as_data()["objectives"]["twenty"] for number in range(63)}
    with pytest.raises(bq.InputError, match=r"8\d.*62") as refused:
        bq.rules(set=cards)
    assert len(str(refused.value)) < 200


def test_a_suggestion_is_near():
    with pytest.raises(bq.InputError) as refused:
        bq.rules(set={"majority_cards.own": ["tallest_sign", "east", "north"]})
    assert "did you mean" not in str(refused.value)
    with pytest.raises(bq.InputError, match="did you mean 'rounds'"):
        load_tolerances("ronds=[8,9]")


def test_a_shipped_card_from_excel_for_mac_is_not_taken_for_a_new_one():
    with pytest.raises(bq.InputError, match=r"cell A2: .* seems to have lost an accent"):
        bq.rules(CARDS / "mac_roman.toml")


def test_a_full_disk_is_one_line(tmp_path):
    resource = pytest.importorskip("resource")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    result = command("rules", "--new", "mine.xlsx", cwd=tmp_path, preexec_fn=fill_the_disk)
    assert result.returncode and len(result.stderr.splitlines()) == 1 and not list(tmp_path.iterdir())
