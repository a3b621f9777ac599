"""What can change a roll."""
