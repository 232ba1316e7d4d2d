"""A player's review of one table: worked out when it is asked for, last hand first, and then kept."""

import asyncio
import contextlib
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from chiplead.coach.review import WORST_SHOWN, Account, Verdict, judge, questions
from chiplead.core.json import dumps, loads
from chiplead.room.contest_play import contest_of
from chiplead.room.errors import TooFast
from chiplead.room.hints import model_of_rivals
from chiplead.room.table import Table
from chiplead.room.workers import Urgency
from chiplead.store.errors import Conflict, StorageDown

if TYPE_CHECKING:
    from chiplead.room.room import Room

_URGENT_HANDS = 2
# The work stops once the page has not asked for this long.
_PATIENCE_SECONDS = 10


@dataclass(slots=True)
class ReviewedHand:
    number: int
    record: dict[str, Any]
    seat: int  # in the record, from 0
    verdicts: list[Verdict] | None = None


@dataclass(slots=True)
class Review:
    table: Table
    seat: int
    hands: list[ReviewedHand]
    asked_at: float = field(default_factory=time.monotonic)

    @property
    def opponents(self) -> str:
        return model_of_rivals(self.table, self.seat)

    @property
    def has_figures(self) -> bool:
        return bool(contest_of(self.table).heat.places and self.hands)

    @property
    def to_do(self) -> list[ReviewedHand]:
        return [hand for hand in reversed(self.hands) if hand.verdicts is None and self.has_figures]

    @property
    def advanced(self) -> bool:
        return contest_of(self.table).heat.state(self.seat) == "through"

    @property
    def worst(self) -> list[tuple[ReviewedHand, Verdict]]:
        mistakes = [(hand, each) for hand in self.hands for each in hand.verdicts or () if each.mistake]
        return sorted(mistakes, key=lambda pair: -pair[1].loss)[:WORST_SHOWN]

    @property
    def account(self) -> Account | None:
        verdicts = [each for hand in self.hands for each in hand.verdicts or ()]
        return Account.of(verdicts, self.advanced) if verdicts and not self.to_do else None


class Reviews:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._under_way: dict[tuple[str, int], Review] = {}

    async def of(self, table: Table, seat: int) -> Review:
        """As far as it has got."""
        key = table.id, seat
        review = self._under_way.get(key) or await self._read(table, seat)
        if review.to_do and key not in self._under_way:
            self._under_way[key] = review
            self._room.spawn(self._work_on(review))
        review = self._under_way.get(key, review)
        review.asked_at = time.monotonic()
        return review

    async def _read(self, table: Table, seat: int) -> Review:
        store, name = self._room.store, table.seats[seat].name
        kept, hands = await store.review(table.id, name), []
        async for texts in store.records(table.id):
            for record in map(loads, texts):
                if name in (names := [each["name"] for each in record["seats"]]):
                    stored = kept.get(record["round"])
                    verdicts = [Verdict(**each) for each in loads(stored)] if stored else None
                    hands.append(ReviewedHand(record["round"], record, names.index(name), verdicts))
        return Review(table, seat, hands)

    async def _work_on(self, review: Review) -> None:
        try:
            with contextlib.suppress(TooFast, StorageDown):  # the page asks again
                for done, hand in enumerate(review.to_do):
                    if time.monotonic() - review.asked_at > _PATIENCE_SECONDS:
                        break
                    await self._judge(
                        review, hand, Urgency.ON_PAGE if done < _URGENT_HANDS else Urgency.IN_BACKGROUND
                    )
        finally:
            del self._under_way[review.table.id, review.seat]

    async def _judge(self, review: Review, hand: ReviewedHand, urgency: Urgency) -> None:
        table, coach = review.table, self._room.engines.coach
        name, final = table.seats[review.seat].name, contest_of(table).final
        hand.verdicts = await asyncio.gather(
            *(
                coach.run(urgency, judge, each, review.opponents, final)
                for each in questions(hand.record, name)
            )
        )
        with contextlib.suppress(Conflict):  # another server has done the same
            await self._room.store.keep_review(table.id, name, hand.number, dumps(hand.verdicts))
