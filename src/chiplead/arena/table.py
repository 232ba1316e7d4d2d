"""A table with no clock and no server: it asks each seat in turn, and waits for as long as that takes."""

from collections.abc import Callable, Mapping
from random import Random

from chiplead.bots.bot import Bot, Decision
from chiplead.bots.chart import Chart
from chiplead.core.actions import Action
from chiplead.core.chips import Chips
from chiplead.core.errors import at
from chiplead.core.events import Event
from chiplead.core.rules import Rules
from chiplead.games import GAMES
from chiplead.records.deal import Deal
from chiplead.records.proof import SECRET_BYTES
from chiplead.tournament.heat import Heat
from chiplead.tournament.settings import TournamentSettings
from chiplead.tournament.situation import check_secret


class OfflineTable:
    """`on_events` hears what each action led to."""

    def __init__(
        self,
        rules: Rules,
        rng: Random,
        chart: Chart | None = None,
        on_events: Callable[[list[Event]], None] = lambda events: None,
    ) -> None:
        self.rules, self._rng, self._chart, self._on_events = rules, rng, chart, on_events
        self.deal = Deal.first(rules, b"")  # in play, or else the last; each round draws its own secret

    def play_round(
        self, stacks: Mapping[int, Chips], players: Mapping[int, Bot], heat: Heat | None = None
    ) -> dict[int, Chips]:
        """The stacks afterwards."""
        secret = self._rng.randbytes(SECRET_BYTES)
        self.deal = self.deal.following(secret) if self.deal.round else Deal.first(self.rules, secret)
        for seat in stacks:
            self._ask(players[seat], seat, stacks[seat], heat)
        self.deal, events = self.deal.close_bets(stacks)
        self._on_events(events)
        while (round := self.deal.round) and round.waiting:
            seat = round.waiting[0]
            self._ask(players[seat], seat, stacks[seat], heat)
        return {seat: self.deal.unstaked(seat, stack) for seat, stack in stacks.items()}

    def play_hand(self, heat: Heat, players: Mapping[int, Bot]) -> Heat:
        stacks = self.play_round(heat.situation({}).stacks, players, heat)
        return heat.spend_secret_bets(self.deal.secret_seats).after_hand(stacks)

    def play_heat(self, heat: Heat, players: Mapping[int, Bot]) -> Heat:
        while not heat.finished:
            heat = self.play_hand(heat, players)
        return heat

    def _ask(self, player: Bot, seat: int, stack: Chips, heat: Heat | None) -> None:
        situation = heat.situation_for(seat, self.deal.bets, self.deal.secret_seats) if heat else None
        answer = player(Decision.in_deal(self.deal, seat, stack, situation, self._chart))
        with at(f'seat {seat} ("{answer}")'):
            verbs = GAMES[self.rules.game].round.verbs
            action = Action.parse(answer, verbs) if isinstance(answer, str) else answer
            check_secret(action, situation)
            self.deal, events = self.deal.act(seat, stack, action)
        self._on_events(events)


def one_table(settings: TournamentSettings, seats: int, rng: Random) -> Heat:
    return Heat.fresh(
        range(1, seats + 1),
        Chips(settings.chips),
        settings.rules.min_bet,
        hands=settings.hands,
        places=settings.advance,
        button=rng.randint(1, seats),
        knockouts=settings.knockout_hands,
        secret_bets=dict.fromkeys(range(1, seats + 1), settings.secret_bets),
    )
