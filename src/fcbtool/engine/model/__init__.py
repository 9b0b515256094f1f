"""The data of a game."""
