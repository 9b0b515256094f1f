"""The rules of the game, as a state that stops at every decision."""
