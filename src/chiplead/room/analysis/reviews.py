"""Reviewing hands, for a review's page or for a player's record. Every finished hand is kept for both.

The reviews of open pages take turns at the coach, a hand each.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine
from typing import Any

from cachetools import TTLCache

from chiplead.coach.review import Question, Verdict, judge
from chiplead.core.json import dumps, loads
from chiplead.room.analysis.engines import Engines
from chiplead.room.analysis.review import Review, ReviewedHand
from chiplead.room.analysis.workers import Urgency, Worker, WorkerDown
from chiplead.room.errors import TooFast
from chiplead.room.faults import Faults
from chiplead.room.table.table import Table, heat_format
from chiplead.store.club.reviews import StoredHand
from chiplead.store.errors import StorageDown
from chiplead.store.store import Store
from chiplead.text import msg
from chiplead.tournament.heat import PLAYOFF_HANDS
from chiplead.tournament.needed import Needed

# Once it has its last hand, a review leaves the queue if its page has not asked for this long.
PATIENCE_SECONDS = 120
_RETRY_SECONDS = 1
_IDLE_KEPT, _IDLE_SECONDS = 200, 600

_NOT_JUDGED = msg("The coach could not judge a decision in a review, which goes on without it.")
_NOT_STORED = msg("A hand of a review could not be stored. It will be worked out again.")


class Reviews:
    def __init__(
        self,
        store: Store,
        engines: Engines,
        faults: Faults,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._store, self._engines, self._faults, self._spawn = store, engines, faults, spawn
        self._queue: list[Review] = []  # the first is being worked on
        self._queued: dict[tuple[str, int], Review] = {}
        self._idle: TTLCache[tuple[str, int], Review] = TTLCache(_IDLE_KEPT, _IDLE_SECONDS)
        self._unstored: dict[tuple[str, str, int], str] = {}  # by table, entrant and hand
        self._working = False

    async def of(self, table: Table, seat: int, needed: Needed | None) -> Review:
        """As far as it has got. Asking puts it in the queue, and keeps it there."""
        key = table.id, seat
        review = self._in_memory(key)
        if not review or review.table.sequence < table.sequence:
            hands = await self._read(table, seat)
            review = self._in_memory(key) or Review(table, seat, [])
            review.table = table
            review.hands += hands[len(review.hands) :]
        review.needed = review.needed or needed
        review.asked_at = time.monotonic()
        if not review.to_judge:
            self._idle[key] = review
        elif key not in self._queued:
            self._join(review)
        if self._queue and not self._working:
            self._working = True
            self._spawn(self._work())
        return review

    async def finished(self, table: Table, seat: int, needed: Needed | None) -> Review:
        """Every hand by the present coach. It is done in the spare process, so no page waits behind it.

        A page that has the same review open is given each hand, and need not wait its turn for it.
        """
        review = Review(table, seat, await self._read(table, seat), needed=needed)
        for hand in review.to_judge:
            await self._judge_hand(review, hand, self._engines.spare)
            if hand.complete and (opened := self._in_memory(review.key)):
                opened.hands = [hand if each.number == hand.number else each for each in opened.hands]
        return review

    def position_of(self, review: Review) -> int:
        """In the queue, from 1. The review must have hands to do."""
        return self._queue.index(review) + 1

    def _in_memory(self, key: tuple[str, int]) -> Review | None:
        return self._queued.get(key) or self._idle.get(key)

    async def _read(self, table: Table, seat: int) -> list[ReviewedHand]:
        name, entrant, hands = table.seats[seat].name, table.seats[seat].entrant or "", []
        own = table.id, entrant
        unstored = {key[2]: StoredHand(text) for key, text in self._unstored.items() if key[:2] == own}
        kept = await self._store.reviews.hands(*own) | unstored
        async for texts in self._store.records(table.id):
            for text in texts:
                record = loads(text)
                if name in (names := [each["name"] for each in record["seats"]]):
                    net, playoff = record["net"][names.index(name)], "playoff" in record
                    length = PLAYOFF_HANDS if playoff else heat_format(table).heat.hands
                    count = length - record["tournament"]["hands_left"] + 1
                    hand = ReviewedHand(record["round"], count, text, net, playoff)
                    if stored := kept.get(hand.number):
                        hand.decisions = [Verdict.stored(each) for each in loads(stored.verdicts)]
                        hand.done, hand.outdated = True, stored.outdated
                    hands.append(hand)
        return hands

    def _join(self, review: Review) -> None:
        """Those with nothing to read yet go ahead of the others."""
        index = len(self._queue)
        if not review.done:
            index = next((at for at, each in enumerate(self._queue) if at and each.done), index)
        self._queue.insert(index, review)
        self._queued[review.key] = review

    async def _work(self) -> None:
        try:
            # The queue stands as it is, and the next page to ask sets it going again.
            with contextlib.suppress(WorkerDown, TooFast):
                while self._queue:
                    await self._take_turn(self._queue[0])
        finally:
            self._working = False

    async def _take_turn(self, review: Review) -> None:
        wanted = not review.done or time.monotonic() - review.asked_at < PATIENCE_SECONDS
        if wanted and review.to_judge:
            await self._judge_hand(review, review.to_judge[0], self._engines.coach)
        self._queue.remove(review)
        if wanted and review.to_judge:
            self._queue.append(review)
        else:
            self._idle[review.key] = self._queued.pop(review.key)

    async def _judge_hand(self, review: Review, hand: ReviewedHand, worker: Worker) -> None:
        try:
            asked = review.questions(hand)
        except Exception as error:
            self._faults.report(_NOT_JUDGED, error, review.table.id)
            asked = []
        # One at a time, so that a hint never waits for more than one of them.
        for question in asked[len(hand.judged_so_far) :]:
            hand.judged_so_far.append(await self._judge(review, question, worker))
        hand.decisions, hand.outdated = hand.judged_so_far, False
        if hand.complete:  # any other is tried afresh when the review is next read
            verdicts = dumps([each.to_store() for each in hand.verdicts])
            await self._keep((review.table.id, review.entrant, hand.number), verdicts)
        hand.done = True

    async def _judge(self, review: Review, question: Question, worker: Worker) -> Verdict | Question:
        try:
            return await worker.run(Urgency.IN_BACKGROUND, judge, question, review.opponents, review.final)
        except (WorkerDown, TooFast):
            raise
        except Exception as error:
            self._faults.report(_NOT_JUDGED, error, review.table.id)
            return question

    async def _keep(self, key: tuple[str, str, int], verdicts: str) -> None:
        if self._unstored:
            self._unstored[key] = verdicts
        elif not await self._write(key, verdicts):
            self._unstored[key] = verdicts
            self._spawn(self._retry_writes())

    async def _retry_writes(self) -> None:
        while self._unstored:
            key, verdicts = next(iter(self._unstored.items()))
            if await self._write(key, verdicts):
                del self._unstored[key]
            else:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _write(self, key: tuple[str, str, int], verdicts: str) -> bool:
        """False if it is worth trying again."""
        try:
            await self._store.reviews.keep(*key, verdicts)
        except StorageDown:
            return False
        except Exception as error:
            self._faults.report(_NOT_STORED, error, key[0])
        return True
