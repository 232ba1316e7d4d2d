"""The stages of a tournament: who sits where, who goes on, and everyone's place. Entrants are numbers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Protocol, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from chiplead.core.chips import ZERO, Chips
from chiplead.tournament.heat import PLAYOFF_HANDS, Heat
from chiplead.tournament.ranking import cut, ranks
from chiplead.tournament.settings import TournamentSettings

# The last stage reached, whether it was played out, and how well: the higher, the better.
Mark: TypeAlias = tuple[int, bool, Chips]


class Lots(Protocol):
    """Where chance comes from: a `random.Random`, say."""

    def shuffle(self, x: list[int], /) -> None: ...

    def randint(self, a: int, b: int, /) -> int: ...


def table_sizes(players: int, seats: int) -> list[int]:
    tables = -(-players // seats)
    return [players // tables + (table < players % tables) for table in range(tables)]


class Bracket(Struct, frozen=True, kw_only=True):
    stage: int = 0
    tables: tuple[tuple[int, ...], ...] = ()  # the entrants at each, from seat 1; none once it is over
    through: tuple[int, ...] = ()  # in the next stage without playing now
    open_places: int = 0  # in a leaderboard and its playoffs: the places that these tables share
    playoff: bool = False
    marks: Mapping[int, Mark] = field(default_factory=dict)
    byes: tuple[int, ...] = ()  # of earlier stages: an entrant for each

    @classmethod
    def draw(cls, entrants: int, settings: TournamentSettings, lots: Lots) -> "Bracket":
        return cls()._next_stage(list(range(entrants)), settings, lots)

    @property
    def finished(self) -> bool:
        return not self.tables

    @property
    def final(self) -> bool:
        return len(self.tables) == 1 and not self.through and not self.playoff

    @property
    def title(self) -> str:
        return (
            "Final" if self.final or self.finished else "Playoff" if self.playoff else f"Stage {self.stage}"
        )

    @property
    def _pooled(self) -> bool:
        """Whether stacks at different tables are ranked against each other."""
        return bool(self.open_places) and not (self.playoff and len(self.tables) == 1)

    def heats(self, settings: TournamentSettings, lots: Lots) -> list[Heat]:
        """A fresh heat for each table."""
        chips = Chips(settings.chips)
        places = self.open_places or (1 if self.final else settings.advance)
        return [
            Heat.fresh(
                range(1, len(table) + 1),
                chips,
                settings.rules.min_bet,
                hands=PLAYOFF_HANDS if self.playoff else settings.hands,
                places=0 if self._pooled else min(places, len(table) - 1),
                button=lots.randint(1, len(table)),
                knockouts=() if self.open_places else settings.knockout_hands,
            )
            for table in self.tables
        ]

    def after(
        self, heats: Sequence[Heat], removed: Collection[int], settings: TournamentSettings, lots: Lots
    ) -> "Bracket":
        """What follows once these heats have finished."""
        seated = [each for each in self._seated(heats) if each[0] not in removed]
        tied: list[int] = []
        if self._pooled:
            sure, tied = cut({entrant: heat.stacks[seat] for entrant, heat, seat in seated}, self.open_places)
        else:
            sure = [entrant for entrant, heat, seat in seated if seat in heat.through]
        through = [entrant for entrant in self.through if entrant not in removed] + sure
        byes = self.byes if self.playoff else (*self.byes, *self.through)
        done = Bracket(stage=self.stage, marks=self._marks(heats, removed), byes=byes)
        if tied:
            tables, places = _seat(tied, settings, lots), self.open_places - len(sure)
            return replace(done, tables=tables, through=tuple(through), open_places=places, playoff=True)
        return done._next_stage(through, settings, lots)

    def stage_reached(self, entrant: int) -> int:
        """For someone who has no seat in this one."""
        return self.stage if entrant in self.through else min(self.marks[entrant][0], self.stage)

    def still_in(self, heats: Sequence[Heat], removed: Collection[int]) -> set[int]:
        # In a leaderboard even an empty stack may yet tie for a place.
        seated = (
            each for each, heat, seat in self._seated(heats) if self._pooled or heat.state(seat) != "out"
        )
        return {entrant for entrant in (*self.through, *seated) if entrant not in removed}

    def places(self, heats: Sequence[Heat], removed: Collection[int]) -> dict[int, int]:
        """The places of those who are out. Ties at tables that are still playing may yet move them."""
        marks, still_in = self._marks(heats, removed), self.still_in(heats, removed)
        if self.open_places:
            marks |= dict.fromkeys(still_in, (self.stage + 1, True, ZERO))
        else:
            for table, heat in zip(self.tables, heats, strict=True):
                unsettled = [entrant for entrant in table if entrant in still_in]
                for rank, entrant in enumerate(unsettled, 1):
                    marks[entrant] = (self.stage, True, Chips(heat.places - rank))
        return {entrant: place for entrant, place in ranks(marks).items() if entrant not in still_in}

    def _seated(self, heats: Sequence[Heat]) -> Iterator[tuple[int, Heat, int]]:
        for table, heat in zip(self.tables, heats, strict=True):
            yield from ((entrant, heat, seat) for seat, entrant in enumerate(table, 1))

    def _marks(self, heats: Sequence[Heat], removed: Collection[int]) -> dict[int, Mark]:
        marks = {**self.marks, **dict.fromkeys(self.through, (self.stage + 1, True, ZERO))}
        if not self.playoff:  # whose chips count for nothing else
            for table, heat in zip(self.tables, heats, strict=True):
                for seat, rank in heat.ranks.items():
                    score = heat.stacks[seat] if self._pooled else Chips(heat.places - rank)
                    marks[table[seat - 1]] = (self.stage, True, score)
        here = (*self.through, *(entrant for table in self.tables for entrant in table))
        return marks | {entrant: (self.stage, False, ZERO) for entrant in here if entrant in removed}

    def _next_stage(self, entrants: list[int], settings: TournamentSettings, lots: Lots) -> "Bracket":
        stage = self.stage + 1
        if len(entrants) < 2:
            return Bracket(
                stage=self.stage, marks={**self.marks, **dict.fromkeys(entrants, (stage, True, ZERO))}
            )
        sizes = table_sizes(len(entrants), settings.seats)
        order = list(entrants)
        lots.shuffle(order)
        byes = tuple(sorted(order, key=self.byes.count)[: sizes.count(1)])
        leaderboard = settings.format == "leaderboard" and len(sizes) > 1
        return Bracket(
            stage=stage,
            tables=_seat([entrant for entrant in entrants if entrant not in byes], settings, lots),
            through=byes,
            open_places=settings.seats - len(byes) if leaderboard else 0,
            marks=self.marks,
            byes=self.byes,
        )


def _seat(entrants: list[int], settings: TournamentSettings, lots: Lots) -> tuple[tuple[int, ...], ...]:
    order = list(entrants)
    lots.shuffle(order)
    return tuple(tuple(order.pop() for _ in range(size)) for size in table_sizes(len(order), settings.seats))
