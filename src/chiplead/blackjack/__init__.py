"""The rules of Blackjack."""
