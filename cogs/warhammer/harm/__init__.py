"""Damage, and what it does to a character."""
