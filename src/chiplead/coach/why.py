"""Finding the reason for a piece of advice. Where none of those known is the real one, there is none."""

from collections.abc import Mapping

from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.blackjack.view import SeatView
from chiplead.bots.bot import Decision
from chiplead.coach import reasons
from chiplead.coach.advice import CERTAIN, Advice
from chiplead.coach.cliffs import Cliffs
from chiplead.coach.reach import has_played, if_lost, if_won, known, most_to_end_with
from chiplead.coach.reasons import Reason
from chiplead.coach.why_target import bet_for_target, play_for_target
from chiplead.core.chips import ZERO, Chips


def reason_for(advice: Advice, decision: Decision, by_the_chart: str) -> Reason | None:
    best, target = advice.choices[0], advice.target
    if best.chance < 1 - CERTAIN:
        proven = not advice.error or (target is not None and most_to_end_with(decision) < target)
        return reasons.Hopeless(proven, target)
    if best.chance > CERTAIN:
        return reasons.Safe(target)
    legal = decision.options[best.verb]
    if legal and best.verb == "bet":
        assert decision.tournament
        if (best.least, best.most) == (legal.min, legal.max):
            return reasons.AnyBet()
        found = _ForBet(advice, decision).reason() if target is None else bet_for_target(advice, decision)
        waits = best.least == legal.min and decision.tournament.hands_left > 1
        return found or (reasons.Wait() if waits else None)
    for_less = best.verb == by_the_chart and legal and not best.holds(legal.max)
    found = _for_play(advice, decision) if target is None else play_for_target(advice, decision)
    return found or (None if for_less else reasons.Chart(by_the_chart))


def _at_the_cut(decision: Decision, chips: Mapping[int, Chips]) -> int:
    """The rival to be ahead of, by these stacks: with fewer chips than theirs, there is no place."""
    now = decision.tournament
    assert now
    knockout = 1 in now.knockouts_in and now.hands_left > 1
    rivals = sorted((seat for seat in chips if seat != decision.seat), key=lambda seat: -chips[seat])
    return rivals[-1 if knockout else now.advance - 1]


class _ForBet:
    def __init__(self, advice: Advice, decision: Decision) -> None:
        now, legal, best = decision.tournament, decision.options["bet"], advice.choices[0]
        assert now
        assert legal
        assert best.least
        assert best.most
        self._cliffs, self._decision, self._now, self._legal = Cliffs(advice), decision, now, legal
        self._least, self._most, self._mine = best.least, best.most, now.stacks[decision.seat]

    def reason(self) -> Reason | None:
        for find in (self._over_a_double, self._high_or_low, self._against_stack, self._without_the_high):
            if found := find():
                return found
        return None

    def _over_a_double(self) -> Reason | None:
        rival = _at_the_cut(self._decision, self._if_won())
        if not (theirs := self._now.bets.get(rival)):
            return None
        doubled = self._now.stacks[rival] + 2 * theirs
        can_double = 2 * theirs <= self._now.stacks[rival]
        covers = can_double and self._cliffs.is_why_no_less(lambda bet: self._mine + bet > doubled)
        return reasons.HighOverDouble(rival) if covers else None

    def _high_or_low(self) -> Reason | None:
        won, lost, bets = self._if_won(), self._if_lost(), self._now.bets
        for_high, for_low = (_at_the_cut(self._decision, chips) for chips in (won, lost))
        rival = None
        if self._cliffs.is_why_no_less(lambda bet: self._mine + bet > won[for_high]):
            rival = for_high
        elif self._cliffs.is_why_no_more(lambda bet: self._mine - bet > lost[for_low]):
            rival = for_low
        if rival is None:
            return None
        high, low = self._mine + self._least > won[rival], self._mine - self._most > lost[rival]
        kind = reasons.HighAndLow if high and low else reasons.High if high else reasons.Low
        return kind(rival, rival in bets)

    def _against_stack(self) -> Reason | None:
        rival = _at_the_cut(self._decision, self._now.stacks)
        theirs = self._now.stacks[rival]
        if self._cliffs.is_why_no_more(lambda bet: self._mine - bet > theirs):
            return reasons.AheadEvenIfLost(rival)
        return (
            reasons.PassIfWon(rival)
            if self._cliffs.is_why_no_less(lambda bet: self._mine + bet > theirs)
            else None
        )

    def _without_the_high(self) -> Reason | None:
        won, lost = self._if_won(), self._if_lost()
        rival = _at_the_cut(self._decision, won)
        if rival not in self._now.bets or self._mine + self._most > won[rival]:
            return None
        can_double = 2 * self._most <= self._mine
        if can_double and self._cliffs.is_why_no_less(lambda bet: self._mine + 2 * bet > won[rival]):
            return reasons.HighByDoubling(rival)
        return (
            reasons.Swing(rival)
            if self._cliffs.is_why_no_less(lambda bet: self._mine + bet > lost[rival])
            else None
        )

    def _if_won(self) -> dict[int, Chips]:
        rules, bets = self._decision.rules, self._now.bets
        most = {seat: legal.max for seat, chips in self._now.stacks.items() if (legal := rules.bets(chips))}
        return {seat: chips + bets.get(seat, most[seat]) for seat, chips in self._now.stacks.items()}

    def _if_lost(self) -> dict[int, Chips]:
        return {
            seat: chips - self._now.bets.get(seat, self._legal.min)
            for seat, chips in self._now.stacks.items()
        }


def _for_play(advice: Advice, decision: Decision) -> Reason | None:
    now, best = decision.tournament, advice.choices[0]
    assert now
    seats: dict[int, SeatView] = {seat.seat: seat for seat in decision.view.seats}
    me = seats[decision.seat]
    if (now.hands_left > 1 and 1 not in now.knockouts_in) or len(me.hands) > 1:
        return None
    if now.secret:  # nobody knows which rival is at the cut, or with how many chips
        return None
    if best.verb == "insure":
        return _for_insurance(decision, seats, best.least or ZERO)
    won, lost = ({at: chips(seat) for at, seat in seats.items()} for chips in (if_won, if_lost))
    if best.verb == "surrender":
        rival = _at_the_cut(decision, lost)
        passes = me.chips <= lost[rival] < me.chips + known(me.bet) / 2
        return reasons.SurrenderForLow(rival, lost[rival]) if passes else None
    rival = _at_the_cut(decision, won)
    if best.verb in ("double", "split"):
        passes = if_won(me) <= won[rival] < me.chips + 2 * known(me.bet) + (best.least or known(me.bet))
        return reasons.RaiseToPass(rival, won[rival], won[rival] == lost[rival]) if passes else None
    # Insurance that is still open would upset every sum below.
    open_insurance = any(seat.insurance and seat.insurance_net is None for seat in (me, seats[rival]))
    if best.verb == "decline" or open_insurance or not has_played(decision.view, rival, insuring=False):
        return None
    return _for_hit_or_stand(me, seats[rival])


def _for_hit_or_stand(me: SeatView, rival: SeatView) -> Reason | None:
    their_best, their_worst = if_won(rival), if_lost(rival)
    if me.chips > their_best or me.hands[0].blackjack_wins:
        return None
    if me.chips + known(me.bet) > their_best:
        return reasons.PushIsEnough(rival.seat)
    if if_won(me) > their_best:
        return reasons.WinIsEnough(rival.seat)
    if if_won(me) == their_best or me.chips == their_worst or if_won(me) <= their_worst:
        return None
    return (reasons.LowWithoutHigh if me.chips > their_worst else reasons.NeitherHighNorLow)(rival.seat)


def _for_insurance(decision: Decision, seats: Mapping[int, SeatView], least: Chips) -> Reason | None:
    if any(seat.hands[0].blackjack_wins for seat in seats.values()):
        return None
    after = {at: seat.chips + (1 + INSURANCE_ODDS) * known(seat.insurance) for at, seat in seats.items()}
    rival, mine = _at_the_cut(decision, after), after[decision.seat]
    return reasons.InsureToPass(rival) if mine <= after[rival] < mine + INSURANCE_ODDS * least else None
