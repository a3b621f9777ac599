"""Packs, exports and typed sheets."""
