"""Files that users send to the page: kept on disk, read on demand, and named in links."""
