"""Bots against each other, over many tables."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from chiplead.arena.dealing import Dealer, one_table
from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.bots.basic import basic
from chiplead.bots.bot import Bot, Decision
from chiplead.bots.chart import Chart
from chiplead.bots.steady import steady
from chiplead.core.actions import Action
from chiplead.core.errors import InvalidInput, quote, suggest
from chiplead.tournament.settings import TournamentSettings


def expert(decision: Decision) -> Action:
    from chiplead.coach import expert  # which loads Numba

    return expert.expert(decision)


BOTS: dict[str, Bot] = {"basic": basic, "steady": steady, "expert": expert}


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    advanced: int
    tables: int

    @property
    def rate(self) -> float:
        return self.advanced / self.tables

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        z2, n = 1.96**2, self.tables
        middle = (self.advanced + z2 / 2) / (n + z2)
        half = math.sqrt(z2 * (n * self.rate * (1 - self.rate) + z2 / 4)) / (n + z2)
        return max(0, middle - half), min(1, middle + half)


def bot_named(name: str) -> Bot:
    if (word := name.strip().lower()) not in BOTS:
        raise InvalidInput(f"unknown bot {quote(name)}; {suggest(word, BOTS)}")
    return BOTS[word]


def table_settings(seats: int, **settings: object) -> TournamentSettings:
    if not 2 <= seats <= SEATS:
        raise InvalidInput(f"a table takes 2 to {SEATS} players, not {seats}")
    return TournamentSettings.from_dict({"seats": seats, "advance": 1} | settings)


def chart_of(rules: BlackjackRules) -> Chart | None:
    """None for the default rules, whose chart is packaged."""
    if rules.of_play == BlackjackRules():
        return None
    from chiplead.odds.game import chart_for

    return chart_for(rules.of_play)


def advancing(
    bots: Sequence[Bot], settings: TournamentSettings, tables: range, seed: int
) -> Iterator[list[int]]:
    """For each table, the places in `bots` of those who advance. Seats and the button are drawn afresh."""
    for number in tables:
        rng = Random(f"{seed} {number}")
        seated = dict(enumerate(rng.sample(range(len(bots)), len(bots)), 1))
        dealer = Dealer(settings.rules, rng, chart_of(settings.rules))
        players = {seat: bots[at] for seat, at in seated.items()}
        heat = dealer.play_heat(one_table(settings, len(bots), rng), players)
        yield [seated[seat] for seat in heat.through]


def count_advancing(bots: Sequence[Bot], settings: TournamentSettings, tables: range, seed: int) -> list[int]:
    through = [at for table in advancing(bots, settings, tables, seed) for at in table]
    return [through.count(at) for at in range(len(bots))]
