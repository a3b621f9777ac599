"""Reading what Discord sends, and getting the answer back to it."""
