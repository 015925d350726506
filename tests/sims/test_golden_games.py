from typing import get_args

import pytest

from sims.behaviour import BEHAVIOUR
from sims.rules.schema import Switches
from sims.rules.vocabulary import EFFECTS, WHENS
from sims.runs.plan import Intervention
from tests.sims.golden import CASES, digest_of, plan_of, recorded

LOOK_AHEAD = ("search", "master")


@pytest.mark.parametrize(
    "case", [pytest.param(case, marks=pytest.mark.slow) if case.startswith(LOOK_AHEAD) else case for case in CASES]
)
def test_the_games_are_those_of_this_behaviour_version(case):
    assert digest_of(case) == recorded().get(str(BEHAVIOUR), {}).get(case), (
        "The games changed. If that is meant, raise BEHAVIOUR in sims/behaviour.py and run python -m tests.sims.golden"
    )


def test_they_cover_every_switch_intervention_and_effect():
    plans = [plan_of(case)[0] for case in CASES]
    for name, field in Switches.model_fields.items():
        played = {getattr(plan.ruleset.rules, name) for plan in plans}
        assert len(played) > 1 and played >= set(get_args(field.annotation)), name
    used = {key for plan in plans for key in plan.intervention.model_dump(exclude_defaults=True)}
    assert used == set(Intervention.model_fields)
    powers = [power for plan in plans for _, power in plan.ruleset.powers]
    assert {power.when for power in powers} >= set(WHENS)
    assert {name for power in powers for name in power.effects} == set(EFFECTS)
