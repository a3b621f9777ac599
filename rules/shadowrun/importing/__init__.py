"""Reading other people's sheets."""
