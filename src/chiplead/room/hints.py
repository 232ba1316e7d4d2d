"""Who may have a hint at a table, and which engine gives it."""

from chiplead.coach.hints import Hint, hint_in_chips, hint_in_points
from chiplead.records.proof import discards
from chiplead.room import flow, seating, turns
from chiplead.room.engines import Engines
from chiplead.room.errors import NotAllowed
from chiplead.room.table import Table
from chiplead.room.workers import Urgency


def allows_hints(table: Table) -> bool:
    return not table.contest or table.contest.coach


def model_of_rivals(table: Table, number: int) -> str:
    """People are taken for experts."""
    kinds = {seat.bot or "expert" for other, seat in table.seats.items() if other != number}
    return kinds.pop() if len(kinds) == 1 else "expert"


async def hint(engines: Engines, table: Table, player: str, decision_id: str) -> Hint | None:
    """None once the decision has passed."""
    number = seating.own_seat(table, player)
    if not allows_hints(table):
        raise NotAllowed("the host of this tournament allows no hints")
    if decision_id != table.decision_id(number) or number not in flow.offers(table):
        return None
    decision, seen = turns.decision_of(table, number), discards(table.shoe, table.rules.decks)
    if table.contest and table.contest.heat.current.places:
        names = {each: seat.name for each, seat in table.seats.items()}
        asked = decision, seen, names, model_of_rivals(table, number), table.contest.final
        return await engines.once(
            (table.id, decision_id), engines.coach, Urgency.AT_TABLE, hint_in_points, *asked
        )
    if "stand" in decision.options:
        return await engines.once(
            (table.id, decision_id), engines.odds, Urgency.AT_TABLE, hint_in_chips, decision, seen
        )
    return hint_in_chips(decision, seen)
