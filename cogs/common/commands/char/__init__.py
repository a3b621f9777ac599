"""/char."""
