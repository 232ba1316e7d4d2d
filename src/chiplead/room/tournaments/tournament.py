"""A tournament in the room. Its tables keep their own heats."""

import secrets
from datetime import datetime
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from chiplead.core.chips import Chips
from chiplead.room.table.flow import AT_ONCE
from chiplead.room.tournaments.club_settings import MOST_ENTRANTS, ClubSettings
from chiplead.room.tournaments.exits import Exit
from chiplead.text import msg
from chiplead.tournament.bracket import Bracket
from chiplead.tournament.settings import TournamentSettings, title_for
from chiplead.tournament.training import TrainingGame

CODE_LENGTH = 6
# Nothing here can be misread from across a hall, and without vowels it spells nothing.
_CODE_LETTERS = "CDFGHJKMNPQRTVWXY34679"
# Nobody is waited for once they have been gone this long.
ABSENT_AFTER_SECONDS = 300


class Entrant(Struct, frozen=True):
    name: str
    player: str | None = None
    bot: str | None = None
    removed: bool = False  # by the host, or by resigning
    resigned: bool = False
    away: bool = False  # as the last stage left them
    chips: Chips | None = None  # as their last table left them; a playoff's count for nothing
    won_playoff: bool = False  # for a place at that table
    program: bool = False  # a player that calls itself a bot
    acted: bool = False  # whether they made a decision of their own, in the stages that are over
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def labelled_bot(self) -> bool:
        return bool(self.bot) or self.program


class Rematch(Struct, frozen=True):
    """The tournament that a finished one offers to its people."""

    id: str
    opened_by: str  # a name; empty for a weekly night, which the room opens
    in_league: bool = False


class Tournament(Struct, kw_only=True):
    """Only a TournamentChange alters one, and then only its own copy."""

    id: str
    code: str
    settings: TournamentSettings
    hosts: list[str]  # none at a public table, which the room opens itself
    club: ClubSettings = ClubSettings()
    at: float = 0  # when it started; until then, when it was opened
    sequence: int = 0
    entrants: list[Entrant] = field(default_factory=list)
    seats_on_offer: frozenset[str] = frozenset()  # the entrants whose seat link nobody has followed yet
    devices: dict[str, str] = field(default_factory=dict)  # what kind each host has, where that is known
    paused: bool = False
    played_out: bool = False  # the house plays on even if everyone is away
    deserted_at: float | None = None  # since when all who are still in at a public table have been away
    cancelled: bool = False
    called_off: Literal["nobody came", "all left", "too late", "by the room"] | None = None  # not by its host
    anyone_left: bool = False  # before the start
    turned_away: tuple[Entrant, ...] = ()  # those whom the host removed before the start
    is_rematch: bool = False
    rematch: Rematch | None = None
    rematch_offered_at: float = 0
    training: TrainingGame | None = None
    bracket: Bracket | None = None
    tables: list[str] = field(default_factory=list)  # of every stage so far
    exits: dict[int, Exit] = field(default_factory=dict)  # of those who went out in a finished stage
    revision: int = 0  # how often its host has changed its settings
    # A weekly night's time on the clocks of its zone. `starts_at` differs in an hour that they skip.
    local_time: datetime | None = None
    empty_nights: int = 0  # the weekly nights just before this one that nobody joined

    @classmethod
    def new(
        cls,
        tournament_id: str,
        host: str | None,
        settings: TournamentSettings,
        club: ClubSettings,
        now: float,
    ) -> Self:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
        return cls(
            id=tournament_id, code=code, settings=settings, hosts=[host] if host else [], club=club, at=now
        )

    def draft(self) -> Self:
        return replace(
            self,
            hosts=list(self.hosts),
            entrants=list(self.entrants),
            devices=dict(self.devices),
            tables=list(self.tables),
            exits=dict(self.exits),
        )

    @property
    def title(self) -> str:
        return msg("Training game") if self.training else title_for(self.settings.name)

    @property
    def finished(self) -> bool:
        return self.cancelled or bool(self.bracket and self.bracket.finished)

    @property
    def under_way(self) -> bool:
        return bool(self.bracket) and not self.finished

    @property
    def registering(self) -> bool:
        return not (self.bracket or self.cancelled)

    @property
    def public(self) -> bool:
        return not self.hosts

    @property
    def organiser(self) -> str | None:
        """The host who opened it, unless that device has been dropped."""
        return next(iter(self.hosts), None)

    @property
    def full(self) -> bool:
        return len(self.entrants) >= (self.club.starts_with or MOST_ENTRANTS)

    @property
    def starts_itself(self) -> bool:
        return self.registering and bool(self.club.starts_at or self.club.starts_with)

    @property
    def due(self) -> float | None:
        """When it is to start by itself, if that is known."""
        if not self.starts_itself:
            return None
        if self.club.starts_with and self.full:
            return AT_ONCE
        return self.club.starts_at.timestamp() if self.club.starts_at else None

    @property
    def play_out_due(self) -> float | None:
        """When the house may have to play out a public table."""
        if not (self.public and self.under_way) or self.played_out:
            return None
        if self.deserted_at is not None:
            return self.deserted_at + ABSENT_AFTER_SECONDS
        # The only person has no clock, so nothing else would notice that they have gone.
        return self.at + ABSENT_AFTER_SECONDS if self.people == 1 else None

    @property
    def listed_without_time(self) -> bool:
        """Whether strangers may be waiting for its host to start it."""
        return self.registering and self.club.listed and not (self.club.starts_at or self.public)

    @property
    def belongs_to_entrants(self) -> bool:
        return self.public or self.is_rematch

    @property
    def takes_latecomers(self) -> bool:
        return bool(self.bracket and self.under_way and self.bracket.stage == 1 and not self.bracket.playoff)

    @property
    def current_tables(self) -> list[str]:
        return self.tables[len(self.tables) - len(self.bracket.tables) :] if self.bracket else []

    @property
    def removed(self) -> set[int]:
        return {number for number, entrant in enumerate(self.entrants) if entrant.removed}

    @property
    def hopefuls(self) -> list[int]:
        """Those who may draw a wild card if they are out."""
        return [
            n for n, each in enumerate(self.entrants) if not (each.labelled_bot or each.removed or each.away)
        ]

    @property
    def people(self) -> int:
        return sum(not entrant.bot and not entrant.removed for entrant in self.entrants)

    @property
    def people_expected(self) -> int:
        """For an invitation: its reader joins, and so do people enough for every place that it has."""
        return max(self.club.starts_with or self.settings.min_entrants, self.people + (not self.full))

    @property
    def counts(self) -> bool:
        """Whether its result goes on its players' records."""
        return not (self.cancelled or (self.training and self.training.part_way))

    @property
    def casino(self) -> bool:
        return bool(self.training and self.training.casino)

    @property
    def timed(self) -> bool:
        """No clock runs for someone who is alone, unless they train with one."""
        return self.people > 1 or self.casino

    def is_solo(self, player: str | None) -> bool:
        """Whether this player has it to themselves: one table, and bots for company."""
        if not self.bracket or len(self.entrants) > self.settings.seats:
            return False
        people = [entrant.player for entrant in self.entrants if not entrant.bot]
        return people == [player] and player in self.hosts and not self.paused

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def includes(self, player: str | None) -> bool:
        """As an entrant or a host."""
        return player in self.hosts or self.entrant_of(player) is not None

    def note_for(self, player: str | None) -> str | None:
        """The host's note, for hosts and for entrants whom they have not removed."""
        number = self.entrant_of(player) if self.club.note else None
        entrant = None if number is None else self.entrants[number]
        welcome = entrant and (entrant.resigned or not entrant.removed)
        return self.club.note if welcome or player in self.hosts else None

    def has_turned_away(self, player: str | None) -> bool:
        """Unless they have been given a seat since."""
        return any(each.player == player for each in self.turned_away) and self.entrant_of(player) is None

    def number_of(self, entrant_id: str) -> int | None:
        return next((n for n, entrant in enumerate(self.entrants) if entrant.id == entrant_id), None)

    def entrant_with(self, entrant_id: str | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == entrant_id), None)

    def entrant_of(self, player: str | None) -> int | None:
        return next(
            (n for n, entrant in enumerate(self.entrants) if player and entrant.player == player), None
        )
