"""The bodies and replies of the public API."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from chiplead.room.names import LONGEST_NAME
from chiplead.web.transport.refusals import Refusal

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused; nothing has changed"},
    503: {"model": Refusal, "description": "Storage is down; nothing has changed"},
}
_SECRET = "Only with a secret bet. For the others {}, and `chips` as before the bet, until the round is paid"


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class NewPlayer(Body):
    name: str = Field(description=f"1 to {LONGEST_NAME} characters", examples=["Ann"])
    bot: bool = Field(
        False, description="True for a program: it is labelled as a bot, and left out of leagues"
    )


class NewTable(Body):
    model_config = ConfigDict(extra="forbid")

    game: str = Field(examples=["blackjack", "red-dog"])
    rules: dict[str, Any] | None = None
    chips: int | float = 1000
    clock: float = 25


class Answer(Body):
    decision: str = Field(max_length=64, pattern="^[ -~]*$")
    action: str = Field(max_length=100, examples=["bet 10", "bet 300 secret"])
    seed: str | None = Field(None, description="With a bet: 16 bytes in hex, mixed into the deal")


class Health(BaseModel):
    status: Literal["ok", "troubled"]
    troubles: list[str] = Field(description="Jobs of the house that are failing, in words")


class Token(BaseModel):
    token: str


class Created(BaseModel):
    id: str


class Standing(BaseModel):
    player: str = Field(description="Tells entrants apart within this tournament")
    name: str
    place: int | None = Field(description="Null while the player is still in")
    bot: bool


class TournamentSummary(BaseModel):
    status: Literal["registering", "running", "paused", "finished"]
    cancelled: bool = Field(description="Whether it was called off, or ended early")
    tables: list[str] = Field(description="Of every stage so far")
    your_table: str | None = Field(description="Where the caller has hands to play")
    standings: list[Standing]


class You(BaseModel):
    seat: int
    chips: float = Field(description="The stack, without the stakes on the table")
    away: bool = Field(description="Whether the table has stopped waiting for you; sitting again ends it")
    secret_bets: int = Field(description="Those that you have left; 0 unless the tournament gives some")


class Range(BaseModel):
    min: float
    max: float
    step: float


class Decision(BaseModel):
    id: str
    actions: list[str]
    amounts: dict[str, Range]


class Clock(BaseModel):
    left: float = Field(description="Seconds until the house acts for whoever the table waits for")


class Seat(BaseModel):
    seat: int
    name: str = Field(description="In a tournament, as in its standings")
    bot: bool = Field(description="One of the room's bots, or a program")
    chips: float = Field(description="The stack, without the stakes on the table")
    bet: float | None = Field(description="The first stake, from when it is made until the round is paid")
    secret: bool = Field(False, description=_SECRET.format("`bet` is null"))


class Result(BaseModel):
    outcome: str = Field(examples=["win", "lose", "push"])
    net: float


class Hand(BaseModel):
    cards: list[str] = Field(examples=[["AS", "10H"]])
    total: str = Field(examples=["16", "soft 17", "blackjack", "bust 23"])
    stake: float | None = Field(description="Null while the bet is secret")
    doubled: bool
    surrendered: bool
    result: Result | None = Field(description="Null until it is settled")


class BlackjackSeat(BaseModel):
    seat: int
    chips: float = Field(description="The stack, without the stakes on the table")
    bet: float | None
    insurance: float | None = Field(description="0 for none")
    insurance_net: float | None = Field(description="Null until insurance is settled")
    hands: list[Hand] = Field(description="More than one after a split")
    secret: bool = Field(False, description=_SECRET.format("`bet` and `insurance` are null"))
    insured: bool = Field(False, description="Only where `insurance` is null and the seat took some")


class Dealer(BaseModel):
    cards: list[str] = Field(description="The up card first; a hole card is ??", examples=[["10H", "??"]])


class Turn(BaseModel):
    seat: int
    hand: int = Field(description="Which of the seat's hands, from 0")


class BlackjackRound(BaseModel):
    dealer: Dealer
    turn: Turn | None
    seats: list[BlackjackSeat] = Field(description="Those who bet, in order of play")


class Call(BaseModel):
    spread: int | None = Field(description="The ranks between the two cards; null if there are none")


class RedDogSeat(BaseModel):
    seat: int
    bet: float
    raised: float = Field(description="What a double added")
    result: Result | None = Field(description="Null until it is settled")


class RedDogRound(BaseModel):
    cards: list[str]
    call: Call
    seats: list[RedDogSeat] = Field(description="Those who bet")


class SeatStanding(BaseModel):
    seat: int
    chips: float = Field(description="The stack before this hand")
    state: Literal["in", "waiting", "through", "out"] = Field(
        description="Only those who are in play this hand. One who waits does not know their fate yet"
    )


class TournamentTable(BaseModel):
    """How this table stands. In a playoff the hands, places and stacks are the playoff's."""

    id: str = Field(description="The tournament's")
    hand: int = Field(description="The present one, from 1")
    hands: int
    advance: int = Field(description="Places that go on from here; 0 if the whole field is ranked together")
    knockouts: list[int] = Field(description="The hands after which the shortest stack goes out")
    button: int | None = Field(description="The seat that bets and plays first; null once play is over")
    playoff: bool
    finished: bool
    standings: list[SeatStanding]


class View(BaseModel):
    """The promised part of a view. The rest serves the pages, and may change."""

    game: str = Field(examples=["blackjack", "red-dog"])
    rules: dict[str, Any] = Field(description="Every setting of the game")
    phase: Literal["betting", "playing"]
    clock: Clock | None
    seats: list[Seat]
    round: BlackjackRound | RedDogRound | None = Field(
        description="The round in play. During the bets it is the last one, or null"
    )
    tournament: TournamentTable | None
    you: You | None
    decision: Decision | None
    commitment: str
