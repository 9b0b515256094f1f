"""What is worked out once for a matchup."""
