"""The dialog for choosing a dataset, and its thumbnails."""
