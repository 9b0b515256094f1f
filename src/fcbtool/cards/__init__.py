"""What a card is: types, names, the ability tree, and the rule sets."""
