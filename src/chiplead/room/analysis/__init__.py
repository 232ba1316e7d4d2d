"""Worker processes, and the hints, reviews and expert moves that are asked of them."""
