"""The app factory, and serving it with waitress."""
