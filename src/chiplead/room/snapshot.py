"""A table as the database keeps it. Its round is a start and moves, played again on loading."""

from functools import cache
from typing import Any

import orjson
from msgspec.structs import asdict
from pydantic import TypeAdapter

from chiplead.core.actions import Action
from chiplead.core.chips import Chips
from chiplead.core.json import dumps
from chiplead.games import GAMES
from chiplead.records.proof import Proof
from chiplead.room import dealing
from chiplead.room.contest import Contest
from chiplead.room.table import Bet, Seat, Table

_PLAIN = ("id", "owner", "clock", "sequence", "tickets", "hand", "deadline")


def save(table: Table) -> str:
    data = {name: getattr(table, name) for name in _PLAIN} | {
        "game": table.rules.game,
        "rules": table.rules,
        "chips": table.chips,
        "shoe": table.shoe.hex(),
        "secret": table.secret.hex(),
        "seats": [(number, asdict(seat)) for number, seat in table.seats.items()],
        "bets": [(number, bet.amount, bet.seed.hex(), bet.by_house) for number, bet in table.bets.items()],
    }
    if table.contest:
        data["contest"] = _contests().dump_python(table.contest, mode="json", exclude_defaults=True)
    if table.round and table.proof:
        data["round"] = {
            "stacks": list(table.round.stacks.items()),
            "moves": [(move.seat, move.action.verb, move.action.amount) for move in table.round.moves],
            "by_house": table.by_house,
            "secret": table.proof.secret.hex(),
            "seeds": [seed.hex() for seed in table.proof.seeds],
            "shoe": table.proof.shoe.hex(),
        }
    return dumps(data)


def load(text: str) -> Table:
    data = orjson.loads(text)
    table = Table(
        **{name: data[name] for name in _PLAIN},
        rules=GAMES[data["game"]].rules.from_dict(data["rules"]),
        chips=_chips(data["chips"]),
        shoe=bytes.fromhex(data["shoe"]),
        secret=bytes.fromhex(data["secret"]),
        seats={number: _seat(seat) for number, seat in data["seats"]},
        bets={n: Bet(_chips(amount), bytes.fromhex(seed), house) for n, amount, seed, house in data["bets"]},
    )
    if "contest" in data:
        table.contest = _contests().validate_python(data["contest"])
    if saved := data.get("round"):
        seeds = tuple(map(bytes.fromhex, saved["seeds"]))
        table.proof = Proof(bytes.fromhex(saved["secret"]), seeds, bytes.fromhex(saved["shoe"]))
        table.by_house = tuple(saved["by_house"])
        round = dealing.start(
            table.rules, {seat: _chips(chips) for seat, chips in saved["stacks"]}, table.proof
        )
        for seat, verb, amount in saved["moves"]:
            round, _ = round.apply(seat, Action(verb, amount and _chips(amount)))
        table.round = round
    return table


@cache
def _contests() -> TypeAdapter[Contest]:
    return TypeAdapter(Contest)


def _chips(number: float) -> Chips:
    return Chips(str(number))


def _seat(data: dict[str, Any]) -> Seat:
    data["chips"] = _chips(data["chips"])
    data["last_bet"] = data["last_bet"] and _chips(data["last_bet"])
    return Seat(**data)
