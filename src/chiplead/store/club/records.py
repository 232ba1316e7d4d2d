"""Players' records: their results, the points that they lost, and their practice."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Table, TextClause, insert, select, text

from chiplead.store.batch import Batch
from chiplead.store.club.jobs import Job
from chiplead.store.reader import Reader
from chiplead.store.schema import (
    advised,
    careers,
    counted,
    log,
    losses,
    mistakes,
    practice,
    results,
    tournaments,
)
from chiplead.store.steps import LogLine, TournamentStep
from chiplead.store.writer import Writer
from chiplead.tournament.settings import title_for


def _insert_or(table: Table, otherwise: str) -> TextClause:
    names = table.c.keys()
    values = ", ".join(f":{name}" for name in names)
    return text(f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({values}) ON CONFLICT {otherwise}")


def _once(table: Table) -> TextClause:
    return _insert_or(table, "DO NOTHING")


def _adding_up(table: Table) -> TextClause:
    key = table.primary_key.columns.keys()
    counts = [column.name for column in table.c if not column.primary_key]
    sums = [f"{name} = {table.name}.{name} + excluded.{name}" for name in counts]
    return _insert_or(table, f"({', '.join(key)}) DO UPDATE SET {', '.join(sums)}")


_ADD_ADVISED, _ADD_LOSS, _ADD_MISTAKE = map(_once, (advised, losses, mistakes))
_ADD_TO_CAREER, _ADD_TO_PRACTICE = _adding_up(careers), _adding_up(practice)
_ADD_COUNTED = insert(counted)


class Result(Struct, frozen=True):
    tournament_id: str
    name: str
    place: int
    entrants: int
    at: float


class Loss(Struct, frozen=True):
    """In percentage points of the chance to advance."""

    early_bets: float
    late_bets: float
    plays: float

    @property
    def total(self) -> float:
        return self.early_bets + self.late_bets + self.plays


class Mistake(Struct, frozen=True, kw_only=True):
    id: str
    loss: float
    position: str
    opponents: str
    final: bool
    action: str


class Tally(Struct):
    rounds: int = 0
    decisions: int = 0
    best: int = 0


def careers_after(step: TournamentStep) -> Batch:
    return [
        (_ADD_TO_CAREER, {"player_id": each.player_id, "played": 1, "won": int(each.place == 1)})
        for each in step.results
        if each.player_id
    ]


class RecordStore:
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader, self._writer = reader, writer

    async def career(self, player_id: str) -> tuple[int, int]:
        """Tournaments played, and won."""
        query = select(careers.c.played, careers.c.won).where(careers.c.player_id == player_id)
        rows = await self._reader.rows(query)
        return (rows[0].played, rows[0].won) if rows else (0, 0)

    async def results(self, player_id: str, most: int) -> list[Result]:
        """Newest first."""
        r = results.c
        query = select(r.tournament_id, tournaments.c.name, r.place, r.entrants, r.at)
        query = query.join(tournaments, tournaments.c.id == r.tournament_id).where(r.player_id == player_id)
        rows = await self._reader.rows(query.order_by(r.at.desc()).limit(most))
        return [Result(key, title_for(name), *rest) for key, name, *rest in rows]

    async def losses(self, player_id: str, tournament_ids: Sequence[str]) -> list[tuple[str, Loss | None]]:
        """A table's tournament, and what was lost there. None if the player took advice."""
        query = select(losses.c.tournament_id, losses.c.early_bets, losses.c.late_bets, losses.c.plays)
        query = query.where(losses.c.player_id == player_id, losses.c.tournament_id.in_(tournament_ids))
        rows = await self._reader.rows(query)
        return [(key, None if None in parts else Loss(*parts)) for key, *parts in rows]

    async def practice(self, player_id: str) -> dict[str, Tally]:
        """By game."""
        query = select(practice).where(practice.c.player_id == player_id).order_by(practice.c.game)
        return {
            row.game: Tally(row.rounds, row.decisions, row.best) for row in await self._reader.rows(query)
        }

    async def note_advice(self, table_id: str, entrant_id: str) -> None:
        if not await self.took_advice(table_id, entrant_id):
            await self._writer.write([(_ADD_ADVISED, {"table_id": table_id, "entrant_id": entrant_id})])

    async def took_advice(self, table_id: str, entrant_id: str) -> bool:
        query = select(advised).where(advised.c.table_id == table_id, advised.c.entrant_id == entrant_id)
        return bool(await self._reader.rows(query))

    async def players_in(self, tournament_id: str) -> dict[str, str]:
        """By their id as entrants."""
        query = select(results.c.entrant_id, results.c.player_id)
        query = query.where(results.c.tournament_id == tournament_id, results.c.player_id.is_not(None))
        return {row.entrant_id: row.player_id for row in await self._reader.rows(query)}

    async def keep_loss(self, job: Job, loss: Loss | None, found: Sequence[Mistake] = ()) -> None:
        """Ends the job. Doing it twice changes nothing, and leaves a mended mistake mended."""
        finished = select(results.c.at).where(results.c.tournament_id == job.owner_id).limit(1)
        theirs = {"player_id": job.player_id, "at": (await self._reader.column(finished))[0]}
        row = {"player_id": job.player_id, "tournament_id": job.owner_id, "table_id": job.table_id}
        batch = job.ended()
        batch.append((_ADD_LOSS, row | (asdict(loss) if loss else dict.fromkeys(Loss.__struct_fields__))))
        batch += [(_ADD_MISTAKE, asdict(each) | theirs | {"mended": False}) for each in found]
        await self._writer.write(batch)

    async def counted_up_to(self, table_id: str) -> int:
        query = select(counted.c.up_to).where(counted.c.table_id == table_id)
        return max(await self._reader.column(query.order_by(counted.c.after.desc()).limit(1)), default=0)

    async def lines(self, table_id: str, after: int, most: int) -> list[LogLine]:
        query = select(log.c.sequence, log.c.action, log.c.player_id, log.c.decision)
        query = query.where(log.c.place_id == table_id, log.c.sequence > after)
        return [LogLine(*row) for row in await self._reader.rows(query.order_by(log.c.sequence).limit(most))]

    async def player_in_seat(self, table_id: str, seat: str, before: int) -> str | None:
        """The last player to take the seat before that line of the log."""
        query = select(log.c.player_id).where(
            log.c.place_id == table_id, log.c.sequence < before, log.c.action == f"sit {seat}"
        )
        return await self._reader.text(query.order_by(log.c.sequence.desc()).limit(1))

    async def count(
        self, table_id: str, after: int, up_to: int, game: str, tallies: Mapping[str, Tally]
    ) -> None:
        """Raises Conflict if another server has counted from that line of the log."""
        batch: Batch = [(_ADD_COUNTED, {"table_id": table_id, "after": after, "up_to": up_to})]
        for player, tally in sorted(tallies.items()):
            batch.append((_ADD_TO_PRACTICE, {"player_id": player, "game": game, **asdict(tally)}))
        await self._writer.write(batch)
