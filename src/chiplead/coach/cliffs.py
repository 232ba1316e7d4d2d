"""Whether a fact about a bet is why the advised range ends where it does."""

from collections.abc import Callable

from chiplead.coach.advice import Advice
from chiplead.core.actions import Action
from chiplead.core.chips import Chips

# A fact is the reason for a bet only if the chance drops this much just where it stops being true.
_CLIFF = 0.003


class Cliffs:
    def __init__(self, advice: Advice) -> None:
        legal, best = advice.options["bet"], advice.choices[0]
        assert legal
        assert best.least
        assert best.most
        self._advice, self._legal, self._least, self._most = advice, legal, best.least, best.most

    def is_why_no_less(self, holds: Callable[[Chips], bool]) -> bool:
        return self._is_why(holds, self._least, self._legal.min)

    def is_why_no_more(self, holds: Callable[[Chips], bool]) -> bool:
        return self._is_why(holds, self._most, self._legal.max)

    def _is_why(self, holds: Callable[[Chips], bool], inside: Chips, outside: Chips) -> bool:
        """Whether it holds to this end of the range, and the chance falls off where it no longer does."""
        if not holds(inside) or holds(outside):
            return False
        step, at_the_end = self._legal.step, self._chance(inside)
        while abs(inside - outside) > step:
            middle = (inside + outside) / 2 // step * step
            inside, outside = (middle, outside) if holds(middle) else (inside, middle)
        fall = self._chance(inside) - self._chance(outside)
        # Or else something nearer to the range counts for more.
        return fall >= max(_CLIFF, at_the_end - self._chance(inside))

    def _chance(self, bet: Chips) -> float:
        return self._advice.chance(Action("bet", bet))
