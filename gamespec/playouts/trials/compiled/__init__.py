"""Trials as machine code, step for step as `trials/interpreted.py` has them."""
