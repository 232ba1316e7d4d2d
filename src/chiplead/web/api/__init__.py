"""The public JSON routes."""
