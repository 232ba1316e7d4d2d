"""Fitting the coach's nets by self-play. Users need none of this: the weights come with the package."""
