"""Ctrl-C prints no traceback. A terminal sends it to the command and to every process that it started."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.support.command import CHIPLEAD, serving, wait_for
from tests.support.harness import Player

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="it needs process groups")]

# Ctrl-C comes just as a module is asked for, and then what follows happens.
WHILE_LOADING = """
import runpy, signal, sys

def plainly():
    signal.raise_signal(signal.SIGINT)

def disguised():
    try:
        plainly()
    except KeyboardInterrupt:
        raise ImportError("it failed to load")

def in_a_finaliser():
    type("Litter", (), {"__del__": lambda _: plainly()})()

module, how = sys.argv.pop(1), globals()[sys.argv.pop(1)]
sys.addaudithook(lambda event, details: event == "import" and details[0] == module and how())
runpy.run_module("chiplead", run_name="__main__")
"""


@contextmanager
def in_a_terminal(*command):
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    errors = process.communicate(timeout=120)[1]
    return process.returncode, errors.strip()


def a_worker_is_loading(process):
    """Python has taken over the signal there, and has yet to be told to ignore it."""
    children = psutil.Process(process.pid).children()
    return any("spawn_main" in " ".join(each.cmdline()) and each.cpu_times().user > 0.02 for each in children)


@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("chiplead.core", "plainly"),
        ("typer", "plainly"),
        ("typer", "in_a_finaliser"),
        ("sqlalchemy", "disguised"),
        ("alembic", "plainly"),
    ],
)
def test_while_the_command_loads(database, module, how):
    room = ["--no-browser", "--port", "0", "--db", database]
    with in_a_terminal(sys.executable, "-c", WHILE_LOADING, module, how, *room) as process:
        assert ending(process) == (130, "")


def test_while_the_rooms_worker_starts(database):
    with in_a_terminal(*CHIPLEAD, "--no-browser", "--port", "0", "--db", database) as process:
        wait_for(lambda: a_worker_is_loading(process))
        os.killpg(process.pid, signal.SIGINT)
        assert ending(process) == (0, "")


def test_while_a_request_waits(database):
    with in_a_terminal(*CHIPLEAD, "--no-browser", "--port", "0", "--db", database) as process:
        port = int(process.stdout.readline().rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port), 60) as line:
            line.sendall(b"POST /api/players HTTP/1.1\r\nHost: localhost\r\n")
            line.sendall(b"Content-Length: 9\r\nExpect: 100-continue\r\n\r\n")
            assert b"100 Continue" in line.recv(100)
            os.killpg(process.pid, signal.SIGINT)
            status, errors = ending(process)
    assert (status, "Traceback" in errors) == (0, False)


def test_while_the_arenas_workers_start():
    with in_a_terminal(
        *CHIPLEAD, "arena", "--bots", "basic,basic", "--tables", "9999", "--workers", "2"
    ) as process:
        wait_for(lambda: a_worker_is_loading(process))
        os.killpg(process.pid, signal.SIGINT)
        assert ending(process) == (130, "")


def test_an_arena_whose_worker_is_killed_says_so():
    command = ["arena", "--bots", "basic,basic", "--tables", "100,000,000", "--workers", "2"]
    with in_a_terminal(*CHIPLEAD, *command) as process:
        wait_for(lambda: a_worker_is_loading(process))
        children = psutil.Process(process.pid).children()
        next(each for each in children if "spawn_main" in " ".join(each.cmdline())).kill()
        status, errors = ending(process)
    assert (status, errors.count("\n")) == (1, 0)
    assert "a worker process died" in errors


def test_a_room_that_is_told_to_stop_leaves_its_database_in_one_file(database, tmp_path):
    with serving("--port", 0, "--db", database) as room:
        Player(room.url, "Ann").open_table()
        room.terminate()
        assert room.wait(30) == 0
    assert {file.name for file in tmp_path.iterdir()} - {"room.sqlite3.lock"} == {"room.sqlite3"}
