"""Running the `chiplead` command: in this process for speed, or as a process of its own."""

import asyncio
import contextlib
import io
import subprocess
import sys
import time
from dataclasses import dataclass
from unittest.mock import patch

import httpx

from chiplead.cli import main

CHIPLEAD = [sys.executable, "-m", "chiplead"]


@dataclass
class Outcome:
    status: int
    out: str
    err: str


def chiplead(*arguments, stdin=None):
    out, err, status = io.StringIO(), io.StringIO(), 0
    argv = ["chiplead", *map(str, arguments)]
    typed = contextlib.nullcontext() if stdin is None else patch("sys.stdin", io.StringIO(stdin))
    with patch("sys.argv", argv), typed, contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            status = stop.code
    return Outcome(status, out.getvalue(), err.getvalue())


@contextlib.contextmanager
def serving(*arguments, **popen):
    """A room in its own process, with `url` set once it answers."""
    command = [*CHIPLEAD, "serve", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **popen) as process:
        try:
            process.url = process.stdout.readline().split()[-1]
            assert httpx.get(f"{process.url}/api/health", trust_env=False).status_code == 200
            yield process
        finally:
            process.kill()


def wait_for(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return result


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 (other threads change it)
            await asyncio.sleep(0.01)
