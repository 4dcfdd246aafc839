"""The rule graph: what the compiler makes, and all that the rest of gamespec sees of a game."""
