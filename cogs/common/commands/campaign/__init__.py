"""Commands for what happens between fights."""
