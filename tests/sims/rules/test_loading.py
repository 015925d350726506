import re

import pytest

import banquete as bq
from sims.rules.keys import differences
from sims.rules.loading import SHIPPED

VARIANT = """# Crêperie variant
extends = "published"
[rules]
hand_limit = 9
build_for = "any"
mirror_shapes = true
"""


def test_the_shipped_rulesets_differ_in_the_five_switches_and_the_rows():
    changed = differences(bq.rules("published"), bq.rules("banquete"))
    switches = {f"rules.{key}" for key in ("build_for", "terrace_scoring", "end_rows", "end_full", "end_timing")}
    assert set(changed) == switches | {f"rows.{row}.points" for row in ("small", "medium", "large", "grand")}


def test_row_scores_skip_income_spaces():
    assert bq.rules("published").rows["grand"].scores(bq.rules("published").rules) == [0, 0, 4, 8, 14, 14, 20, 26, 34]
    assert bq.rules("banquete").rows["grand"].scores(bq.rules().rules) == [0, 0, 8, 12, 24, 30, 36, 42, 64]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("typed", [str, str.upper, lambda text: text.replace("\n", "  \r\n").replace('"any', '" any ')])
def test_the_way_a_file_is_saved_changes_nothing(tmp_path, encoding, typed):
    (path := tmp_path / "mine.toml").write_bytes(typed(VARIANT).encode(encoding))
    rules = bq.rules(path).rules
    assert (rules.hand_limit, rules.build_for, rules.mirror_shapes, rules.end_rows) == (9, "any", True, 2)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("rules.hand_limt=8", "did you mean 'hand_limit'"),
        ("rule.hand_limit=8", "did you mean 'rules'"),
        ("rules.hand_limit=true", "rules.hand_limit: should be a number"),
        ("rules.hand_limit=7.5", "rules.hand_limit"),
        ("rules.starting_hand=15", "only 48 exist"),
        ("rules.build_for=all", "'own' or 'any'"),
        ("objectives.nort.points=4", "did you mean 'north'"),
        ("restaurants.grill.cost=[potatoe]", "did you mean 'potato'"),
        ("restaurants.grill.row=huge", "unknown row"),
        ("pigeons.crowed=2", "did you mean 'crowd'"),
        ("players.4.bonus_points=[1,2]", "needs 4 numbers"),
        ("players.2.ring=9", "leaves no paving"),
        ('board.map=["....","...","...."]', "row 2 has 3 cells"),
        ('board.map=["...",".x.","..."]', "row 2, column 2"),
        (f"board.map={['.' * 31] * 5}", "3 to 30"),
        ("rows.small.cost=[1]", "1 costs but 16 points"),
        ("objectives.moon=false", "cannot remove"),
        ("hand_limit", "write KEY=VALUE"),
    ],
)
def test_a_fault_is_refused_with_its_cause(setting, cause):
    with pytest.raises(bq.InputError, match=re.escape(cause)):
        bq.rules(set=[setting])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "mine.toml"', "a loop of extends"),
        ('extends = "publised"', "did you mean 'published'"),
        ('format = 2\nextends = "published"', "newer Banquete"),
        ("[rules\n", "line 1"),
        ("# " + "x" * 1_000_000, "1 MB"),
        ("a = " + "[" * 5000, "nested"),
        ("a" + ".a" * 50_000 + " = 1", "nested"),
        ("", "empty"),
    ],
    ids=range(8),
)
def test_a_faulty_file_is_named(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(bq.InputError, match=cause):
        bq.rules(path)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_starter_file_is_the_ruleset_itself_and_is_never_overwritten(tmp_path, name):
    bq.rules(name, new=tmp_path / "new.toml")
    assert differences(bq.rules(name), bq.rules(tmp_path / "new.toml")) == {}
    with pytest.raises(bq.InputError, match="already exists"):
        bq.rules(name, new=tmp_path / "new.toml")


def test_false_removes_a_card():
    ruleset = bq.rules({"extends": "banquete", "restaurants": {"grill": False}, "objectives": {"lamps": False}})
    assert (len(ruleset.restaurants), len(ruleset.objectives)) == (7, 23)
