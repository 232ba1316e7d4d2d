"""Opening a database, and bringing it up to date."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from chiplead.store.errors import UnusableDatabase
from chiplead.store.schema import REVISION

MIGRATIONS = Path(__file__).with_name("migrations")


def parse_url(url: str) -> URL:
    try:
        return make_url(url)
    except (ArgumentError, ValueError):
        raise UnusableDatabase("the database must be a URL, like sqlite:///room.sqlite3") from None


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite":
        return None
    if url.database in (None, "", ":memory:"):
        raise UnusableDatabase("the room needs a SQLite file, like sqlite:///room.sqlite3")
    return Path(str(url.database)).resolve()


def open_database(url: URL) -> Engine:
    try:
        # Parameters hold secrets and hole cards, so they stay out of error messages.
        engine = create_engine(url, hide_parameters=True)
    except (ArgumentError, ImportError) as error:
        raise UnusableDatabase(f"{url}: no driver for this database ({error})") from None
    if sqlite_file(url):
        event.listen(engine, "connect", _tune_sqlite)
    try:
        with engine.connect() as connection:
            _migrate(connection)
            if sqlite_file(url):
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    except (DBAPIError, UnusableDatabase) as error:
        engine.dispose()
        raise UnusableDatabase(f"{url}: {getattr(error, 'orig', error)}") from None
    return engine


def _tune_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")


def _migrate(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # The driver opens no transaction for DDL, and a kill must not leave half a schema.
        connection.exec_driver_sql("BEGIN")
    found = None
    if names := inspect(connection).get_table_names():
        if "alembic_version" not in names:
            raise UnusableDatabase("this database holds another program's tables")
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found != REVISION:
        _upgrade(connection, found)
    connection.commit()


def _upgrade(connection: Connection, found: str | None) -> None:
    # Imported here because it would add a fifth to every start.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if found and found not in known:
        raise UnusableDatabase(
            f"a newer version of Chiplead wrote this database (format {found}); upgrade to open it"
        )
    command.upgrade(config, "head")
