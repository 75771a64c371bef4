"""Reading a lesson's files: its text, its code and its translations."""
