"""Whether a deck is legal, and why not."""
