"""Going over a table afterwards: what each decision cost, and how much of the result was luck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from chiplead.coach.explain import advice_for
from chiplead.core.actions import Action
from chiplead.games import start_round
from chiplead.records.position import Position, parse_position, situation_of, write_position
from chiplead.records.proof import discards
from chiplead.records.record import parse_record

WORST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Question:
    position: dict[str, Any]
    action: str
    by_house: bool


@dataclass(frozen=True, slots=True)
class Verdict:
    """Stored as JSON, so a new field needs a default."""

    position: dict[str, Any]
    action: str
    by_house: bool
    best: str
    best_chance: float
    chance: float
    error: float
    mistake: bool
    explanation: str

    @property
    def loss(self) -> float:
        return max(0, self.best_chance - self.chance)


def questions(data: Mapping[str, Any], name: str) -> list[Question]:
    """The decisions of one player in a room's record, each with only what could be seen at the time."""
    record = parse_record(data)
    names = dict(enumerate(record.names, 1))
    seen = discards(bytes(data["proof"]["shoe"]), record.rules.decks)
    round = start_round(record.rules, record.stacks, record.cards)
    found = []
    for at, move in enumerate(record.moves):
        if names[move.seat] == name:
            position = Position(round, names, situation_of(round, data["tournament"]), seen)
            found.append(Question(write_position(position), str(move.action), at in record.by_house))
        round, _ = round.apply(move.seat, move.action)
    return found


def judge(question: Question, opponents: str, final: bool) -> Verdict:
    advice = advice_for(parse_position(question.position), opponents, final=final)
    action = question.action
    return Verdict(
        question.position,
        action,
        question.by_house,
        str(advice.choices[0]),
        advice.chance(advice.best),
        advice.chance(Action.parse(action)),
        advice.error,
        advice.is_mistake(action),
        advice.explanation,
    )


@dataclass(frozen=True, slots=True)
class Account:
    """The result is the chance at the start, less what mistakes cost, plus luck."""

    start: float
    mistakes: float
    luck: float

    @classmethod
    def of(cls, verdicts: Sequence[Verdict], result: float) -> "Account":
        start = verdicts[0].best_chance
        mistakes = sum(each.loss for each in verdicts if each.mistake)
        return cls(start, mistakes, result - start + mistakes)
