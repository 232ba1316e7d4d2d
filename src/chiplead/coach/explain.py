"""Advice in the players' own words. Every claim is read off the stacks and the chances."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from chiplead.blackjack.hands import count
from chiplead.blackjack.view import SeatView
from chiplead.bots.bot import Decision
from chiplead.coach.advice import CERTAIN, Advice, Choice, percent
from chiplead.core.cards import Card
from chiplead.core.chips import ZERO, Chips, show
from chiplead.records.position import Position
from chiplead.tournament.situation import Situation


def advice_for(position: Position, opponents: str, *, seed: int = 0, final: bool = False) -> Advice:
    decision = Decision.in_round(position.round, position.seat, position.situation)
    return advice_at(decision, position.seen, position.names, opponents, final, seed)


def advice_at(
    decision: Decision,
    seen: Sequence[Card],
    names: Mapping[int, str],
    opponents: str,
    final: bool,
    seed: int = 0,
) -> Advice:
    from chiplead.coach.solver.solve import (
        solve,  # so that the server can name this job without loading Numba
    )

    return _explained(solve(decision, seen, opponents, seed=seed), decision, names, final)


def _explained(advice: Advice, decision: Decision, names: Mapping[int, str], final: bool) -> Advice:
    best, *others = advice.choices
    now = decision.tournament
    goal = "win" if final else "advance"
    assert now
    if best.chance < 1 - CERTAIN:
        hopeless = "Nothing can" if now.hands_left == 1 else "The coach finds no way to"
        return replace(advice, headline=f"{hopeless} {goal} from here")
    if best.chance > CERTAIN and now.hands_left == 1:
        reason = f": you {goal} whatever comes"
    elif best.verb == "bet":
        reason = _of_bet(best, decision.seat, now, names, goal, decision.rules.min_bet)
    else:
        reason = _of_play(best, decision, now, names) or _by_the_chart(best, decision)
    words = str(best).capitalize() + reason
    second = next((choice for choice in others if choice.verb != best.verb), None)
    if not second:
        return replace(advice, headline=words)
    verdict = _compared(second, best, advice.tolerance)
    return replace(advice, headline=words, aside=f"{str(second).capitalize()} {verdict}.")


def _compared(second: Choice, best: Choice, tolerance: float) -> str:
    gap = best.chance - second.chance
    if gap <= tolerance:
        return "is about as good"
    if percent(second.chance) == percent(best.chance):
        return f"is {100 * gap:.1f} points worse"
    return f"gives {percent(second.chance)}"


def _to_beat(finals: Mapping[int, Chips], me: int, places: int) -> int:
    """The rival who holds the last place that advances, if I do not."""
    rivals = sorted((seat for seat in finals if seat != me), key=lambda seat: -finals[seat])
    return rivals[places - 1]


def _of_bet(best: Choice, me: int, now: Situation, names: Mapping[int, str], goal: str, min_bet: int) -> str:
    assert best.least
    assert best.most
    knockout_now = 1 in now.knockouts_in and now.hands_left > 1
    places = len(now.stacks) - 1 if knockout_now else now.advance
    after_a_win = {seat: chips + now.bets.get(seat, 0) for seat, chips in now.stacks.items()}
    rival = _to_beat(after_a_win, me, places)
    name, bet = names[rival], now.bets.get(rival)
    lead = now.stacks[me] - now.stacks[rival]
    if now.hands_left > 1 and best.least == min_bet:
        return ": there is no need to risk more yet" if lead <= 0 else " to sit on your lead"
    if bet is None:
        if best.most < lead:
            return f" to keep the low: even if you lose, you have more than {name} has now"
        if lead > 0:
            return f" to stay out of reach: a win leaves {name} {show(lead + best.least)} or more to make up"
        return f": a win takes you past what {name} has now" if best.least > -lead else ""
    ahead = f"you {goal}" if now.hands_left == 1 and len(now.stacks) == 2 else f"you are ahead of {name}"
    low = best.most < lead + bet
    high = best.least > bet - lead
    if low and high:
        return f" to take the high and the low: you are ahead of {name} if you both win or both lose"
    if low:
        return f" to take the low: {ahead} whenever {name} loses"
    to_match = max(ZERO, bet - lead)
    if high and best.least > to_match * 3 / 2 + 4 * min_bet:
        return f" to pull clear: if you both win, you lead {name} by {show(lead + best.least - bet)} or more"
    if high:
        return f" to take the high: {ahead} if you both win"
    if 2 * best.least > bet - lead:
        return f": if {name} wins too, it takes a double to pass"
    return f" for a swing: you pass if you win while {name} loses" if best.least > -lead - bet else ""


def _by_the_chart(best: Choice, decision: Decision) -> str:
    from chiplead.coach.solver.table import basic_action

    usual = basic_action(decision).verb
    return ", as basic strategy does" if usual == best.verb else f", though basic strategy would {usual}"


def _of_play(best: Choice, decision: Decision, now: Situation, names: Mapping[int, str]) -> str:
    rivals = {seat.seat: seat for seat in decision.view.seats}
    me = rivals.pop(decision.seat)
    if now.hands_left > 1 or len(me.hands) > 1:
        return ""
    wins = {at: seat.chips + _at_best(seat) for at, seat in rivals.items()}
    mine = me.chips + _at_best(me)
    rival = _to_beat(wins, decision.seat, now.advance)
    name, high = names[rival], wins[rival]
    # The nearest rival whom a loss leaves ahead of me, and with how much.
    ahead = [(seat.chips, names[at]) for at, seat in rivals.items() if seat.chips >= me.chips]
    low, holder = min(ahead, default=(0, ""))
    if best.verb in ("double", "split") and mine <= high < mine + (best.least or me.bet):
        return f" to take the high: a win then passes the {show(high)} that {name} has after a win"
    if best.verb == "surrender" and holder and low < me.chips + me.bet / 2:
        return f" to take the low: you keep more than the {show(low)} that {holder} has after a loss"
    if best.verb == "insure" and best.least and holder and low < me.chips + 2 * best.least:
        return f": if the dealer has a blackjack, that takes you past {holder}"
    if best.verb not in ("hit", "stand") or mine == high:
        return ""
    if mine > high:
        return f": a win is enough against {name}"
    if me.chips > rivals[rival].chips:
        return f": you have the low against {name}, but not the high"
    return f": you need a swing, since {name} is ahead if you both win or both lose"


def _at_best(seat: SeatView) -> Chips:
    """What its hands bring back if all that still can win do."""
    back = ZERO
    for hand in seat.hands:
        total, _ = count(hand.cards)
        if total > 21:
            continue
        if hand.surrendered:
            back += hand.stake / 2
        else:
            back += hand.stake + (hand.blackjack_wins or hand.stake)
    return back
