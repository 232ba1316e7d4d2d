"""What a seat's choices are worth, in words, from the cards that everyone at the table has seen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import singledispatch

from chiplead.blackjack.hands import points
from chiplead.blackjack.rules import HANDS_A_DECK, BlackjackRules
from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.bots.bot import Decision
from chiplead.coach.advice import percent
from chiplead.coach.explain import advice_at
from chiplead.core.cards import DECK, Card, parse_card
from chiplead.core.rules import Rules
from chiplead.red_dog.chances import answers
from chiplead.red_dog.rules import RedDogRules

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


def hint_in_points(
    decision: Decision, discards: Sequence[Card], names: Mapping[int, str], model: str, final: bool
) -> Hint:
    """By the chance to advance."""
    advice = advice_at(decision, discards, names, model, final)
    best, choices = advice.choices[0], []
    for choice in sorted(advice.choices, key=lambda choice: choice.most or 0):
        cost = best.chance - choice.chance
        regret = f"That cost {100 * cost:.1f} points: {best} was best." if cost > advice.tolerance else ""
        up_to = float(choice.most) if choice.most else None
        choices.append(Choice(choice.verb, percent(choice.chance), regret, up_to))
    chance = f"{percent(best.chance).capitalize()} to {'win the table' if final else 'advance'}"
    basis = f"±{100 * advice.error:.1f}, {model} rivals" if advice.error else "exact"
    return Hint(best.verb, f"{advice.headline}. {chance} ({basis}).", choices)


def hint_in_chips(decision: Decision, discards: Sequence[Card]) -> Hint | None:
    """By the exact odds, if the game has them."""
    if not decision.view:
        return Hint("", _NO_FIGURE, []) if decision.tournament else None
    return _hint_in_chips(decision.rules, decision, discards)


def needs_compiler(decision: Decision) -> bool:
    """Whether `hint_in_chips` would load Numba, and so must not be called in the server's process."""
    return _needs_compiler(decision.rules, decision)


@singledispatch
def _hint_in_chips(rules: Rules, decision: Decision, discards: Sequence[Card]) -> Hint | None:
    return None


@singledispatch
def _needs_compiler(rules: Rules, decision: Decision) -> bool:
    return False


@_hint_in_chips.register
def _red_dog_hint(rules: RedDogRules, decision: Decision, discards: Sequence[Card]) -> Hint:
    view = decision.view
    bet = next(float(box.bet) for box in view.seats if box.seat == decision.seat)
    values = answers(rules, *view.cards)
    return _worded({verb: bet * values[verb] for verb in decision.options})


@_needs_compiler.register
def _blackjack_needs_compiler(rules: BlackjackRules, decision: Decision) -> bool:
    """For a play, but not for a bet or insurance."""
    return "stand" in decision.options


@_hint_in_chips.register
def _blackjack_hint(rules: BlackjackRules, decision: Decision, discards: Sequence[Card]) -> Hint:
    view = decision.view
    held = (card for seat in view.seats for hand in seat.hands for card in hand.cards)
    on_table = [parse_card(view.dealer.cards[0]), *held]
    if len(discards) + len(on_table) >= len(DECK) * rules.decks:
        discards = ()  # they are being dealt again
    if insurance := decision.options.get("insure"):
        unseen = Counter(DECK * rules.decks) - Counter([*discards, *on_table])
        tens = sum(count for card, count in unseen.items() if points(card) == 10)
        worth = (INSURANCE_ODDS + 1) * tens / unseen.total() - 1
        return _worded({"decline": 0, "insure": worth * float(insurance.max)})
    from chiplead.odds.decision import TooFewCards

    try:
        return _worded(_play_values(rules, decision, [*discards, *on_table]))
    except TooFewCards:
        return _worded(_play_values(rules, decision, on_table), " Rough: the shoe may run out.")


def _play_values(rules: BlackjackRules, decision: Decision, gone: Sequence[Card]) -> dict[str, float]:
    from chiplead.odds.decision import decision_values
    from chiplead.odds.shoe import Shoe

    view = decision.view
    seat = view.seat(decision.seat)
    hands_on_table = sum(len(each.hands) for each in view.seats)
    more_hands = min(
        rules.max_hands - len(seat.hands),
        HANDS_A_DECK * rules.decks - hands_on_table,
        seat.chips // seat.bet,
    )
    values = decision_values(
        rules,
        seat.hands[view.turn.hand].cards,
        parse_card(view.dealer.cards[0]),
        Shoe.without(rules.decks, gone),
        decision.options,
        from_split=len(seat.hands) > 1,
        room_for_hands=1 + int(more_hands),
    )
    if double := decision.options.get("double"):
        values["double"] *= float(1 + double.max / seat.bet) / 2
    return {verb: value * float(seat.bet) for verb, value in values.items()}


def _worded(values: dict[str, float], caveat: str = "") -> Hint:
    best = max(values, key=values.__getitem__)
    choices = []
    for verb, value in values.items():
        cost = values[best] - value
        regret = f"That cost {cost:,.2f} chips on average: {best} was better than {verb}."
        choices.append(Choice(verb, _signed(value), regret if cost >= _NOT_WORTH_SAYING else ""))
    return Hint(
        best, f"{best.capitalize()} is best: {_signed(values[best])} chips on average.{caveat}", choices
    )


def _signed(value: float) -> str:
    if not value:
        return "0"
    decimals = 2 if abs(value) < 1000 else 0
    return f"{value:+,.{decimals}f}".replace("-", "−")
