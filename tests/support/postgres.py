"""A real PostgreSQL of the tests' own, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData

from chiplead.store.database import MIGRATIONS, connect, parse_url, revision_of
from tests.support.harness import free_port


def find_programs():
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    if not any(found):
        pytest.skip("these tests need PostgreSQL: install it, or put initdb on PATH")
    return next(Path(path).resolve().parent for path in found if path)


def copy_in_its_own_format(file, database):
    """As if the release that wrote this SQLite file had kept its room there."""
    source, target, old = connect(parse_url(f"sqlite:///{file}")), connect(parse_url(database)), MetaData()
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, revision_of(reading))
        old.reflect(reading)
        for table in old.sorted_tables:
            writing.execute(table.delete())
            if rows := reading.execute(table.select()).mappings().all():
                writing.execute(table.insert(), rows)
    source.dispose()
    target.dispose()


class Postgres:
    def __init__(self, fsync="on"):
        self._programs, self._folder, self.port = find_programs(), tempfile.mkdtemp(), free_port()
        self._fsync = fsync
        # It refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb", "--auth=trust", "--username=chiplead", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories='' -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", f"{self._folder}/log", "--options", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self, encoding="UTF8"):
        name, server = f"room_{secrets.token_hex(4)}", f"postgresql://chiplead@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)
