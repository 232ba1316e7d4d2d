"""A round of Red Dog."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Self

from chiplead.core.actions import Action, Options
from chiplead.core.cards import Cards
from chiplead.core.chips import ZERO, Chips
from chiplead.core.round import Event, Move, Round, action_event, check_stacks, draw, paid_event, result_event
from chiplead.red_dog.rules import BOXES, RedDogRules
from chiplead.red_dog.settlement import Call, call, settle
from chiplead.red_dog.view import Box, RedDogView


@dataclass(frozen=True, slots=True, kw_only=True)
class RedDogRound(Round):
    rules: RedDogRules
    boxes: tuple[Box, ...]
    call: Call | None = None

    @classmethod
    def start(cls, rules: RedDogRules, stacks: Mapping[int, Chips], cards: Cards) -> Self:
        check_stacks(rules, stacks, BOXES)
        boxes = tuple(Box(seat, chips) for seat, chips in stacks.items())
        return cls(rules=rules, stacks=stacks, cards=cards, boxes=boxes)

    @property
    def waiting(self) -> tuple[int, ...]:
        if self.finished:
            return ()
        return tuple(box.seat for box in self.boxes if not (box.answered if self.dealt else box.bet))

    @property
    def unstaked(self) -> dict[int, Chips]:
        return {box.seat: box.chips for box in self.boxes}

    def legal(self, seat: int) -> Options:
        if seat not in self.waiting:
            return {}
        box = self._box(seat)
        if not self.dealt:
            return {"bet": self.rules.bets(box.chips)}
        return {"double": None, "stay": None} if box.chips >= box.bet else {"stay": None}

    def view(self) -> RedDogView:
        return RedDogView(self.finished, self.cards_dealt, self.call, self.boxes)

    def _why_not(self, seat: int, verb: str) -> str:
        return "you do not have the chips to double" if verb == "double" else "the choice is double or stay"

    def _box(self, seat: int) -> Box:
        return next(box for box in self.boxes if box.seat == seat)

    def _play(self, seat: int, action: Action) -> tuple[Self, list[Event]]:
        box = self._box(seat)
        staked = box.bet if action.verb == "double" else action.amount or ZERO
        if action.verb == "bet":
            box = replace(box, chips=box.chips - staked, bet=staked)
        else:
            box = replace(box, chips=box.chips - staked, raised=staked, answered=True)
        boxes = tuple(box if other.seat == seat else other for other in self.boxes)
        after = replace(self, boxes=boxes, moves=(*self.moves, Move.of(seat, action)))
        events = [action_event(seat, action.verb, staked)]
        if after.waiting:
            return after, events
        return (after._turn_card(events)._pay(events) if self.dealt else after._deal(events)), events

    def _turn_card(self, events: list[Event]) -> Self:
        card = draw(self.cards, self.dealt)
        events.append({"type": "card", "seat": None, "hand": 0, "card": card, "total": ""})
        return replace(self, dealt=self.dealt + 1)

    def _deal(self, events: list[Event]) -> Self:
        events.append({"type": "deal", "seats": list(self.stacks)})
        after = self._turn_card(events)._turn_card(events)
        called = call(self.rules, self.cards[0].rank, self.cards[1].rank)
        events.append({"type": "call", **asdict(called)})
        after = replace(after, call=called)
        if called.kind == "pair":
            after = after._turn_card(events)
        return after if called.kind == "spread" else after._pay(events)

    def _pay(self, events: list[Event]) -> Self:
        ranks = [card.rank for card in self.cards_dealt]
        boxes = []
        for box in self.boxes:
            stake = box.bet + box.raised
            result = settle(self.rules, ranks, stake)
            chips = box.chips + stake + result.net
            boxes.append(replace(box, chips=chips, result=result))
            events += [result_event(box.seat, result), paid_event(box.seat, chips, self.stacks[box.seat])]
        return replace(self, boxes=tuple(boxes), finished=True)
