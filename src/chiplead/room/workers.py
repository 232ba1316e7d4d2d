"""A process beside the server for slow sums, so that no table waits for them or for their compiler."""

import asyncio
import contextlib
import itertools
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from enum import IntEnum
from typing import Any, TypeVar

from chiplead.pool import processes
from chiplead.room.errors import TooFast

T = TypeVar("T")

MOST_WAITING = 200


class Urgency(IntEnum):
    AT_TABLE = 0
    ON_PAGE = 1
    IN_BACKGROUND = 2


class Worker:
    """Does one job at a time, the most urgent first. Its process starts with the first job."""

    def __init__(self, warm_up: Callable[[], object]) -> None:
        self._warm_up = warm_up
        self._jobs: queue.PriorityQueue[tuple[int, int, Any]] = queue.PriorityQueue()
        self._arrivals = itertools.count()
        self._process: ProcessPoolExecutor | None = None
        self._warmed: Future[None] | None = None
        self._closed = False

    @property
    def ready(self) -> bool:
        """Whether the compiling is over."""
        return bool(self._warmed and self._warmed.done())

    def start(self) -> Future[None]:
        if not self._warmed:
            self._warmed = self._queue(-1, _warm_up, (self._warm_up,))
            threading.Thread(target=self._work, name="chiplead-worker", daemon=True).start()
        return self._warmed

    async def run(self, urgency: Urgency, job: Callable[..., T], *arguments: object) -> T:
        """The job must be a function of a module. Cancelling the wait takes it off the queue."""
        # Less urgent work is refused sooner, so that it cannot crowd out the tables'.
        if self._jobs.qsize() >= MOST_WAITING >> urgency:
            raise TooFast("the room has too many sums to do just now; try again in a moment")
        self.start()
        return await asyncio.wrap_future(self._queue(urgency, job, arguments))

    def close(self) -> None:
        self._closed = True
        self._jobs.put((-2, 0, None))
        if self._process:
            # It may be deep in a compile, and holds nothing worth saving.
            for process in list((self._process._processes or {}).values()):
                process.kill()
            self._process.shutdown(cancel_futures=True)

    def _queue(self, urgency: int, job: Callable[..., T], arguments: tuple[object, ...]) -> Future[T]:
        answer: Future[T] = Future()
        self._jobs.put((urgency, next(self._arrivals), (answer, job, arguments)))
        return answer

    def _work(self) -> None:
        while (item := self._jobs.get()[2]) and not self._closed:
            answer, job, arguments = item
            if not answer.set_running_or_notify_cancel():
                continue
            self._process = self._process or processes(1)
            try:
                answer.set_result(self._process.submit(job, *arguments).result())
            except BrokenProcessPool:
                self._process = None
                answer.set_exception(TooFast("the room's calculator was stopped; try again"))
            except Exception as error:
                answer.set_exception(error)


def _warm_up(job: Callable[[], object]) -> None:
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)  # the server comes first
    job()
