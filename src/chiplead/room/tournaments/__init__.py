"""Tournaments in the room: their entrants, their hosts, and the running of their tables."""
