"""Folders of tiny specs. A comment on the guilty line says what is expected there."""

import re
from pathlib import Path

from gamespec.files.library import Shelf, compiler

HERE = Path(__file__).parent
FEATURES = sorted((HERE / "features").glob("*.game"))  # these work, and their own tests pass
SECRET_FEATURES = [path for path in FEATURES if path.stem.startswith("secret_")]
MISTAKES = sorted((HERE / "mistakes").glob("*.game"))  # these do not compile: `# error: …`
FAILURES = sorted((HERE / "failures").glob("*.game"))  # these fail in play: `# fails: …`


def feature(name):
    return HERE / "features" / f"{name}.game"


def marked(path, marker):
    lines = path.read_text(encoding="utf-8").split("\n")
    return {number: found[1] for number, line in enumerate(lines, 1) if (found := re.search(f"# {marker}: (.*)", line))}


def compile_with_tests(game, text=None, **how):
    shelf = Shelf()
    source = shelf.find(game) if text is None else shelf.hold(game, text)
    return compiler(shelf, with_tests=True, **how).compile(source)
