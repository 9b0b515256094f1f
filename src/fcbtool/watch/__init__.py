"""Single games that a person watches or plays."""
