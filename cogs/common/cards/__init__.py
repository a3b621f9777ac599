"""What a reply says, as plain values."""
