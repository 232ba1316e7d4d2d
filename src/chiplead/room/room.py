"""The room: it puts its parts together, and sweeps for work that is due."""

from chiplead.room import limits, other_servers
from chiplead.room.analysis.engines import Engines
from chiplead.room.analysis.reviews import Reviews
from chiplead.room.chance import Chance
from chiplead.room.clock import Clock, Timer
from chiplead.room.club.cuts import Cuts
from chiplead.room.club.drill_stock import DrillStock
from chiplead.room.club.idle_work import IdleWork
from chiplead.room.club.leagues import Leagues
from chiplead.room.club.lobby import Lobby
from chiplead.room.club.record import Record, read_record
from chiplead.room.company.calls import Calls
from chiplead.room.company.reactions import Reactions
from chiplead.room.players import Players
from chiplead.room.services import Services
from chiplead.room.tables import Tables
from chiplead.room.tournaments.attendance import Attendance
from chiplead.room.tournaments.registry import Tournaments
from chiplead.store.store import Store
from chiplead.text import msg

_SWEEP_SECONDS = 2


class Room:
    def __init__(
        self,
        store: Store,
        engines: Engines,
        clock: Clock | None = None,
        chance: Chance | None = None,
        *,
        works_when_idle: bool = True,
    ) -> None:
        self.services = services = Services(store, clock or Clock(), chance or Chance())
        self.store, self.engines = store, engines
        engines.report_to(services.faults)
        self.players = Players(services)
        self.buckets, self.holdings = limits.Buckets(), limits.Holdings()
        self.tables = Tables(
            services, engines, remind=lambda tournament_id: self.tournaments.check_soon(tournament_id)
        )
        self.attendance = Attendance(services, self.holdings)
        self.tournaments: Tournaments = Tournaments(services, self.tables, engines, self.attendance)
        self.lobby, self.leagues = Lobby(services, self.tournaments), Leagues(store)
        self.calls = Calls(services, self.tables, self.tournaments)
        self.reactions = Reactions(services, self.tournaments)
        self.reviews = Reviews(store, engines, services.faults, services.spawn)
        self.cuts = Cuts(services)
        self.drill_stock = DrillStock(engines)
        self.idle_work = IdleWork(services, engines, self.reviews, self.cuts, self.drill_stock)
        self._works_when_idle = works_when_idle
        self._next_sweep: Timer | None = None

    def open(self) -> None:
        self.services.clock.start(on_resuming=self.tables.resume)
        self.services.spawn(self._sweep())
        if self._works_when_idle:
            self.services.spawn(self.idle_work.keep_going())
        if self.store.shared:
            self.services.spawn(other_servers.follow(self.services, self.tables.in_memory))
            self.reactions.hear_other_servers()

    async def close(self) -> None:
        self.services.clock.stop()
        if self._next_sweep:
            self._next_sweep.cancel()
        self.calls.stop()
        self.tournaments.stop()
        self.tables.stop()
        await self.services.close()

    async def record_of(self, player: str) -> Record:
        """What it still lacks is worked out next."""
        record = await read_record(self.store, player)
        if record.waiting:
            self.idle_work.hurry(player)
        return record

    async def _sweep(self) -> None:
        """Pick up whatever a restart, a failure or another server has left undone."""
        services = self.services
        with services.retried(msg("The house cannot look for games that need it. It keeps trying.")):
            await self.tournaments.sweep(due_by=services.clock.now() + _SWEEP_SECONDS)
            await self.tables.sweep(due_by=services.clock.now() + _SWEEP_SECONDS)
            await self.attendance.store(self.tournaments.registering())
        self._next_sweep = services.clock.later(_SWEEP_SECONDS, lambda: services.spawn(self._sweep()))
