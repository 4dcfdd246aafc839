"""A game on paper: its rulebook, and all that is in its box."""
