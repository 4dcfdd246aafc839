"""From a file and the games that it extends to one rulebook."""
