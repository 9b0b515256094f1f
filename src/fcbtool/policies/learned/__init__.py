"""What is learned in practice: which option to choose, and who is winning."""
