"""Playing many matches between bots, on either engine, with the same results."""
