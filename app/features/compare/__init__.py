"""Several runs on the same points: their link, the ready-made grids, and what to say of each."""
