"""Seconds from launching the room to its first answer, on a new database and on an existing one."""

import statistics
import tempfile
import time

from tests.support.command import serving


def seconds_to_answer(database: str) -> float:
    began = time.perf_counter()
    with serving("--db", database, "--port", 0):
        return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        databases = [f"sqlite:///{folder}/{run}.sqlite3" for run in range(5)]
        for name in ("new", "existing"):
            print(f"{name} database: {statistics.median(map(seconds_to_answer, databases)):.2f} s")


if __name__ == "__main__":
    main()
