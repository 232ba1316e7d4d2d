"""Why a choice is best, as facts about the stacks. Each holds for every amount in the advised range.

Reviews store them as JSON, so a kind keeps its name and a new field needs a default.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from chiplead.core.chips import Chips


class _Reason(Struct, frozen=True, tag_field="kind", tag=True):
    pass


class _AboutRival(_Reason, frozen=True):
    rival: int  # a seat


class Safe(_Reason, frozen=True):
    """No cards can take the place away, or the `target`."""

    target: Chips | None = None


class Hopeless(_Reason, frozen=True):
    """No choice has a chance: for certain if `proven`, and else as far as the coach can see."""

    proven: bool
    target: Chips | None = None


class AnyBet(_Reason, frozen=True):
    """All are as good as each other."""


class Wait(_Reason, frozen=True):
    """The minimum is as good as any, and there are more hands to come."""


class High(_AboutRival, frozen=True):
    """Ahead if both win. A rival who has yet to bet is taken to bet all that they may."""

    has_bet: bool


class Low(_AboutRival, frozen=True):
    """More unbet chips. A rival who has yet to bet is taken to bet the minimum."""

    has_bet: bool


class HighAndLow(_AboutRival, frozen=True):
    has_bet: bool


class HighOverDouble(_AboutRival, frozen=True):
    """A win passes the rival, who has bet, even if they double and win."""


class AheadEvenIfLost(_AboutRival, frozen=True):
    """A loss leaves more than the rival had before this hand."""


class PassIfWon(_AboutRival, frozen=True):
    """A win passes what the rival had before this hand."""


class HighByDoubling(_AboutRival, frozen=True):
    """A won double passes the rival's win, and a plain win does not."""


class Swing(_AboutRival, frozen=True):
    """Behind if both win, but ahead by winning while the rival loses."""


class RaiseToPass(_AboutRival, frozen=True):
    """Winning the double, or both split hands, passes the rival's `chips`; winning the bet does not."""

    chips: Chips
    settled: bool  # the rival has nothing left that can win


class SurrenderForLow(_AboutRival, frozen=True):
    """Half the bet back is more than the `chips` that a loss leaves the rival."""

    chips: Chips


class InsureToPass(_AboutRival, frozen=True):
    """With a dealer's blackjack it passes the rival as they stand, and declining does not."""


class WinIsEnough(_AboutRival, frozen=True):
    """A win passes all that the rival, who has played, can have; a push does not."""


class PushIsEnough(_AboutRival, frozen=True):
    """A push passes all that the rival, who has played, can have; a loss does not."""


class LowWithoutHigh(_AboutRival, frozen=True):
    """Ahead if both lose, and behind if both win."""


class NeitherHighNorLow(_AboutRival, frozen=True):
    """Behind if both lose and if both win, but ahead by winning while the rival loses."""


Result: TypeAlias = Literal["win", "blackjack", "double", "split", "push", "surrender", "insurance", "loss"]


class Reaches(_Reason, frozen=True):
    """This result leaves the target or more; if `to_spare`, also a minimum bet for each later hand.

    A double and a split are won, and insurance meets a dealer's blackjack.
    """

    target: Chips
    by: Result
    to_spare: bool


class SecondTry(_Reason, frozen=True):
    """After a loss, one bet that wins can still reach the target."""

    target: Chips


class TwoWins(_Reason, frozen=True):
    """After a win, which falls short, one more bet that wins can reach the target."""

    target: Chips


class Chart(_Reason, frozen=True):
    """What basic strategy does with this hand."""

    verb: str


Reason: TypeAlias = (
    Safe
    | Hopeless
    | AnyBet
    | Wait
    | High
    | Low
    | HighAndLow
    | HighOverDouble
    | AheadEvenIfLost
    | PassIfWon
    | HighByDoubling
    | Swing
    | RaiseToPass
    | SurrenderForLow
    | InsureToPass
    | WinIsEnough
    | PushIsEnough
    | LowWithoutHigh
    | NeitherHighNorLow
    | Reaches
    | SecondTry
    | TwoWins
    | Chart
)
