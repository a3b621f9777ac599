"""What changes rows between fights."""
