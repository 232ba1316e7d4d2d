"""What a table tells those who look at it. Every field is named here, so nothing else can get out."""

from collections.abc import Sequence

from orjson import Fragment

from chiplead.core.json import to_json
from chiplead.core.round import Event
from chiplead.records.proof import commitment
from chiplead.room import flow
from chiplead.room.table import Table

_NO_SEAT = {"owner": False, "you": None, "decision": None}


class Views:
    """Everyone's view of one moment. All cards are face up, so most of it is written only once."""

    def __init__(
        self,
        table: Table,
        seconds_left: float | None,
        events: Sequence[Event] | None = None,
        earlier: "Views | None" = None,
    ) -> None:
        self._owner, self._round = table.owner, table.round
        # The last round stays on show through all the bets.
        self._round_shown: Fragment = (
            earlier._round_shown
            if earlier and earlier._round is table.round
            else Fragment(to_json(table.round and table.round.view()))
        )
        self._endings: dict[str | None, bytes] = {}
        clock = None if seconds_left is None else {"seconds": table.clock, "left": round(seconds_left, 2)}
        shared = {
            "id": table.id,
            "game": table.rules.game,
            "sequence": table.sequence,
            "rules": table.rules,
            "capacity": table.game.seats,
            "hand": table.hand,
            "phase": "playing" if table.in_play else "betting",
            "commitment": commitment(table.secret, table.shoe),
            "clock": clock,
            "seats": self._seats(table),
            "round": self._round_shown,
            "tournament": table.contest and table.contest.view(),
        }
        if events is not None:
            shared["events"] = events
        self._opening = to_json(shared)[:-1] + b","

    def seen_by(self, player: str | None) -> bytes:
        ending = self._endings.get(player) or to_json(_NO_SEAT | {"owner": player == self._owner})[1:]
        return self._opening + ending

    def _seats(self, table: Table) -> list[dict[str, object]]:
        """What everyone sees of each. What only its player sees goes into their ending."""
        stacks, waiting, offers = table.stacks(), flow.waiting(table), flow.offers(table)
        practice, betting, shown = not table.contest, not table.in_play, []
        for number, seat in sorted(table.seats.items()):
            bet, away = table.bets.get(number), seat.away
            shown.append(
                {
                    "seat": number,
                    "name": seat.name,
                    "bot": seat.bot is not None,
                    "chips": stacks[number],
                    "bet": bet and bet.amount,
                    "away": away,
                    "leaving": seat.leaving,
                    "waiting": number in waiting,
                }
            )
            if not seat.player:
                continue
            you = {
                "seat": number,
                "chips": stacks[number],
                "last_bet": seat.last_bet,
                "away": away,
                "can_clear": practice and bet is not None,
                "broke": practice and betting and seat.chips < table.rules.min_bet,
            }
            decision = None
            if options := offers.get(number):
                amounts = {verb: amounts for verb, amounts in options.items() if amounts}
                decision = {"id": table.decision_id(number), "actions": list(options), "amounts": amounts}
            own = {"owner": seat.player == self._owner, "you": you, "decision": decision}
            self._endings[seat.player] = to_json(own)[1:]
        return shown
