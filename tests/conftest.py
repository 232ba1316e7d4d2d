import os

import pytest
from hypothesis import HealthCheck, settings

from tests.harness import ENGINES, LiveRoom

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path / 'room.sqlite3'}"


@pytest.fixture
def room(database, monkeypatch):
    room = LiveRoom(database, monkeypatch)
    yield room
    room.close()


def pytest_sessionfinish():
    ENGINES.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Under CI a skip is a failure. {report.longrepr[2]}"
    return report
