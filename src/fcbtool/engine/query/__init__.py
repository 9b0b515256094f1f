"""The questions that card text asks of a game, in the form in which they are asked during play."""
