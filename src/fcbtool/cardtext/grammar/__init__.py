"""The phrases of card text, a file to each family of the tree."""
