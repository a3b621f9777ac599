"""A sheet, and its figures as they stand."""
