"""Players: each picks one of the legal options from what its fighter can see."""
