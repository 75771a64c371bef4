"""How faithful a map is: the route that scores a frame, and its charts."""
