"""What a user takes away from a run: tables, a GIF, and the code that repeats it."""
