"""Random rules and random play, for the property tests."""

from chiplead import BlackjackRules, RedDogRules
from chiplead.core.actions import Action
from chiplead.tournament.settings import TournamentSettings


def random_rules(kind, rng, **fixed):
    step = rng.choice([1, 1, 5])
    settings = {"decks": rng.choice([1, 1, 2, 6, 8]), "bet_step": step}
    settings |= {"min_bet": step * rng.randint(1, 5), "max_bet": step * rng.choice([5, 40, 500])}
    if kind is RedDogRules:
        settings |= {
            "spread_pays": [rng.randint(1, 9) for _ in range(4)],
            "three_of_a_kind_pays": rng.randint(1, 20),
        }
    else:
        for name, setting in BlackjackRules.described().items():
            if setting.choices:
                settings[name] = rng.choice(list(setting.choices))
            elif isinstance(setting.default, bool):
                settings[name] = rng.random() < 0.6
        settings |= {"max_hands": rng.choice([1, 2, 3, 4, 4]), "penetration": rng.choice([0, 0.5, 0.9])}
    return kind(**settings | fixed)


def random_action(options, rng):
    verb = "split" if "split" in options and rng.random() < 0.7 else rng.choice(list(options))
    amounts = options[verb]
    if amounts is None:
        return Action(verb)
    steps = int((amounts.max - amounts.min) / amounts.step)
    return Action(verb, amounts.min + amounts.step * rng.choice([0, steps, rng.randint(0, steps)]))


def random_tournament(rng, entrants):
    seats, hands, rules = rng.randint(2, 7), rng.randint(1, 6), random_rules(BlackjackRules, rng)
    leaderboard = rng.random() < 0.5
    final = {
        "hands": hands + 1,
        "chips": rules.max_bet * 2,
        "min_bet": rules.max_bet,
        "max_bet": rules.max_bet * 2,
    }
    return TournamentSettings(
        min_entrants=entrants,
        seats=seats,
        hands=hands,
        chips=rules.min_bet * rng.choice([1, 3, 100]),
        format="leaderboard" if leaderboard else "tables",
        advance=rng.randint(1, seats - 1),
        knockout_hands=rng.sample(range(1, hands + 1), rng.randint(0, hands)),
        bots=rng.choice(["basic", "steady"]),
        rules=rules,
        secret_bets=rng.choice([0, 0, 1, 3]),
        second_chance=not leaderboard and rng.random() < 0.4,
        attempts=rng.choice([1, 1, 2, 3]) if leaderboard else 1,
        wild_cards=min(rng.choice([0, 0, 1, 2]), 7 - seats),
        final=rng.choice([{}, final]),
    )
