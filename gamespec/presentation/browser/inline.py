"""The table's script and style sheet, for a page that is one file."""

import re
from functools import cache
from importlib import resources

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


@cache
def table_script() -> str:
    """The modules as one script that defines `mountTable`. So no two of them may declare the same name."""
    modules: dict[str, str] = {}

    def gather(name: str) -> None:
        if name not in modules:
            text = _read(name)
            for imported in _IMPORT.findall(text):
                gather(imported)
            modules[name] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", text))

    gather("table.js")
    return f'const mountTable = (() => {{\n"use strict";\n{"".join(modules.values())}return mountTable;\n}})();\n'


def table_style() -> str:
    return _read("table.css")


def _read(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")
