"""The rows that every game keeps."""
