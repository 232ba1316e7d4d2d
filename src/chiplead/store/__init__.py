"""The database. It keeps text and rows, and knows no rules."""
