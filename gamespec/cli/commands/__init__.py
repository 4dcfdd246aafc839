"""Each module here is the command of that name, and holds it as a function called `command`.

A command imports the library inside that function, so that `--help` and completion stay quick.
"""
