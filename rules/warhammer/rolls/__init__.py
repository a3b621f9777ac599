"""Dice against a target, and what can change them."""
