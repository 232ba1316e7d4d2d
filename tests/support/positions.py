"""Positions for the coach, written briefly."""

SIX = [1245, 975, 1265, 1095, 1255, 1015]
SIX_BETS = [50, 300, 300, 400, 100, 150]


def position(
    stacks, bets=(), cards="", plays=(), *, hands_left=1, advance=1, knockouts_in=(), seen="", **rules
):
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
    return {
        "format": 1,
        "game": "blackjack",
        "rules": rules,
        "seats": [{"name": name, "chips": chips} for name, chips in zip(names, stacks, strict=False)],
        "cards": cards,
        "actions": [*(f"{seat} bet {bet}" for seat, bet in enumerate(bets, 1)), *plays],
        "tournament": {"hands_left": hands_left, "advance": advance, "knockouts_in": list(knockouts_in)},
        "seen": seen,
    }
