"""/init."""
