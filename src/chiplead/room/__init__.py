"""Live tables: clocks, bots' turns, fair dealing, and who may do what."""
