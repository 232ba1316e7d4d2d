"""The rules of Red Dog."""
