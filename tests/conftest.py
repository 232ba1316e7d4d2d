import os
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from chiplead.store.database import open_database, parse_url, sqlite_file
from chiplead.text import catalogue
from tests.support.harness import ENGINES, LiveRoom
from tests.support.postgres import Postgres
from tests.support.virtual import VirtualRoom
from tests.text import made_up_language

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path / 'room.sqlite3'}"


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.long)])
def either_database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'room.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "room.sqlite3"
    open_database(parse_url(f"sqlite:///{file}")).dispose()
    return file


@pytest.fixture
def migrated(database, migrated_file):
    """Running the migrations for each room would take a quarter of most tests' time."""
    if (file := sqlite_file(parse_url(database))) and not file.exists():
        shutil.copy(migrated_file, file)
    return database


@pytest.fixture
def room(migrated):
    room = LiveRoom(migrated)
    yield room
    room.close()


@pytest.fixture
def virtual(migrated, monkeypatch):
    with closing(VirtualRoom(migrated, monkeypatch)) as room:
        yield room


def pytest_sessionfinish():
    ENGINES.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Under CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def made_up_file(tmp_path_factory):
    return made_up_language.write_into(tmp_path_factory.mktemp("languages"))


@pytest.fixture
def made_up(made_up_file, monkeypatch):
    """The made-up language, which rooms in this process then offer."""
    monkeypatch.setitem(catalogue.files(), made_up_language.CODE, made_up_file)
    return catalogue.find_language(made_up_language.CODE)
