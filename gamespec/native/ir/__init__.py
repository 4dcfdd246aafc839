"""Writing LLVM IR in Python's own syntax.

Nothing here computes: `a + b` writes an `add`, and the body of `for i in code.count(n)` runs once in Python,
to write a loop. So a Python `if` decides what to compile, and `with code.when(…)` is a test at run time.
"""
