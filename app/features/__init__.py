"""A folder for each thing that a user sees, with its page, routes and logic."""
