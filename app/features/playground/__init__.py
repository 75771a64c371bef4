"""The main page: one run, with its controls and panels."""
