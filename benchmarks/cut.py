"""How far the estimate of a leaderboard's cut is from the cut as it turns out, in simulated first stages.

One player's estimate is taken before the first hand and before the last hand of the last attempt. The
other tables are then up to two hands behind theirs, or have finished.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from chiplead.arena.table import OfflineTable
from chiplead.bots.basic import basic
from chiplead.bots.bot import Bot, Decision
from chiplead.bots.steady import steady
from chiplead.core.actions import Action
from chiplead.core.chips import ZERO, Chips
from chiplead.tournament.bracket import table_sizes
from chiplead.tournament.cut_estimate import Field, Rival, estimate_cut
from chiplead.tournament.heat import Heat
from chiplead.tournament.settings import PRESETS, TournamentSettings


def bold(decision: Decision) -> Action:
    """Bets what it lacks of twice its first stack, from the first hand on."""
    amounts, now = decision.options.get("bet"), decision.tournament
    if not (amounts and now):
        return basic(decision)
    return Action("bet", amounts.nearest(2000 - now.stacks[decision.seat]))


FIELDS: dict[str, Sequence[Bot]] = {"steady": [steady], "mixed": [steady, bold, basic], "bold": [bold]}


def attempt(settings: TournamentSettings, bots: Sequence[Bot], rng: Random) -> list[list[Chips]]:
    """Each entrant's stack before every hand, and at the end."""
    order = rng.sample(range(len(bots)), len(bots))
    stacks: list[list[Chips]] = [[] for _ in bots]
    for size in table_sizes(len(bots), settings.seats):
        seated = {seat: order.pop() for seat in range(1, size + 1)}
        table, chips, least = OfflineTable(settings.rules, rng), Chips(settings.chips), settings.rules.min_bet
        heat = Heat.fresh(seated, chips, least, hands=settings.hands, places=0, button=1)
        for _ in range(settings.hands + 1):
            for seat, entrant in seated.items():
                stacks[entrant].append(heat.stacks[seat])
            if not heat.finished:
                heat = table.play_hand(heat, {seat: bots[entrant] for seat, entrant in seated.items()})
    return stacks


def misses(settings: TournamentSettings, kinds: Sequence[Bot], rng: Random) -> Iterator[tuple[str, float]]:
    """By how much each estimate, and the board as it stood, was above what the first entrant had to pass."""
    bots = [kinds[entrant % len(kinds)] for entrant in range(settings.min_entrants)]
    attempts = [attempt(settings, bots, rng) for _ in range(settings.attempts)]
    rivals, hands = range(1, len(bots)), settings.hands
    to_pass = sorted(max(each[rival][-1] for each in attempts) for rival in rivals)[-settings.seats]
    for moment, number, played in (
        ("first hand", 0, [0] * len(bots)),
        ("last hand", settings.attempts - 1, [max(0, hands - rng.randint(0, 3)) for _ in bots]),
    ):
        seen = (
            Rival(
                attempts[number][rival][played[rival]],
                hands - played[rival],
                settings.rules.max_bet,
                max((each[rival][-1] for each in attempts[:number]), default=ZERO),
            )
            for rival in rivals
        )
        field = Field(
            rivals=tuple(seen),
            places=settings.seats,
            chips=Chips(settings.chips),
            hands=hands,
            attempts_to_come=settings.attempts - 1 - number,
        )
        board = sorted(max(rival.stack, rival.best) for rival in field.rivals)[-settings.seats]
        yield f"{moment}, the estimate", float(estimate_cut(field) - to_pass)
        yield f"{moment}, the board", float(board - to_pass)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stages", type=int, default=100)
    stages, rng = parser.parse_args().stages, Random(0)
    for preset in ("Big hall", "Cruise"):
        for name, kinds in FIELDS.items():
            found = defaultdict(list)
            for _ in range(stages):
                for moment, miss in misses(PRESETS[preset], kinds, rng):
                    found[moment].append(miss)
            for moment, each in found.items():
                print(
                    f"{preset}, {name}, {moment}: off by {fmean(map(abs, each)):.0f}, bias {fmean(each):+.0f}"
                )


if __name__ == "__main__":
    main()
