"""Rules that give a secret away. `open_arguments.py` and `placements.py` need no play.

In play, `leaks.py` watches the legal moves, and `telltales.py` what everyone sees; the other files serve that one.
"""
