"""Secret bets: making one, and facing them."""
