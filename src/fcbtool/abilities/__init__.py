"""The language that cards are read into: its nodes, and what can be told of them without a card or a game."""
