"""/game."""
