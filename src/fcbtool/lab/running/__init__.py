"""Playing many games, here, in workers or on a cluster."""
