"""The one path from an interaction to a card."""
