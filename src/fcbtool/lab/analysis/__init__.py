"""One game, looked at again: how it stood at each turn, and which choices cost most."""
