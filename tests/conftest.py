import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

import banquete as bq

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def small_run():
    return bq.simulate(["balanced", "rusher", "gourmet"], 600, rules="published", jobs=1)


@pytest.fixture(scope="session")
def small_study():
    return bq.study(games=2400, rules="published", jobs=1)
