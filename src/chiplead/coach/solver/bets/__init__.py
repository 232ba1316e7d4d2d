"""The chance after each bet."""
