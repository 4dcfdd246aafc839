"""A new effect, expression or event cannot be forgotten: mypy fails wherever one has to be given a meaning."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
UNIONS = {
    "compiler/gamespec_compiler/graph/effects.py": ("Effect", "_Effect"),
    "compiler/gamespec_compiler/graph/expressions.py": ("Expression", "_Expression"),
    "gamespec/interpreter/events.py": ("Event", ""),
}
DISPATCHES = {
    ("compiler/gamespec_compiler/analysis/access.py", "_changes"),
    ("compiler/gamespec_compiler/analysis/access.py", "_named"),
    ("compiler/gamespec_compiler/analysis/bounds.py", "_numbers"),
    ("compiler/gamespec_compiler/analysis/bounds.py", "_outcomes"),
    ("compiler/gamespec_compiler/analysis/exits.py", "follow"),
    ("gamespec/interpreter/effects.py", "effect"),
    ("gamespec/interpreter/expressions.py", "value"),
    ("gamespec/native/rules/effects.py", "_effect"),
    ("gamespec/native/rules/expressions.py", "_work_out"),
    ("gamespec/native/rules/shortcuts.py", "cost"),
    ("gamespec/seats/logs.py", "_entry"),
}


def add_node(path, union, base):
    novelty = f"@frozen\nclass Novelty({base}):\n    pass\n\n\n{union} = \\1Novelty | "
    text, count = re.subn(rf"^{union} = (\(\s*)?", novelty, path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    assert count == 1
    path.write_text(text, encoding="utf-8")


def functions_around(path, line):
    functions = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.FunctionDef))
    return [function.name for function in functions if function.lineno <= line <= function.end_lineno]


@pytest.mark.long
def test_mypy_names_every_dispatch_that_lacks_a_new_node(tmp_path):
    for folder in ("gamespec", "compiler"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, (union, base) in UNIONS.items():
        add_node(tmp_path / name, union, base)
    report = subprocess.run([sys.executable, "-m", "mypy"], cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    errors = re.findall(r"^(.+):(\d+): error: .*Novelty", report, flags=re.MULTILINE)
    failing = {
        (Path(name).as_posix(), function)
        for name, line in errors
        for function in functions_around(tmp_path / name, int(line))
    }
    assert DISPATCHES - failing == set(), report
