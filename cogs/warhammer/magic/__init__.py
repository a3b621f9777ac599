"""Spells and spirits."""
