"""New points on a finished map: where they come from, where they land, and their export."""
