"""What a bot is given, and what it must answer."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

from chiplead.bots.chart import Chart
from chiplead.core.actions import Action, Options
from chiplead.core.chips import Chips
from chiplead.core.round import Round
from chiplead.core.rules import Rules
from chiplead.records.deal import Deal
from chiplead.tournament.situation import Situation


@dataclass(frozen=True, slots=True)
class Decision:
    """All that a player in this seat can see when it must act."""

    rules: Rules
    seat: int
    options: Options
    view: Any  # the game's own view of the round; none before the deal
    tournament: Situation | None = None
    chart: Chart | None = None  # basic strategy for these rules, once it has been derived

    @classmethod
    def in_round(
        cls, round: Round, seat: int, tournament: Situation | None, chart: Chart | None = None
    ) -> Self:
        view = _view_of(round, seat) if round.dealt else None
        return cls(round.rules, seat, round.legal(seat), view, tournament, chart)

    @classmethod
    def in_deal(
        cls, deal: Deal, seat: int, stack: Chips, tournament: Situation | None, chart: Chart | None
    ) -> Self:
        view = deal.round and _view_of(deal.round, seat)
        return cls(deal.rules, seat, deal.options(seat, stack), view, tournament, chart)


def _view_of(round: Round, seat: int) -> Any:
    return round.own_view(seat) or round.view()


class Bot(Protocol):
    def __call__(self, decision: Decision, /) -> Action | str: ...
