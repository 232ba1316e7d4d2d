"""The coach's pages: a position, the drill, and a review."""
