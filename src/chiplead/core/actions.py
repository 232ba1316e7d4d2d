"""What a player can say, and the amounts that go with it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from chiplead.core.chips import Chips, parse_chips, show, to_number
from chiplead.core.errors import IllegalAction, InvalidInput, quote, suggest

# The words of the card room. A game may know more, and need not allow all of these.
VERBS = ("bet", "insure", "decline", "hit", "stand", "double", "split", "surrender", "stay")
# In a position, it stands for the amount of a rival's secret bet.
UNKNOWN = "?"


class Action(Struct, frozen=True):
    verb: str
    amount: Chips | None = None
    secret: bool = False  # of a bet: only its maker sees the amount until the round is settled

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str, own_verbs: tuple[str, ...] = ()) -> "Action":
        words = text.lower().split()
        if secret := len(words) > 1 and words[-1] == "secret":
            words.pop()
        if not 1 <= len(words) <= 2:
            raise InvalidInput(f'{quote(text)} is not an action; write it like "hit" or "bet 10"')
        if words[0] not in (known := (*own_verbs, *VERBS)):
            raise InvalidInput(
                f"{quote(words[0])} is not an action; {suggest(words[0], dict.fromkeys(known))}"
            )
        if words[1:] == [UNKNOWN] and not secret:
            raise InvalidInput(
                f'only a secret bet can be unknown; write "bet {UNKNOWN} secret", or give the amount'
            )
        has_amount = words[1:] not in ([], [UNKNOWN])
        return cls(words[0], parse_chips(words[1]) if has_amount else None, secret)

    def __str__(self) -> str:
        if self.amount is None:
            return f"{self.verb} {UNKNOWN} secret" if self.secret else self.verb
        return f"{self.verb} {to_number(self.amount)}{' secret' if self.secret else ''}"


class Amounts(Struct, frozen=True):
    """Every multiple of `step` from `min` to `max`."""

    min: Chips
    max: Chips
    step: Chips

    @classmethod
    def up_to(cls, most: Chips, *, least: Chips, step: Chips) -> "Amounts | None":
        return cls(least, most - most % step, step) if most >= least else None

    def nearest(self, wanted: Chips) -> Chips:
        """The largest of these that is no more than `wanted`, or else the least."""
        return max(self.min, min(self.max, wanted - wanted % self.step))


# The verbs that are legal now, each with its amounts if it takes one.
Options: TypeAlias = Mapping[str, Amounts | None]


def with_amount(action: Action, amounts: Amounts | None) -> Action:
    """Check the amount of an action whose verb is legal, and fill in one that was left out."""
    verb, amount = action.verb, action.amount
    if action.secret and verb != "bet":
        raise IllegalAction('only a bet is called "secret"; whatever is added to it is hidden too')
    if amounts is None:
        if amount is not None:
            raise IllegalAction(f'"{verb}" takes no amount')
        return action
    if amount is None:
        if verb == "bet":
            raise IllegalAction(f'a bet needs an amount, like "{Action(verb, amounts.min, action.secret)}"')
        return Action(verb, amounts.max)
    if amount < amounts.min:
        raise IllegalAction(f"the least you can {verb} here is {show(amounts.min)}")
    if amount > amounts.max:
        raise IllegalAction(f"the most you can {verb} here is {show(amounts.max)}")
    if amount % 1 and amounts.step == 1:
        raise IllegalAction(f"you can {verb} only whole chips, not {show(amount)}")
    if amount % amounts.step:
        raise IllegalAction(f"{show(amount)} is not a multiple of {show(amounts.step)}")
    return action
