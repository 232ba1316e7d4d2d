"""What a table tells those who look at it. Every field is named here, so nothing else can get out."""

from collections.abc import Sequence
from typing import Any

from chiplead.core.json import dumps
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
        self._table = table
        shared = _shared(table, seconds_left)
        if events is not None:
            shared["events"] = events
        self._shared = dumps(shared)[:-1]

    def seen_by(self, player: str | None) -> str:
        return f"{self._shared},{dumps(_personal(self._table, player))[1:]}"


def _shared(table: Table, seconds_left: float | None) -> dict[str, Any]:
    waiting = flow.waiting(table)
    return {
        "id": table.id,
        "game": table.rules.game,
        "sequence": table.sequence,
        "rules": table.rules,
        "capacity": table.game.seats,
        "hand": table.hand,
        "phase": "playing" if table.in_play else "betting",
        "commitment": commitment(table.secret, table.shoe),
        "clock": None if seconds_left is None else {"seconds": table.clock, "left": round(seconds_left, 2)},
        "seats": [
            {
                "seat": number,
                "name": seat.name,
                "bot": bool(seat.bot),
                "chips": table.stack(number),
                "bet": table.bets[number].amount if number in table.bets else None,
                "away": seat.away,
                "leaving": seat.leaving,
                "waiting": number in waiting,
            }
            for number, seat in sorted(table.seats.items())
        ],
        "round": table.round and table.round.view(),
        "tournament": table.contest and table.contest.view(),
    }


def _personal(table: Table, player: str | None) -> dict[str, Any]:
    view: dict[str, Any] = {"owner": player == table.owner, "you": None, "decision": None}
    number = table.seat_of(player)
    if number is None:
        return view
    seat = table.seats[number]
    view["you"] = {
        "seat": number,
        "chips": table.stack(number),
        "last_bet": seat.last_bet,
        "away": seat.away,
        "can_clear": number in table.bets and not table.contest,
        "broke": is_broke(table, number) and not table.contest,
    }
    if options := flow.options(table, number):
        view["decision"] = {
            "id": table.decision_id(number),
            "actions": list(options),
            "amounts": {verb: amounts for verb, amounts in options.items() if amounts},
        }
    return view
