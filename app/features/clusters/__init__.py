"""Clusters of the data, and the names that users give to groups."""
