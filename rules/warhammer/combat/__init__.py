"""Attacks and the order of a fight."""
