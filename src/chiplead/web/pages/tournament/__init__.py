"""The pages of a tournament, for its guests, its host and the projector."""
