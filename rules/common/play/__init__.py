"""What changes those rows: characters, fights and open choices."""
