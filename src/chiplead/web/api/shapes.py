"""The bodies and replies of the public API."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from chiplead.room.names import LONGEST_NAME
from chiplead.web.transport.refusals import Refusal

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused; nothing has changed"},
    503: {"model": Refusal, "description": "Storage is down; nothing has changed"},
}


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
    action: str = Field(max_length=100, examples=["bet 10"])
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
    chips: float = Field(description="The stack, without the stakes on the table")


class Range(BaseModel):
    min: float
    max: float
    step: float


class Decision(BaseModel):
    id: str
    actions: list[str]
    amounts: dict[str, Range]


class View(BaseModel):
    """The promised part of a view. The rest serves the pages, and may change."""

    you: You | None
    decision: Decision | None
    commitment: str
