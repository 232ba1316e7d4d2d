"""What a seat's choices are worth, from the cards that everyone at the table has seen."""

from collections import Counter
from dataclasses import dataclass

from chiplead.blackjack.hands import points
from chiplead.blackjack.rules import HANDS_A_DECK, BlackjackRules
from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.blackjack.view import BlackjackView
from chiplead.bots.bot import Decision
from chiplead.coach.explain import advice_at, percent
from chiplead.core.cards import DECK, Card, parse_card
from chiplead.records import proof
from chiplead.red_dog.chances import answers
from chiplead.red_dog.rules import RedDogRules
from chiplead.room import flow, jobs, seating, turns
from chiplead.room.engines import Engines
from chiplead.room.errors import NotAllowed
from chiplead.room.table import Table
from chiplead.room.workers import Urgency

_NOT_WORTH_SAYING = 0.005  # chips
_NO_FIGURE = "No figure for bets in a leaderboard: the cut depends on other tables."


@dataclass(frozen=True, slots=True)
class Choice:
    verb: str
    figure: str
    regret: str  # what to say if it is taken; nothing, unless it is a mistake
    up_to: float | None = None  # the largest amount that this stands for


@dataclass(frozen=True, slots=True)
class Hint:
    best: str
    words: str
    choices: list[Choice]


def allows_hints(table: Table) -> bool:
    return not table.contest or table.contest.coach


async def hint(engines: Engines, table: Table, player: str, decision_id: str) -> Hint | None:
    number = seating.own_seat(table, player)
    if not allows_hints(table):
        raise NotAllowed("the host of this tournament allows no hints")
    if decision_id != table.decision_id(number) or not flow.options(table, number):
        return None  # that decision has passed
    decision = turns.decision_of(table, number)
    if decision.tournament and decision.tournament.advance:
        return await _coach_hint(engines, table, decision)
    if not decision.view:
        return Hint("", _NO_FIGURE, []) if decision.tournament else None
    if isinstance(decision.rules, RedDogRules):
        bet = next(float(box.bet) for box in decision.view.seats if box.seat == number)
        values = answers(decision.rules, *decision.view.cards)
        return _in_chips({verb: bet * values[verb] for verb in decision.options})
    return await _blackjack_hint(engines, decision, list(proof.discards(table.shoe, table.rules.decks)))


def model_of_rivals(table: Table, number: int) -> str:
    """People are taken for experts."""
    kinds = {seat.bot or "expert" for other, seat in table.seats.items() if other != number}
    return kinds.pop() if len(kinds) == 1 else "expert"


async def _coach_hint(engines: Engines, table: Table, decision: Decision) -> Hint:
    advice = await engines.once(
        (table.id, table.decision_id(decision.seat)),
        engines.coach,
        Urgency.AT_TABLE,
        advice_at,
        decision,
        proof.discards(table.shoe, table.rules.decks),
        {number: seat.name for number, seat in table.seats.items()},
        model := model_of_rivals(table, decision.seat),
        bool(table.contest and table.contest.final),
    )
    best, choices = advice.choices[0], []
    for choice in sorted(advice.choices, key=lambda choice: choice.most or 0):
        cost = best.chance - choice.chance
        regret = f"That cost {100 * cost:.1f} points: {best} was best." if cost > advice.tolerance else ""
        choices.append(
            Choice(choice.verb, percent(choice.chance), regret, (choice.most and float(choice.most)) or None)
        )
    basis = f"±{100 * advice.error:.1f}, {model} rivals" if advice.error else "exact"
    return Hint(best.verb, f"{advice.headline} ({basis})", choices)


async def _blackjack_hint(engines: Engines, decision: Decision, discards: list[Card]) -> Hint:
    rules, options, view = decision.rules, decision.options, decision.view
    assert isinstance(rules, BlackjackRules)
    assert isinstance(view, BlackjackView)
    assert view.turn
    up_card = parse_card(view.dealer.cards[0])
    hands = [hand for seat in view.seats for hand in seat.hands]
    on_table = [up_card, *(card for hand in hands for card in hand.cards)]
    if len(discards) + len(on_table) >= len(DECK) * rules.decks:
        discards = []  # they are being dealt again
    if insurance := options.get("insure"):
        unseen = Counter(DECK * rules.decks) - Counter(discards + on_table)
        tens = sum(count for card, count in unseen.items() if points(card) == 10)
        worth = (INSURANCE_ODDS + 1) * tens / unseen.total() - 1
        return _in_chips({"decline": 0, "insure": worth * float(insurance.max)})
    seat = view.seat(decision.seat)
    more_hands = min(rules.max_hands - len(seat.hands), HANDS_A_DECK * rules.decks - len(hands))
    values, exact = await engines.odds.run(
        Urgency.AT_TABLE,
        jobs.play_values,
        rules,
        seat.hands[view.turn.hand].cards,
        up_card,
        (discards, on_table),
        list(options),
        len(seat.hands) > 1,
        1 + min(more_hands, int(seat.chips // seat.bet)),
    )
    if double := options.get("double"):
        values["double"] *= float(1 + double.max / seat.bet) / 2
    return _in_chips({verb: value * float(seat.bet) for verb, value in values.items()}, exact=exact)


def _in_chips(values: dict[str, float], *, exact: bool = True) -> Hint:
    best = max(values, key=values.__getitem__)
    choices = []
    for verb, value in values.items():
        cost = values[best] - value
        regret = f"That cost {cost:,.2f} chips on average: {best} was better than {verb}."
        choices.append(Choice(verb, _signed(value), regret if cost >= _NOT_WORTH_SAYING else ""))
    caveat = "" if exact else " Rough: the shoe may run out."
    return Hint(
        best, f"{best.capitalize()} is best: {_signed(values[best])} chips on average.{caveat}", choices
    )


def _signed(value: float) -> str:
    return f"{value:+,.{2 if abs(value) < 1000 else 0}f}".replace("-", "−") if value else "0"
