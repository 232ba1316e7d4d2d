"""What a table tells those who look at it. Every field is named here, so nothing else can get out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from chiplead.core.chips import Chips
from chiplead.core.json import to_json
from chiplead.core.round import Event
from chiplead.records.proof import commitment
from chiplead.room import flow
from chiplead.room.seating import is_broke
from chiplead.room.table import Table


class Views:
    """Everyone's view of one moment. All cards are face up, so most of it is written only once."""

    def __init__(
        self, table: Table, seconds_left: float | None, events: Sequence[Event] | None = None
    ) -> None:
        self._table, self._waiting = table, flow.waiting(table)
        self._stacks = {number: table.stack(number) for number in table.seats}
        self._numbers = {seat.player: number for number, seat in table.seats.items() if seat.player}
        self._betting = not table.in_play
        shared = self._shared(seconds_left)
        if events is not None:
            shared["events"] = events
        self._opening = to_json(shared)[:-1]

    def seen_by(self, player: str | None) -> bytes:
        table, number = self._table, self._numbers.get(player or "")
        you = decision = b"null"
        if number:
            seat, practice = table.seats[number], not table.contest
            broke = practice and self._betting and is_broke(table, number)
            you = _you(
                number,
                self._stacks[number],
                seat.last_bet,
                seat.away,
                practice and number in table.bets,
                broke,
            )
            if (self._betting or number in self._waiting) and (options := flow.options(table, number)):
                amounts = {verb: amounts for verb, amounts in options.items() if amounts}
                decision = to_json(
                    {"id": table.decision_id(number), "actions": list(options), "amounts": amounts}
                )
        owner = b"true" if player == table.owner else b"false"
        return b'%b,"owner":%b,"you":%b,"decision":%b}' % (self._opening, owner, you, decision)

    def _shared(self, seconds_left: float | None) -> dict[str, Any]:
        table = self._table
        return {
            "id": table.id,
            "game": table.rules.game,
            "sequence": table.sequence,
            "rules": table.rules,
            "capacity": table.game.seats,
            "hand": table.hand,
            "phase": "playing" if table.in_play else "betting",
            "commitment": commitment(table.secret, table.shoe),
            "clock": None
            if seconds_left is None
            else {"seconds": table.clock, "left": round(seconds_left, 2)},
            "seats": [
                {
                    "seat": number,
                    "name": seat.name,
                    "bot": bool(seat.bot),
                    "chips": self._stacks[number],
                    "bet": table.bets[number].amount if number in table.bets else None,
                    "away": seat.away,
                    "leaving": seat.leaving,
                    "waiting": number in self._waiting,
                }
                for number, seat in sorted(table.seats.items())
            ],
            "round": table.round and table.round.view(),
            "tournament": table.contest and table.contest.view(),
        }


@lru_cache(maxsize=16_384)
def _you(seat: int, chips: Chips, last_bet: Chips | None, away: bool, can_clear: bool, broke: bool) -> bytes:
    you = {
        "seat": seat,
        "chips": chips,
        "last_bet": last_bet,
        "away": away,
        "can_clear": can_clear,
        "broke": broke,
    }
    return to_json(you)
