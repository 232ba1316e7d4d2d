"""Marking a round at a practice table, by the exact odds that its hints give."""

from collections.abc import Mapping, Sequence
from typing import Any

from chiplead.bots.bot import Decision
from chiplead.coach.hints import hint_in_chips
from chiplead.games import start_round
from chiplead.records.proof import discards
from chiplead.records.record import parse_record


def best_plays(data: Mapping[str, Any], wanted: Sequence[bool]) -> list[bool | None]:
    """For each move after the bets, whether it was best. None if it is not wanted, or was no choice."""
    record = parse_record(data)
    seen = discards(bytes(data["proof"]["shoe"]), record.rules.decks)
    round = start_round(record.rules, record.stacks, record.cards)
    marks: list[bool | None] = []
    for move in record.moves:
        if move.verb != "bet":
            decision, choice = Decision.in_round(round, move.seat, None), None
            if wanted[len(marks)] and len(decision.options) > 1 and (hint := hint_in_chips(decision, seen)):
                choice = hint.worth(move.action)
            marks.append(not choice.regret if choice else None)
        round, _ = round.apply(move.seat, move.action)
    return marks
