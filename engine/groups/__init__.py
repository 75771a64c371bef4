"""Questions about a group of points: what marks it, and whether it is a cluster."""
