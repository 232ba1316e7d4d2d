"""What every game shares: cards, chips, actions, settings and the shape of a round."""
