"""Making a character, and changing its sheet."""
