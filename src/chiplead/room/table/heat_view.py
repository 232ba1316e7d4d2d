"""How a tournament's table stands, as its pages are told."""

from typing import Literal

from msgspec import Struct

from chiplead.core.chips import Chips
from chiplead.core.events import Event
from chiplead.tournament.bracket import Reprieve
from chiplead.tournament.heat import State, WhyOut


class SeatStanding(Struct, frozen=True):
    seat: int
    rank: int
    chips: Chips
    state: State
    lead: Chips | None  # over the nearest rival across the line
    in_danger: bool  # of this hand's knockout, as things stand
    out_by: WhyOut | None
    out_in: int | None  # the hand


class HeatView(Struct, frozen=True, kw_only=True):
    """During a playoff the hands, the places and the standings are the playoff's."""

    id: str  # the tournament's
    stage: str
    playoff: bool
    playoff_for: Literal["knockout", "place", "title"] | None
    hand: int
    hands: int
    advance: int
    line: int  # the standings above it: those who advance, or on a knockout hand those who are safe
    knockout_now: bool
    final: bool
    reprieve: Reprieve | None = None  # what is left for those who lose here
    knockouts: tuple[int, ...]
    button: int | None
    paused: bool
    held: bool  # play has stopped, because everyone is away
    cancelled: bool
    finished: bool
    standings: list[SeatStanding]


class Stack(Struct, frozen=True):
    seat: int
    chips: Chips


class HandBegan(Event, frozen=True, tag="hand"):
    show_ms = 900

    tournament: HeatView
    stacks: list[Stack]
