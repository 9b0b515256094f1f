"""Typer commands and Rich views. No game logic."""
