"""Draw your own: the editor of `dataset=drawn`."""
