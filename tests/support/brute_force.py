"""The chance to reach a target by trying every bet, amount and play. It shares nothing with the solver.

Cards are drawn in fixed proportions, and chips are counted in tenths.
"""

from functools import cache

import numpy as np

FULL_SHOE = np.array([1] * 9 + [4]) / 13
BUST, DEALER_BLACKJACK = 22, 23
ENDINGS = np.array([17, 18, 19, 20, 21, BUST, DEALER_BLACKJACK])
CARDS = range(1, 11)


def total(hard, ace):
    return hard + 10 if ace and hard <= 11 else min(hard, BUST)


def dealer_endings(rules, shoe):
    """[up card - 1, ending]"""

    @cache
    def draw(hard, ace, cards):
        now = total(hard, ace)
        if now > 17 or (now == 17 and not (hard == 7 and rules.dealer_hits_soft_17)):
            return 1.0 * ((DEALER_BLACKJACK if (now, cards) == (21, 2) else now) == ENDINGS)
        return sum(shoe[card - 1] * draw(hard + card, ace or card == 1, cards + 1) for card in CARDS)

    return np.array([draw(up, up == 1, 1) for up in CARDS])


class Hands:
    """Many side by side. A finished hand is (its total, its stake in bets, further steps doubled for)."""

    def __init__(self, rules, later, up, stack, bet, insurance, shoe=FULL_SHOE):
        self.rules, self.later, self.shoe, self.step = rules, later, shoe, 10 * rules.bet_step
        self.stack, self.bet, self.insurance = stack, bet, insurance
        self.dealer = dealer_endings(rules, shoe)[up - 1].T
        self.peek_finds = self.dealer[-1] * rules.dealer_peeks
        self.dealer = np.vstack([self.dealer[:-1], self.dealer[-1] - self.peek_finds]) / (1 - self.peek_finds)
        self.settled, self.best, self.split_hand = map(cache, (self.settled, self.best, self.split_hand))

    def worth(self, usual, against_blackjack):
        nets = np.vstack([np.broadcast_to(usual, self.dealer[:-1].shape), against_blackjack])
        insured = np.where(ENDINGS == DEALER_BLACKJACK, 2, -1)[:, None] * self.insurance
        return (self.dealer * self.later(self.stack + nets + insured)).sum(axis=0)

    def settled(self, done):
        stakes = np.array([bets * self.bet + steps * self.step for _, bets, steps in done])
        theirs = np.where(ENDINGS[:-1] == BUST, 0, ENDINGS[:-1])
        results = np.array([np.sign((-1 if mine == BUST else mine) - theirs) for mine, _, _ in done])
        legal = (stakes.sum(axis=0) + self.insurance <= self.stack) & (stakes.max(axis=0) <= 2 * self.bet)
        return np.where(legal, self.worth(results.T @ stakes, -stakes.sum(axis=0)), -1)

    def finish(self, done, hand, pair, waiting):
        done = tuple(sorted([*done, hand]))
        return self.split_hand(done, pair, waiting - 1) if waiting else self.settled(done)

    def plays(self, hard, ace, done=(), pair=0, waiting=0, two_cards=False):
        rules, pair = self.rules, pair if waiting else 0

        def ended(card, bets, steps):
            return self.finish(
                done, (max(16, total(hard + card, ace or card == 1)), bets, steps), pair, waiting
            )

        found = {"stand": ended(0, 1, 0)}
        if hard < 21 and (two_cards or total(hard, ace) < 21):
            drawn = [
                self.best(min(hard + card, BUST), ace or card == 1, done, pair, waiting) for card in CARDS
            ]
            found["hit"] = self.shoe @ drawn
        is_split, now = bool(done or waiting), total(hard, ace)
        allowed = rules.double_on == "any" or (now == hard and int(rules.double_on[:-3]) <= now <= 11)
        if two_cards and allowed and (rules.double_after_split or not is_split):
            found["double"] = self.shoe @ [ended(card, 2, 0) for card in CARDS]
            for steps in range(1, int(self.bet.max() / self.step) * rules.double_for_less):
                found[f"double {steps * rules.bet_step}"] = self.shoe @ [
                    ended(card, 1, steps) for card in CARDS
                ]
        return found

    def best(self, hard, ace, done, pair, waiting, two_cards=False):
        if hard > 11 and ace:
            return self.best(hard, False, done, pair, waiting, two_cards)
        return np.max(list(self.plays(hard, ace, done, pair, waiting, two_cards).values()), axis=0)

    def split_hand(self, done, pair, waiting):
        """It holds one card."""
        rules, found = self.rules, []
        for card in CARDS:
            if pair == 1:
                value = self.finish(done, (max(16, total(1 + card, True)), 1, 0), pair, waiting)
            else:
                value = self.best(pair + card, card == 1, done, pair if waiting else 0, waiting, True)
            if (
                card == pair
                and len(done) + waiting + 1 < rules.max_hands
                and (pair > 1 or rules.resplit_aces)
            ):
                again = np.maximum(value, self.split_hand(done, pair, waiting + 1))
                value = value + self.share_that_splits(pair) * (again - value)
            found.append(value)
        return self.shoe @ found

    def share_that_splits(self, pair):
        return 1 / 4 if pair == 10 and self.rules.split_by == "rank" else 1

    def first_plays(self, first, second):
        """Once any peek has found nothing."""
        found = self.plays(first + second, 1 in (first, second), two_cards=True)
        if {first, second} == {1, 10}:
            found["stand"] = self.worth(np.rint(float(self.rules.blackjack_odds) * self.bet), self.tie())
        if self.rules.surrender == "late":
            found["surrender"] = self.worth(-self.bet / 2, -self.bet)
        if first == second and self.rules.max_hands > 1:
            found["split"] = self.split_hand((), first, 1)
        return found

    def tie(self):
        return np.rint(float(self.rules.blackjack_odds) * self.bet) * (self.rules.blackjack_tie == "player")

    def before_the_peek(self, first, second, may_split=True):
        plays = self.first_plays(first, second)
        best = np.max([value for verb, value in plays.items() if may_split or verb != "split"], axis=0)
        net = self.tie() if {first, second} == {1, 10} else -self.bet
        return best + self.peek_finds * (self.later(self.stack + net + 2 * self.insurance) - best)


def chances_of_bets(rules, later, stacks, bets):
    """For each pair of a stack and a bet."""
    lanes = [
        (at, up, insurance)
        for at, (stack, bet) in enumerate(zip(stacks, bets, strict=True))
        for up in CARDS
        for insurance in range(0, int(min(bet / 2, stack - bet)) * (rules.insurance and up == 1) + 1, 5)
    ]
    at, up, insurance = np.array(lanes).T
    hands, found = Hands(rules, later, up, stacks[at], bets[at], insurance), np.zeros((len(bets), 10))
    for first in CARDS:
        for second in range(first, 11):
            chance = FULL_SHOE[first - 1] * FULL_SHOE[second - 1] * (1 if first == second else 2)
            splits = hands.share_that_splits(first) if first == second else 0
            for share, may_split in ((splits, True), (1 - splits, False)):
                best = np.zeros(found.shape)
                if share:
                    np.maximum.at(best, (at, up - 1), hands.before_the_peek(first, second, may_split))
                found += chance * share * best
    return found @ FULL_SHOE


def prospects(rules, target, hands_left):
    """From stacks to their chances. It takes small stakes, and payouts in whole half chips."""

    def at_the_end(stacks):
        return 1.0 * (stacks >= 10 * target)

    if not hands_left:
        return at_the_end
    later = prospects(rules, target, hands_left - 1)
    every = np.arange(0, 10 * (target + hands_left * rules.min_bet) + 1, 5)
    legal = range(10 * rules.min_bet, 10 * rules.max_bet + 1, 10 * rules.bet_step)
    stacks, bets = np.array([(stack, bet) for stack in every for bet in legal if bet <= stack]).T
    best = at_the_end(every) * (every < legal[0])
    np.maximum.at(best, stacks // 5, chances_of_bets(rules, later, stacks, bets))
    return lambda stacks: best[(stacks // 5).clip(0, len(best) - 1).astype(int)]
