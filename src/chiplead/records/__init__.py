"""Rounds as text: reading, writing, replaying and proving them."""
