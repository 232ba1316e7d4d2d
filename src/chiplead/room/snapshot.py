"""A table as the database keeps it. Its round is a start and moves, played again on loading."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.json import Decoder
from pydantic import TypeAdapter

from chiplead.core.chips import Chips
from chiplead.core.json import dumps
from chiplead.core.round import Move
from chiplead.games import GAMES
from chiplead.records.proof import Proof
from chiplead.room import dealing
from chiplead.room.contest import Contest
from chiplead.room.table import Bet, Seat, Table


class _Round(Struct):
    stacks: list[tuple[int, Chips]]
    moves: tuple[Move, ...]
    by_house: tuple[int, ...]
    secret: str
    seeds: list[str]
    shoe: str


class _Table(Struct, omit_defaults=True):
    """Bytes are in hex. A new field, here or in Seat, needs a default."""

    id: str
    owner: str
    clock: int | float
    sequence: int
    tickets: int
    hand: int
    deadline: float | None
    game: str
    rules: Any
    chips: Chips
    shoe: str
    secret: str
    seats: list[tuple[int, Seat]]
    bets: list[tuple[int, Chips, str, bool]]
    contest: Any = None
    round: _Round | None = None
    asked_at: dict[int, float] = {}
    changed_at: float | None = None


_read = Decoder(_Table).decode


def save(table: Table) -> str:
    saved = _Table(
        id=table.id,
        owner=table.owner,
        clock=table.clock,
        sequence=table.sequence,
        tickets=table.tickets,
        hand=table.hand,
        deadline=table.deadline,
        asked_at=dict(table.asked_at),
        changed_at=table.changed_at,
        game=table.rules.game,
        rules=table.rules.json,
        chips=table.chips,
        shoe=table.shoe.hex(),
        secret=table.secret.hex(),
        seats=list(table.seats.items()),
        bets=[(number, bet.amount, bet.seed.hex(), bet.by_house) for number, bet in table.bets.items()],
    )
    if table.contest:
        saved.contest = _contests().dump_python(table.contest, mode="json", exclude_defaults=True)
    if (round := table.round) and (proof := table.proof):
        stacks, seeds = list(round.stacks.items()), list(map(bytes.hex, proof.seeds))
        saved.round = _Round(stacks, round.moves, table.by_house, proof.secret.hex(), seeds, proof.shoe.hex())
    return dumps(saved)


def load(text: str) -> Table:
    saved = _read(text)
    table = Table(
        id=saved.id,
        owner=saved.owner,
        clock=saved.clock,
        sequence=saved.sequence,
        tickets=saved.tickets,
        hand=saved.hand,
        deadline=saved.deadline,
        asked_at=saved.asked_at,
        changed_at=saved.changed_at,
        rules=GAMES[saved.game].rules.from_dict(saved.rules),
        chips=saved.chips,
        shoe=bytes.fromhex(saved.shoe),
        secret=bytes.fromhex(saved.secret),
        seats=dict(saved.seats),
        bets={number: Bet(amount, bytes.fromhex(seed), house) for number, amount, seed, house in saved.bets},
        contest=saved.contest and _contests().validate_python(saved.contest),
    )
    if played := saved.round:
        seeds = tuple(map(bytes.fromhex, played.seeds))
        table.proof = Proof(bytes.fromhex(played.secret), seeds, bytes.fromhex(played.shoe))
        table.by_house = played.by_house
        round = dealing.start(table.rules, dict(played.stacks), table.proof)
        for move in played.moves:
            round, _ = round.apply(move.seat, move.action)
        table.round = round
    return table


@cache
def _contests() -> TypeAdapter[Contest]:
    return TypeAdapter(Contest)
