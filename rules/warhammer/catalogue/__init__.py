"""The kinds of entry, and finding them by name."""
