import random
from collections import Counter
from decimal import Decimal

from chiplead import BlackjackRules
from chiplead.core.cards import DECK
from chiplead.games import start_round
from chiplead.records.proof import NO_SEED, Proof, ProvenCards, full_shoe, next_shoe
from tests.support.audit import cards_by_the_book


def test_cards_follow_the_recipe_into_the_discards():
    rng = random.Random(1)
    for decks in (1, 2, 6):
        shoe = bytes(rng.randint(0, decks) if rng.random() < 0.2 else 0 for _ in DECK)
        proof = Proof(rng.randbytes(32), (rng.randbytes(16), NO_SEED), shoe)
        cards = ProvenCards(proof, decks)
        dealt = [cards[place] for place in range(52 * decks)]
        assert dealt == cards_by_the_book(proof.to_dict(), decks, 52 * decks)
        assert Counter(dealt) == Counter(DECK * decks)


def test_the_shoe_is_carried_on_until_the_cut_card():
    rules = BlackjackRules(decks=1, penetration=0.5)
    shoe, sizes = full_shoe(1), []
    for number in range(40):
        round = start_round(
            rules, {1: Decimal(10)}, ProvenCards(Proof(bytes([number] * 32), (NO_SEED,), shoe), 1)
        )
        round, _ = round.apply(1, "bet 5")
        while not round.finished:
            round, _ = round.apply(1, round.house_action(1))
        left, shoe = sum(shoe) - round.dealt, next_shoe(shoe, round)
        assert sum(shoe) == (left if left > 26 else 52)
        sizes.append(sum(shoe))
    assert 1 < sizes.count(52) < 20
