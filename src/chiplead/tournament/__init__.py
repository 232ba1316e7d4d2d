"""The rules of Blackjack tournaments: the button, standings, stages and playoffs."""
