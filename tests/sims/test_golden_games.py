import pytest

from sims.behaviour import BEHAVIOUR
from tests.sims.golden import CASES, digest_of, recorded


@pytest.mark.parametrize("case", CASES)
def test_the_games_are_those_of_this_behaviour_version(case):
    assert digest_of(case) == recorded().get(str(BEHAVIOUR), {}).get(case), (
        "The games changed. If that is meant, raise BEHAVIOUR in sims/behaviour.py and run python -m tests.sims.golden"
    )
