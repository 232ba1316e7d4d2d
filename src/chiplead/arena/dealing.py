"""Rounds and whole tables played to their end, with no clock and no server."""

from collections.abc import Callable, Mapping
from random import Random

from chiplead.bots.bot import Bot, Decision
from chiplead.bots.chart import Chart
from chiplead.core.chips import Chips
from chiplead.core.errors import at
from chiplead.core.round import Event, Round
from chiplead.core.rules import Rules
from chiplead.games import start_round
from chiplead.records.proof import NO_SEED, SECRET_BYTES, Proof, ProvenCards, full_shoe, next_shoe
from chiplead.tournament.heat import Heat
from chiplead.tournament.settings import TournamentSettings


class Dealer:
    """Deals from one shoe, as the room does. `on_events` hears what each action led to."""

    def __init__(
        self,
        rules: Rules,
        rng: Random,
        chart: Chart | None = None,
        on_events: Callable[[list[Event]], None] = lambda events: None,
    ) -> None:
        self.rules, self._rng, self._chart, self._on_events = rules, rng, chart, on_events
        self.shoe = full_shoe(rules.decks)  # before the round in play
        self.proof: Proof | None = None  # of that round, or else the last

    def play_round(
        self, stacks: Mapping[int, Chips], players: Mapping[int, Bot], heat: Heat | None = None
    ) -> Round:
        self.proof = Proof(self._rng.randbytes(SECRET_BYTES), (NO_SEED,) * len(stacks), self.shoe)
        round = start_round(self.rules, stacks, ProvenCards(self.proof, self.rules.decks))
        situation = None
        while not round.finished:
            if heat and len(round.moves) <= len(stacks):
                situation = heat.situation(round.bets)
            seat = round.waiting[0]
            action = players[seat](Decision.in_round(round, seat, situation, self._chart))
            with at(f'seat {seat} ("{action}")'):
                round, events = round.apply(seat, action)
            self._on_events(events)
        self.shoe = next_shoe(self.shoe, round)
        return round

    def play_hand(self, heat: Heat, players: Mapping[int, Bot]) -> tuple[Round, Heat]:
        round = self.play_round(heat.situation({}).stacks, players, heat)
        return round, heat.after_hand(round.unstaked)

    def play_heat(self, heat: Heat, players: Mapping[int, Bot]) -> Heat:
        while not heat.finished:
            _, heat = self.play_hand(heat, players)
        return heat


def one_table(settings: TournamentSettings, seats: int, rng: Random) -> Heat:
    return Heat(
        stacks=dict.fromkeys(range(1, seats + 1), Chips(settings.chips)),
        fresh_stack=Chips(settings.chips),
        min_bet=settings.rules.min_bet,
        hands=settings.hands,
        places=settings.advance,
        button=rng.randint(1, seats),
        knockouts=settings.knockout_hands,
    )
