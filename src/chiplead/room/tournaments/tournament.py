"""A tournament in the room. Its tables keep their own heats."""

import secrets
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from chiplead.core.chips import Chips
from chiplead.room.tournaments.exits import Exit
from chiplead.tournament.bracket import Bracket
from chiplead.tournament.settings import TournamentSettings

CODE_LENGTH = 6
# Nothing here can be misread from across a hall, and without vowels it spells nothing.
_CODE_LETTERS = "CDFGHJKMNPQRTVWXY34679"


class Entrant(Struct, frozen=True):
    name: str
    player: str | None = None
    bot: str | None = None
    removed: bool = False  # by the host, or by resigning
    resigned: bool = False
    away: bool = False  # as the last stage left them
    chips: Chips | None = None  # as their last table left them; a playoff's count for nothing
    won_playoff: bool = False  # for a place at that table
    id: str = field(default_factory=lambda: secrets.token_hex(6))


class Link(Struct, frozen=True):
    """A way to take over one entrant's seat, or with no entrant the host's powers."""

    entrant: str | None
    expires: float | None = None
    used_by: str | None = None  # whose second tap must not be refused


class Tournament(Struct, kw_only=True):
    """Only a TournamentChange alters one, and then only its own copy."""

    id: str
    code: str
    settings: TournamentSettings
    hosts: list[str]
    sequence: int = 0
    entrants: list[Entrant] = field(default_factory=list)
    links: dict[str, Link] = field(default_factory=dict)  # by the hash of their key
    devices: dict[str, str] = field(default_factory=dict)  # what kind each host has, where that is known
    paused: bool = False
    played_out: bool = False  # the house plays on even if everyone is away
    cancelled: bool = False
    bracket: Bracket | None = None
    tables: list[str] = field(default_factory=list)  # of every stage so far
    exits: dict[int, Exit] = field(default_factory=dict)  # of the people who went out in a finished stage

    @classmethod
    def new(cls, tournament_id: str, host: str, settings: TournamentSettings) -> Self:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
        return cls(id=tournament_id, code=code, settings=settings, hosts=[host])

    def draft(self) -> Self:
        return replace(
            self,
            hosts=list(self.hosts),
            entrants=list(self.entrants),
            links=dict(self.links),
            devices=dict(self.devices),
            tables=list(self.tables),
            exits=dict(self.exits),
        )

    @property
    def title(self) -> str:
        return self.settings.name or "Blackjack tournament"

    @property
    def finished(self) -> bool:
        return self.cancelled or bool(self.bracket and self.bracket.finished)

    @property
    def under_way(self) -> bool:
        return bool(self.bracket) and not self.finished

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
    def people(self) -> int:
        return sum(not entrant.bot and not entrant.removed for entrant in self.entrants)

    def is_solo(self, player: str | None) -> bool:
        """Whether this player has it to themselves: one table, and bots for company."""
        one_table = bool(self.bracket) and len(self.entrants) <= self.settings.seats
        people = [entrant.player for entrant in self.entrants if not entrant.bot]
        return one_table and people == [player] and player in self.hosts and not self.paused

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def includes(self, player: str | None) -> bool:
        """As an entrant or a host."""
        return player in self.hosts or self.entrant_of(player) is not None

    def number_of(self, entrant_id: str) -> int | None:
        return next((n for n, entrant in enumerate(self.entrants) if entrant.id == entrant_id), None)

    def entrant_with(self, entrant_id: str | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == entrant_id), None)

    def entrant_of(self, player: str | None) -> int | None:
        return next(
            (n for n, entrant in enumerate(self.entrants) if player and entrant.player == player), None
        )
