"""What a run is, with no Flask or Dash: its link, its data, its changes and their replay."""
