"""What pip is asked for on systems where the tests do not run."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize(
    ("system", "machine", "python", "versions"),
    [
        ("darwin", "x86_64", "3.11", ["0.45.1"]),
        ("darwin", "x86_64", "3.13", ["0.45.1"]),
        ("darwin", "x86_64", "3.14", []),
        ("darwin", "arm64", "3.14", ["0.45.1", "0.50.0"]),
        ("linux", "x86_64", "3.11", ["0.45.1", "0.50.0"]),
        ("win32", "AMD64", "3.13", ["0.45.1", "0.50.0"]),
    ],
)
def test_an_intel_mac_is_asked_only_for_an_llvmlite_that_has_a_wheel(system, machine, python, versions):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = [one for one in map(Requirement, PROJECT["dependencies"]) if one.name == "llvmlite"]
    allowed = [one.specifier.filter(["0.45.1", "0.50.0"]) for one in wanted if one.marker.evaluate(where)]
    assert [version for found in allowed for version in found] == versions


@pytest.mark.slow
def test_without_llvmlite_a_simulation_falls_back_to_the_interpreter(run, write, tmp_path):
    write("raise ImportError('No module named llvmlite')", "shadow/llvmlite.py")
    done = run("simulate", "kuhn_poker", "--games", 2_000, "--json", env={"PYTHONPATH": str(tmp_path / "shadow")})
    assert done.returncode == 0
    assert "Falling back to the interpreter" in done.stderr and '"engine": "interpreter"' in done.stdout
