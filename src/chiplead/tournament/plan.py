"""What a tournament will come to, before it starts."""

from msgspec import Struct

from chiplead.tournament.bracket import table_sizes
from chiplead.tournament.settings import TournamentSettings

# Estimates for one hand: the dealer's part, a bot's bet and play as a page shows them, and a person's.
_DEALER_SECONDS, _BOT_SECONDS, _PERSON_SECONDS = 4, 2, 9
_SECONDS_BETWEEN_STAGES = 30


class Stage(Struct, frozen=True):
    players: int
    tables: int
    byes: int
    advance: int
    minutes: int


def plan(settings: TournamentSettings, people: int) -> list[Stage]:
    """The stages, if this many people join. Playoffs come on top."""
    stages = []
    players = max(people, settings.min_entrants)
    while players > 1:
        sizes = table_sizes(players, settings.seats)
        if len(sizes) == 1:
            advance = 1
        elif settings.format == "leaderboard":
            advance = settings.seats
        else:
            advance = sum(max(1, min(settings.advance, size - 1)) for size in sizes)
        # A stage lasts as long as its slowest table, and the draw is seldom even.
        slowest = min(sizes[0], people, -(-people // len(sizes)) + 1)
        hand = _DEALER_SECONDS + slowest * _PERSON_SECONDS + (sizes[0] - slowest) * _BOT_SECONDS
        minutes = round((settings.hands * hand + _SECONDS_BETWEEN_STAGES) / 60) if people else 0
        byes = sizes.count(1)
        stages.append(Stage(players, len(sizes) - byes, byes, advance, minutes))
        players, people = advance, -(-people * advance // players)
    return stages
