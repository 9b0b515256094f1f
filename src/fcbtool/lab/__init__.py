"""Many games: running, statistics, comparing and optimizing."""
