"""Running a rule graph as machine code.

    rule graph ─► LLVM IR ─► object code, cached ─► a `Machine` to call
                  assembly.py   cache.py, llvm.py     machine.py

`ir/` is a small language for writing IR in Python. In it, `rules/` mirrors the interpreter file by file,
`thinking/` is the search bot, and `games.py` is the loop that plays a batch.
"""
