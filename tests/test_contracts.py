"""Every check, rule and effect is complete. A new one fails here until it is."""

import math

import pytest

import banquete as bq
from analysis.checks.catalogue import AREA_OF_KIND, CHECKS, HEADLINE_OF_AREA
from analysis.checks.tolerances import Tolerances, load_tolerances
from banquete._table.words import TableWords
from reports.wording.cards import effects_text
from sims.engine.encoding import encode
from sims.engine.rulebook import Effects
from sims.players.heuristic import Heuristic
from sims.players.style import load_style
from sims.rules.effects import is_a_drawback
from sims.rules.naming import referred_to
from sims.rules.switches import RULES
from sims.rules.vocabulary import EFFECTS, WHENS
from tests.helpers import ROOT
from tests.sims.engine.staging import Stage, with_pigeon, with_power

WORDS = TableWords("es")
EVERY_CHECK = pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
EVERY_RULE = pytest.mark.parametrize("key", RULES)
EVERY_EFFECT = pytest.mark.parametrize("effect", EFFECTS)


@EVERY_CHECK
def test_a_check_has_its_words_and_its_place_in_the_scorecard(check):
    for key in (f"says.{check.name}", f"quantity.{check.name}", f"area.{check.area}"):
        assert WORDS.has(key), key
    assert AREA_OF_KIND[check.kind] == check.area and check.area in HEADLINE_OF_AREA
    assert (check.measure is None) == (check.band is None)


@EVERY_CHECK
def test_a_checks_tolerances_can_be_set_and_are_documented(check):
    table = (ROOT / "docs/methods.md").read_text(encoding="utf-8")
    assert check.tolerances
    for tolerance in check.tolerances:
        assert load_tolerances({tolerance.key: tolerance.default}).model_dump() == Tolerances().model_dump()
        assert f"`{tolerance.key}`" in table and tolerance.reason in table


@EVERY_CHECK
def test_a_study_passes_a_verdict_on_every_check(check, small_study):
    verdicts = {finding.verdict for finding in small_study.findings.of(check.name)}
    is_off_by_default = check.tolerances[0].default is None
    assert verdicts == {"info"} if is_off_by_default else verdicts - {"info"}


def other_values(key):
    value = getattr(bq.rules().rules, key)
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, float):
        return [value / 2]
    if isinstance(value, int):
        return [value - 1 if value > 1 else value + 2]
    choices = type(bq.rules().rules).model_json_schema()["properties"][key]["enum"]
    return [choice for choice in choices if choice != value]


@EVERY_RULE
def test_a_rule_reaches_the_engine(key):
    usual = encode(bq.rules(), 4).data.tobytes()
    for value in other_values(key):
        assert encode(bq.rules(set={f"rules.{key}": value}), 4).data.tobytes() != usual, value


@EVERY_RULE
def test_a_rule_has_its_words_and_playable_levels(key):
    rule = RULES[key]
    assert WORDS.has(f"key.{key}") and rule.help.endswith(".")
    assert not rule.rulebook or (WORDS.has(f"rules.{rule.rulebook}_title") and WORDS.has(f"rules.{key}"))
    for level in rule.levels:
        assert getattr(bq.rules(set={f"rules.{key}": level}).rules, key) == level


@EVERY_EFFECT
def test_an_effect_has_its_field_and_its_words(effect):
    assert list(Effects.layout).index(effect) == list(EFFECTS).index(effect)
    assert "3" in effects_text(WORDS, {effect: 3}) or EFFECTS[effect].most == 1
    assert WORDS.name("effect", effect) != effect and referred_to("effect", WORDS.name("effect", effect), EFFECTS)


@EVERY_EFFECT
def test_an_effect_changes_the_game(effect):
    if EFFECTS[effect].pays_for_an_opening:
        stages = [with_pigeon("kept", **{effect: number}).hold("tomato") for number in (1, 2)]
        assert len(stages[0].legal) < len(stages[1].legal)
    else:
        stages = [with_power({"pigeons.coins": 4}, **{effect: number}) for number in (0, 1)]
        for stage in stages:
            stage.hold("potato", "potato", "meat").play("open friterie 2,0")
        assert stages[0].game.data.tobytes() != stages[1].game.data.tobytes()


@EVERY_EFFECT
def test_an_effect_is_worth_something_to_a_player(effect):
    def worth_of_opening(number):
        if EFFECTS[effect].pays_for_an_opening:
            stage = with_pigeon("kept", **{effect: number + 1}).hold("tomato")
        else:
            stage = with_power({"objectives.north.points": 90, "pigeons.coins": 4}, **{effect: number})
            stage.hold("potato", "potato", "meat")
        scores = Heuristic.of(load_style("balanced"), stage.position.setup).scores(stage.position)
        return max((score for score, move in zip(scores, stage.legal) if move.startswith("open")), default=-math.inf)

    gain = worth_of_opening(min(2, EFFECTS[effect].most)) - worth_of_opening(0)
    assert gain < 0 if is_a_drawback({effect: 2}) else gain > 0


@pytest.mark.parametrize("when", WHENS)
def test_a_power_at_any_moment_is_worth_something_to_a_player(when):
    def worth_of_opening(number):
        effects = {"hand_limit" if when == "always" else "points": number}
        stage = Stage({"restaurants.friterie.powers": [{"when": when, "effects": effects}]}, rules="banquete")
        return Heuristic.of(load_style("balanced"), stage.position.setup).scores(stage.position).max()

    assert worth_of_opening(20) > worth_of_opening(10)
