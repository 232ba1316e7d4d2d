"""What the club asks of the database."""
