"""The interpreter, which defines what a rule graph means. Start reading at `program.py`."""
