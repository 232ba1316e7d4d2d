"""One table as plain data, and each change to it. Nothing here waits, stores or reads a clock."""
