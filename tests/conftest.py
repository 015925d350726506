import gc
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

import banquete as bq

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # as the command does
COSTLY = ("small_study", "fresh", "folder", "undisturbed")


@pytest.fixture(scope="session")
def small_run():
    return bq.simulate(["balanced", "rusher", "gourmet"], 600, rules="published", jobs=1)


@pytest.fixture(scope="session")
def small_study():
    return bq.study(games=1200, rules="published", jobs=1)


@pytest.fixture
def without_pdf(monkeypatch):
    """For a test that reads only findings. Drawing the charts takes a third of a small study."""
    monkeypatch.setattr("reports.report.typeset", lambda *_: b"")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests that share a costly fixture go to one worker, so that it is made once."""
    for item in items:
        shared = [name for name in COSTLY if name in item.fixturenames]
        if shared or not item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.xdist_group(shared[0] if shared else item.path.stem))
