"""What a player's own mistakes cost at each table of a finished tournament."""

from collections.abc import AsyncIterator

from chiplead.coach.review import Verdict
from chiplead.core.json import dumps, loads
from chiplead.room.analysis import jobs
from chiplead.room.analysis.engines import Engines
from chiplead.room.analysis.hints import model_of_rivals
from chiplead.room.analysis.workers import Urgency
from chiplead.room.club.cuts import Cuts, is_pooled
from chiplead.room.house import House
from chiplead.room.live_table import read_table
from chiplead.room.table.table import Table
from chiplead.room.tournaments.live_tournament import read_tournament
from chiplead.store.club.chores import Chore
from chiplead.store.club.records import Loss, Mistake
from chiplead.tournament.needed import Needed

# A bet is late in this many last hands of a table.
LATE_HANDS = 3


async def find_seats(house: House, chore: Chore) -> None:
    """Leave a chore for each seat that a player had."""
    players = await house.store.club_records.players_in(chore.place_id)
    seats = []
    for table_id in (await read_tournament(house, chore.place_id)).tables:
        seats += [
            Chore(
                place_id=chore.place_id,
                player_id=player,
                table_id=table_id,
                kind="seat",
                due=chore.due,
                number=number,
            )
            for number, seat in (await read_table(house, table_id)).seats.items()
            if (player := players.get(seat.entrant or ""))
        ]
    await house.store.chores.end(chore, seats)


async def review_seat(house: House, engines: Engines, cuts: Cuts, chore: Chore) -> None:
    store, table = house.store.club_records, await read_table(house, chore.table_id)
    entrant = table.seats[chore.number].entrant
    assert entrant
    if await store.took_advice(table.id, entrant):
        await store.keep_loss(chore, None)
        return
    needed = None
    if is_pooled(table):
        needed = await cuts.needed(await read_tournament(house, chore.place_id), table, chore.number)
        if not (needed and needed.at_stake):
            await house.store.chores.end(chore)
            return
    points = dict.fromkeys(Loss.__struct_fields__, 0.0)
    mistakes, decided = [], False
    hands = _reviewed_hands(house, engines, table, chore.number, entrant, needed)
    async for number, hands_left, verdicts in hands:
        for place, verdict in enumerate(verdicts):
            decided |= not verdict.by_house
            if verdict.mistake and not verdict.by_house:
                points[_part(verdict, hands_left)] += 100 * verdict.loss
                mistakes.append(
                    Mistake(
                        id=f"{table.id}-{entrant}-{number}-{place}",
                        loss=verdict.loss,
                        position=dumps(verdict.position),
                        opponents=model_of_rivals(table, chore.number),
                        final=table.format.final,
                        action=verdict.action,
                    )
                )
    if decided:
        await store.keep_loss(chore, Loss(**points), mistakes)
    else:  # no figure, since 0 would pass for perfect play
        await house.store.chores.end(chore)


def _part(verdict: Verdict, hands_left: int) -> str:
    if not verdict.action.startswith("bet"):
        return "plays"
    return "late_bets" if hands_left <= LATE_HANDS else "early_bets"


async def _reviewed_hands(
    house: House, engines: Engines, table: Table, seat: int, entrant: str, needed: Needed | None
) -> AsyncIterator[tuple[int, int, list[Verdict]]]:
    """Each hand's number, the hands left with it, and its verdicts, which the review's page shares."""
    store = house.store.club_records
    kept = await store.present_review(table.id, entrant)
    asked = table.seats[seat].name, model_of_rivals(table, seat), table.format.final
    async for texts in house.store.records(table.id):
        for text in texts:
            record = loads(text)
            number, aimed = record["round"], dumps(needed.aimed(record)) if needed else text
            if number in kept:
                verdicts = [Verdict.stored(each) for each in loads(kept[number])]
            elif verdicts := await engines.spare.run(Urgency.IN_BACKGROUND, jobs.review_hand, aimed, *asked):
                await store.keep_hand(table.id, entrant, number, dumps(verdicts))
            yield number, record["tournament"]["hands_left"], verdicts
