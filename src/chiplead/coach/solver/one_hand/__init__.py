"""One hand against the dealer, with no rivals: how it can end, and how likely each end is."""
