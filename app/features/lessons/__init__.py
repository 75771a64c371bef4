"""What lessons are made of. The lessons themselves are the folders of `app/lessons`."""
