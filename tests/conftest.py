import io
import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

import gamespec
from gamespec.cli import main

pytest_plugins = ["tests.browser", "tests.shortcuts"]

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")
    parser.addoption("--long", action="store_true", help="also run the tests that are marked long")
    parser.addoption("--fuzz", type=int, default=1, metavar="N", help="fuzz N times as long")


def pytest_collection_modifyitems(config, items):
    for mark in (mark for mark in ("slow", "long") if not config.getoption(f"--{mark}")):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(mark)])
        items[:] = [item for item in items if not item.get_closest_marker(mark)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything installed, so a skip there would only hide a test."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def fuzz_scale(request):
    return request.config.getoption("--fuzz")


@pytest.fixture
def write(tmp_path):
    """Writes an indented text to a file in a fresh folder, and returns its path."""

    def write(text, name="spec.game"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def load_text(write):
    return lambda text, **how: gamespec.load(write(text), **how)


@pytest.fixture
def run(tmp_path):
    """Runs the real command in that same folder. No run may show a traceback."""

    def run(*arguments, input="", env=None, timeout=120):
        command = [sys.executable, "-m", "gamespec", *map(str, arguments)]
        environment = {**os.environ, "XDG_STATE_HOME": str(tmp_path / "state"), **(env or {})}
        done = subprocess.run(
            command, cwd=tmp_path, input=input, env=environment, timeout=timeout, capture_output=True, encoding="utf-8"
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@dataclass
class Called:
    status: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in the test's folder, where it also keeps whatever matches it saves."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gamespec.authoring.checks.evidence.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr("gamespec.play.autosave.matches_folder", lambda: tmp_path / "matches")

    def call(*arguments, input=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input)))
        monkeypatch.setattr(sys, "argv", ["gamespec", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Called(stop.value.code or 0, *capsys.readouterr())

    return call
